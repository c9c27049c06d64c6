package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.NonTransientDataAccessException;

/** GDS refused or failed a call for a cause that has no exception of its own. */
public final class GdsCallFailedException extends NonTransientDataAccessException {

    public GdsCallFailedException(String message) {
        super(Messages.brief(message));
    }

    public GdsCallFailedException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
