package io.github.gdsspring.error;

import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Storing the result would double an earlier one or overwrite business data. Nothing was written. */
public class PublishRefusedException extends InvalidDataAccessApiUsageException {

    public PublishRefusedException(String message) {
        super(message);
    }
}
