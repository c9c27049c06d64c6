package io.github.gdsspring.batch;

/** A transaction deadlocked, so the partition is probably wrong and the run was stopped. A retry would only hide that. */
public final class BatchDeadlockException extends BatchesFailedException {

    public BatchDeadlockException(String message, BatchReport report, Throwable cause) {
        super(message, report, cause);
    }
}
