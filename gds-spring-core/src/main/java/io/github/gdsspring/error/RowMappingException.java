package io.github.gdsspring.error;

import org.springframework.dao.DataRetrievalFailureException;

/** A row does not fit the record that it was to be read into. */
public final class RowMappingException extends DataRetrievalFailureException {

    public RowMappingException(String message) {
        super(message);
    }

    public RowMappingException(String message, Throwable cause) {
        super(message, cause);
    }
}
