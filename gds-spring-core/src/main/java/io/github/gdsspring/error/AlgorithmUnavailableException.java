package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** This server's GDS lacks the algorithm, or the mode. */
public final class AlgorithmUnavailableException extends InvalidDataAccessResourceUsageException {

    public AlgorithmUnavailableException(String message) {
        super(Messages.brief(message));
    }
}
