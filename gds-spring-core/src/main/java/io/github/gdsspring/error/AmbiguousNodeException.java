package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.DataRetrievalFailureException;

/** A {@code NodeRef} matches more than one node in the database. */
public final class AmbiguousNodeException extends DataRetrievalFailureException {

    public AmbiguousNodeException(String message) {
        super(Messages.brief(message));
    }
}
