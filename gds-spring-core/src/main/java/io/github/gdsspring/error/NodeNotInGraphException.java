package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.DataRetrievalFailureException;

/** A {@code NodeRef} names a node of the database that the projection, or a label filter, left out. */
public final class NodeNotInGraphException extends DataRetrievalFailureException {

    public NodeNotInGraphException(String message) {
        super(Messages.brief(message));
    }

    public NodeNotInGraphException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
