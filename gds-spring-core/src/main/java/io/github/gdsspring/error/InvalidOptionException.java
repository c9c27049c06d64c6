package io.github.gdsspring.error;

import org.springframework.dao.InvalidDataAccessApiUsageException;

/** An algorithm or projection was given an option that it lacks, or a value that the option does not take. */
public sealed class InvalidOptionException extends InvalidDataAccessApiUsageException
        permits ConcurrencyLimitException {

    public InvalidOptionException(String message) {
        super(message);
    }

    public InvalidOptionException(String message, Throwable cause) {
        super(message, cause);
    }
}
