package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** The driver routes to several servers, but a projected graph lives on one. */
public final class ClusterRoutingException extends InvalidDataAccessResourceUsageException {

    public ClusterRoutingException(String message) {
        super(Messages.brief(message));
    }
}
