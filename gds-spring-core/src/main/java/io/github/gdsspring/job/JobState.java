package io.github.gdsspring.job;

/** Where a job stands. */
public enum JobState {
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** Stopped by a cancel, a lost lock or shutdown. */
    CANCELLED
}
