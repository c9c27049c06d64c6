package io.github.gdsspring.error;

import org.springframework.dao.NonTransientDataAccessException;

/** The work was stopped by a cancel, an interrupt, a lost job lock or shutdown. */
public final class AnalyticsCancelledException extends NonTransientDataAccessException {

    public AnalyticsCancelledException(String message) {
        super(message);
    }
}
