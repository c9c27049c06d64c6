package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Storing the result would double an earlier one or overwrite data that is no result, or its scope would be a guess. Nothing was written. */
public sealed class PublishRefusedException extends InvalidDataAccessApiUsageException permits ShapeRejectedException {

    public PublishRefusedException(String message) {
        super(Messages.brief(message));
    }
}
