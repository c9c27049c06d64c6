package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.DataAccessResourceFailureException;

/** The projected graph was closed, or has left the server's catalog. Project it again. */
public sealed class GraphGoneException extends DataAccessResourceFailureException permits LeaseLostException {

    public GraphGoneException(String message) {
        super(Messages.brief(message));
    }

    public GraphGoneException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
