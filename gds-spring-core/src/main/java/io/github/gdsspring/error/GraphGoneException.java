package io.github.gdsspring.error;

import org.springframework.dao.DataAccessResourceFailureException;

/** The projected graph was closed, or has left the server's catalog. Project it again. */
public sealed class GraphGoneException extends DataAccessResourceFailureException permits LeaseLostException {

    public GraphGoneException(String message) {
        super(message);
    }

    public GraphGoneException(String message, Throwable cause) {
        super(message, cause);
    }
}
