package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** The call was made inside a writable Neo4j transaction, where it would hang or miss changes. */
public final class CallerTransactionException extends InvalidDataAccessApiUsageException {

    public CallerTransactionException(String message) {
        super(Messages.brief(message));
    }
}
