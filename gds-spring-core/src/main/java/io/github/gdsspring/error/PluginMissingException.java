package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** The server answers, but has no Graph Data Science plugin. */
public final class PluginMissingException extends InvalidDataAccessResourceUsageException {

    public PluginMissingException(String message) {
        super(Messages.brief(message));
    }

    public PluginMissingException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
