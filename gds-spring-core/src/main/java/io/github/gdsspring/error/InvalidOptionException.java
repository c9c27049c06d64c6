package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** An algorithm or projection was given an option that it lacks, or a value that the option does not take. */
public sealed class InvalidOptionException extends InvalidDataAccessApiUsageException
        permits ConcurrencyLimitException {

    public InvalidOptionException(String message) {
        super(Messages.brief(message));
    }

    public InvalidOptionException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
