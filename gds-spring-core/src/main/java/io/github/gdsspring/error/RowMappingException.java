package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.DataRetrievalFailureException;

/** A row does not fit the record that it was to be read into. */
public final class RowMappingException extends DataRetrievalFailureException {

    public RowMappingException(String message) {
        super(Messages.brief(message));
    }

    public RowMappingException(String message, Throwable cause) {
        super(Messages.brief(message), cause);
    }
}
