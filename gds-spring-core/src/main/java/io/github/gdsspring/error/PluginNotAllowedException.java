package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** The plugin is installed, but the server's configuration or the user's privileges forbid calling it. */
public final class PluginNotAllowedException extends InvalidDataAccessResourceUsageException {

    public PluginNotAllowedException(String message) {
        super(Messages.brief(message));
    }

    public PluginNotAllowedException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
