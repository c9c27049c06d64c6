package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.springframework.dao.NonTransientDataAccessException;

/** The memory guard refused a job, or a step of one. The server is unharmed and earlier results are untouched. */
public final class AnalyticsRejectedException extends NonTransientDataAccessException {

    private final long estimatedBytes;
    private final long budgetBytes;
    private final String property;

    public AnalyticsRejectedException(String message, long estimatedBytes, long budgetBytes, String property) {
        super(Messages.brief(message));
        this.estimatedBytes = estimatedBytes;
        this.budgetBytes = budgetBytes;
        this.property = property;
    }

    /** Returns what the job needs; a lower bound if it was stopped while loading. */
    public long getEstimatedBytes() {
        return estimatedBytes;
    }

    /** Returns what the job could have had. */
    public long getBudgetBytes() {
        return budgetBytes;
    }

    /** Returns the property to raise, such as {@code analytics.gds.max-estimated-bytes}, or {@code -Xmx} for the application's heap. */
    public String getProperty() {
        return property;
    }
}
