package io.github.gdsspring.error;

import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** This server's GDS lacks the algorithm, or the mode. */
public final class AlgorithmUnavailableException extends InvalidDataAccessResourceUsageException {

    public AlgorithmUnavailableException(String message) {
        super(message);
    }
}
