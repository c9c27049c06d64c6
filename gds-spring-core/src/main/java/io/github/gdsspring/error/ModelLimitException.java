package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.NonTransientDataAccessException;

/** The server's model catalog takes no more models of this kind. */
public final class ModelLimitException extends NonTransientDataAccessException {

    public ModelLimitException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
