package io.github.gdsspring.job;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A view of the one runner, with its own locks and its own check that a job fits into memory. */
record DefaultGdsJobs(JobRunner runner, GdsMemoryGuard guard, JobLocks locks, Runnable fitCheck, boolean isView)
        implements GdsJobs {

    @Override
    public <T> Job<T> start(String name, Callable<T> work) {
        runner.requireIdle(name);
        fitCheck.run();
        return runner.start(name, locks, work);
    }

    @Override
    public <T> @Nullable T run(String name, Callable<T> work) throws Exception {
        if (runner.isRunningOnThisThread(name)) {
            fitCheck.run();
            return work.call();
        }
        runner.requireIdle(name);
        fitCheck.run();
        return runner.run(name, locks, work);
    }

    @Override
    public GdsJobs requiringFit(Projection projection, Algorithm... algorithms) {
        Algorithm[] steps = algorithms.clone();
        return new DefaultGdsJobs(
                runner,
                guard,
                locks,
                () -> {
                    fitCheck.run();
                    guard.requireFits(projection, steps);
                },
                true);
    }

    @Override
    public GdsJobs withLocks(JobLocks others) {
        return new DefaultGdsJobs(runner, guard, others, fitCheck, true);
    }

    @Override
    public Optional<Job<?>> find(String id) {
        return recent().stream().filter(job -> job.id().equals(id)).findFirst();
    }

    @Override
    public List<Job<?>> recent() {
        return runner.recent();
    }

    @Override
    public void cancelAll() {
        runner.cancelAll("all jobs of this instance were cancelled");
    }

    @Override
    public void close() {
        if (!isView) {
            runner.close();
        }
    }
}
