package io.github.gdsspring.error;

import org.springframework.dao.InvalidDataAccessApiUsageException;

/** The algorithm fails, or gives nonsense, on the directed relationships that were projected. */
public final class UndirectedRequiredException extends InvalidDataAccessApiUsageException {

    public UndirectedRequiredException(String message) {
        super(message);
    }

    public UndirectedRequiredException(String message, Throwable cause) {
        super(message, cause);
    }
}
