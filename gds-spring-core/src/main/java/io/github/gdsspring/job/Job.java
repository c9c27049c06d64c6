package io.github.gdsspring.job;

import java.time.Duration;
import java.util.Optional;

/**
 * A handle on one run of a job. It is thread-safe.
 *
 * @param <T> the type of its result
 */
public interface Job<T> {

    /** Returns the id of this run. */
    String id();

    /** Returns the job's name, which is also its lock's. */
    String name();

    /** Returns the state now. */
    default JobState state() {
        return status().state();
    }

    /** Returns the state, progress and times now, in a form that is fit to send to a client. */
    JobStatus status();

    /** Returns what the work returned, once it has succeeded. */
    Optional<T> result();

    /** Returns why the job failed or was cancelled. */
    Optional<Throwable> failure();

    /**
     * Stops the job's calls on the server and interrupts its thread. It stays {@link JobState#RUNNING}, and keeps its
     * lock, until the work has returned.
     *
     * @return false if the work had already returned
     */
    boolean cancel();

    /** Waits until the job has finished, released its lock and published its event, and tells whether it has. */
    boolean await(Duration limit) throws InterruptedException;
}
