package io.github.gdsspring.job;

import io.github.gdsspring.internal.text.Messages;
import java.util.concurrent.RejectedExecutionException;

/** A job was not started, because all background threads are busy. */
public class TooManyJobsException extends RejectedExecutionException {

    public TooManyJobsException(String jobName, int maxRunning) {
        super("The job '%s' was not started, since %d are running. Try later, or raise analytics.gds.jobs.max-running."
                .formatted(Messages.start(jobName), maxRunning));
    }
}
