package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** The algorithm fails, or gives nonsense, on the directed relationships that were projected. */
public final class UndirectedRequiredException extends InvalidDataAccessApiUsageException {

    public UndirectedRequiredException(String message) {
        super(Messages.brief(message));
    }

    public UndirectedRequiredException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
