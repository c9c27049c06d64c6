package io.github.gdsspring.error;

import org.springframework.dao.DataAccessResourceFailureException;

/** The projected graph was closed, or has left the server's catalog. Project it again. */
public class GraphGoneException extends DataAccessResourceFailureException {

    public GraphGoneException(String message) {
        super(message);
    }

    public GraphGoneException(String message, Throwable cause) {
        super(message, cause);
    }
}
