package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.DataAccessResourceFailureException;

/** The model was closed, or is not in the server's catalog any more. */
public final class ModelGoneException extends DataAccessResourceFailureException {

    public ModelGoneException(String message) {
        super(Messages.brief(message));
    }

    public ModelGoneException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
