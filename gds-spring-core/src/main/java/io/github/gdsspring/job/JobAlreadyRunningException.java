package io.github.gdsspring.job;

import io.github.gdsspring.internal.text.Messages;
import org.jspecify.annotations.Nullable;

/** A job was not started, because its lock is held. */
public class JobAlreadyRunningException extends RuntimeException {

    private final String jobName;
    private final @Nullable String jobId;

    public JobAlreadyRunningException(String jobName, @Nullable String jobId) {
        super(
                jobId != null
                        ? "The job '%s' is already running.".formatted(Messages.start(jobName))
                        : "The job '%s' is already running, or has just run and is still locked."
                                .formatted(Messages.start(jobName)));
        this.jobName = jobName;
        this.jobId = jobId;
    }

    public String getJobName() {
        return jobName;
    }

    /** Returns the id of the run that holds the lock, if it is this instance's. */
    public @Nullable String getJobId() {
        return jobId;
    }
}
