package io.github.gdsspring.error;

import org.springframework.dao.DataAccessResourceFailureException;

/** The model was closed, or is not in the server's catalog any more. */
public final class ModelGoneException extends DataAccessResourceFailureException {

    public ModelGoneException(String message) {
        super(message);
    }

    public ModelGoneException(String message, Throwable cause) {
        super(message, cause);
    }
}
