package io.github.gdsspring.error;

import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** The server answers, but has no Graph Data Science plugin. */
public final class PluginMissingException extends InvalidDataAccessResourceUsageException {

    public PluginMissingException(String message) {
        super(message);
    }

    public PluginMissingException(String message, Throwable cause) {
        super(message, cause);
    }
}
