package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Stored values would make the result wrong: they are missing, NaN, negative or of an unusable type. */
public final class InvalidValuesException extends InvalidDataAccessApiUsageException {

    public InvalidValuesException(String message) {
        super(Messages.brief(message));
    }

    public InvalidValuesException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
