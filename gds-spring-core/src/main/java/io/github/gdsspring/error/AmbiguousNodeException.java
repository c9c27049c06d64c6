package io.github.gdsspring.error;

import org.springframework.dao.DataRetrievalFailureException;

/** A {@code NodeRef} matches more than one node in the database. */
public final class AmbiguousNodeException extends DataRetrievalFailureException {

    public AmbiguousNodeException(String message) {
        super(message);
    }
}
