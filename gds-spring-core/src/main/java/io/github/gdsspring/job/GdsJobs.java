package io.github.gdsspring.job;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * Runs named jobs, one of a name at a time, and keeps a handle on each.
 *
 * <pre>{@code
 * Job<PublishSummary> job = jobs.requiringFit(transfers, louvain()).start("fraud", fraud::detect);
 * return ResponseEntity.accepted().body(job.status());
 * }</pre>
 *
 * <p>The graphs that a job's thread projects report their progress to the job, and stop when it is cancelled or loses
 * its lock. When it ends, the graphs and models that it left open and that nothing refers to are dropped.
 * The starter supplies this as a bean, on ShedLock's locks if there are any; elsewhere use {@link #builder}.
 */
public interface GdsJobs extends AutoCloseable {

    /** Starts building an instance. The guard serves {@link #requiringFit}. */
    static GdsJobsBuilder builder(GdsMemoryGuard guard) {
        return new GdsJobsBuilder(guard);
    }

    /**
     * Takes the name's lock, and then starts the work in the background.
     *
     * @throws JobAlreadyRunningException if this or another instance has the lock
     * @throws TooManyJobsException if all background threads are busy
     */
    <T> Job<T> start(String name, Callable<T> work);

    /** As {@link #start(String, Callable)}, for work without a result. */
    default Job<?> start(String name, Runnable work) {
        return start(name, Executors.callable(work));
    }

    /**
     * Runs the work as a job on the calling thread. Inside a job of the same name, it is simply part of that job.
     *
     * @throws JobAlreadyRunningException if this or another instance has the lock
     * @throws Exception whatever the work throws
     */
    <T> @Nullable T run(String name, Callable<T> work) throws Exception;

    /**
     * Returns a view that first prices each job on the caller's thread, so that it is the caller who gets the {@link
     * io.github.gdsspring.error.AnalyticsRejectedException}.
     *
     * @see GdsMemoryGuard#requireFits(Projection, Algorithm...)
     */
    @CheckReturnValue
    GdsJobs requiringFit(Projection projection, Algorithm... algorithms);

    /** Returns a view whose jobs take these locks. */
    @CheckReturnValue
    GdsJobs withLocks(JobLocks locks);

    /** Finds one of the {@link #recent()} jobs. */
    Optional<Job<?>> find(String id);

    /** Returns this instance's running jobs and the last that finished, newest first. */
    List<Job<?>> recent();

    /**
     * Stops all running jobs, and waits up to ten seconds for them. New ones may still be started. A job that {@link
     * #run runs} on its caller's thread is not interrupted, so it ends early only if it uses a graph.
     */
    void cancelAll();

    /** As {@link #cancelAll()}, and refuses new jobs. On a view, such as that of {@link #withLocks}, it does nothing. */
    @Override
    void close();
}
