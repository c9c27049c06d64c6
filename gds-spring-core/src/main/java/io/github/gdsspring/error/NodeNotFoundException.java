package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.DataRetrievalFailureException;

/** A {@code NodeRef} matches no node in the database. */
public final class NodeNotFoundException extends DataRetrievalFailureException {

    public NodeNotFoundException(String message) {
        super(Messages.brief(message));
    }
}
