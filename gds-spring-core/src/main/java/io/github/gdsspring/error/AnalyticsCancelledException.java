package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.NonTransientDataAccessException;

/** The work was stopped by a cancel, an interrupt, a lost job lock or shutdown. */
public final class AnalyticsCancelledException extends NonTransientDataAccessException {

    public AnalyticsCancelledException(String message) {
        super(Messages.brief(message));
    }
}
