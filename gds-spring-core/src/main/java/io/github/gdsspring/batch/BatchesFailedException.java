package io.github.gdsspring.batch;

import io.github.gdsspring.internal.text.Messages;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.NonTransientDataAccessException;

/** Some work items did not commit. The others stay committed, and {@link ComponentBatches#unfinishedIn} does the rest. */
public sealed class BatchesFailedException extends NonTransientDataAccessException permits BatchDeadlockException {

    private final transient BatchReport report;

    public BatchesFailedException(String message, BatchReport report, @Nullable Throwable cause) {
        super(Messages.brief(message), cause);
        this.report = report;
    }

    /** Returns what committed and what did not. */
    public BatchReport getReport() {
        return report;
    }
}
