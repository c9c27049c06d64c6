package io.github.gdsspring.error;

import org.springframework.dao.NonTransientDataAccessException;

/** GDS refused or failed a call for a cause that has no exception of its own. */
public final class GdsCallFailedException extends NonTransientDataAccessException {

    public GdsCallFailedException(String message) {
        super(message);
    }

    public GdsCallFailedException(String message, Throwable cause) {
        super(message, cause);
    }
}
