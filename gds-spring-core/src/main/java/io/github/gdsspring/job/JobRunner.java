package io.github.gdsspring.job;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.util.Assert;

/** Takes each job's lock, runs the job and publishes its event. It remembers the running jobs and the latest ones. */
final class JobRunner {

    private static final Log log = LogFactory.getLog(JobRunner.class);

    private static final Duration CANCEL_WAIT = Duration.ofSeconds(10);
    private static final String SHUTDOWN = "the application is shutting down";

    private final int maxRunning;
    private final int history;
    private final ApplicationEventPublisher events;
    private final Semaphore threads;
    private final SimpleAsyncTaskExecutor executor = new SimpleAsyncTaskExecutor("gds-job-");
    private final LockAttempts attempts = new LockAttempts();
    private final Map<String, JobRun<?>> running = new ConcurrentHashMap<>();
    private final Deque<JobRun<?>> finished = new ArrayDeque<>();

    private volatile boolean closed;

    JobRunner(int maxRunning, int history, ApplicationEventPublisher events, TaskDecorator decorator) {
        this.maxRunning = maxRunning;
        this.history = history;
        this.events = events;
        this.threads = new Semaphore(maxRunning);
        executor.setTaskDecorator(decorator);
    }

    void requireIdle(String name) {
        Assert.hasText(name, "A job needs a name");
        if (closed) {
            throw JobRun.cancellation(name, SHUTDOWN);
        }
        JobRun<?> other = running.get(name);
        if (other != null) {
            throw new JobAlreadyRunningException(name, other.id());
        }
    }

    boolean isRunningOnThisThread(String name) {
        JobRun<?> job = running.get(name);
        return job != null && job.isOnThisThread();
    }

    <T> Job<T> start(String name, JobLocks locks, Callable<T> work) {
        if (!threads.tryAcquire()) {
            throw new TooManyJobsException(name, maxRunning);
        }
        JobRun<T> job;
        try {
            job = admit(name, locks, true);
        } catch (RuntimeException | Error refusal) {
            threads.release();
            throw refusal;
        }
        try {
            executor.execute(() -> runInBackground(job, work));
        } catch (RuntimeException | Error noThread) {
            job.end(null, noThread);
            finish(job);
            throw noThread;
        }
        return job;
    }

    <T> @Nullable T run(String name, JobLocks locks, Callable<T> work) throws Exception {
        JobRun<T> job = admit(name, locks, false);
        try {
            return job.call(work);
        } finally {
            finish(job);
        }
    }

    synchronized List<Job<?>> recent() {
        return Stream.<Job<?>>concat(running.values().stream(), finished.stream())
                .sorted(Comparator.comparing((Job<?> job) -> job.status().startedAt())
                        .reversed())
                .toList();
    }

    void cancelAll(String reason) {
        attempts.interruptAll();
        List<JobRun<?>> jobs =
                running.values().stream().filter(job -> !job.isOnThisThread()).toList();
        running.values().forEach(job -> job.stop(reason, job.isInBackground()));
        long deadline = System.nanoTime() + CANCEL_WAIT.toNanos();
        try {
            for (JobRun<?> job : jobs) {
                if (!job.await(Duration.ofNanos(deadline - System.nanoTime()))) {
                    log.warn("The job '%s' was cancelled, but is still running".formatted(job.name()));
                }
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    void close() {
        if (!closed) {
            closed = true;
            cancelAll(SHUTDOWN);
        }
    }

    private <T> JobRun<T> admit(String name, JobLocks locks, boolean inBackground) {
        JobLocks.Held lock =
                attempts.tryLock(locks, name).orElseThrow(() -> new JobAlreadyRunningException(name, null));
        JobRun<T> job = new JobRun<>(name, lock, inBackground);
        JobRun<?> other = running.putIfAbsent(name, job);
        if (other != null) {
            job.unlock();
            throw new JobAlreadyRunningException(name, other.id());
        }
        if (closed) {
            job.stop(SHUTDOWN, true);
        }
        return job;
    }

    private <T> void runInBackground(JobRun<T> job, Callable<T> work) {
        try {
            job.call(work);
        } catch (Exception failure) {
            if (job.wasCancelled()) {
                log.info("The job '%s' was cancelled".formatted(job.name()));
            } else {
                log.error("The job '%s' failed".formatted(job.name()), failure);
            }
        } finally {
            finish(job);
        }
    }

    /** Whoever sees the job finished may start it again at once, so all that it held is given up first. */
    private void finish(JobRun<?> job) {
        try {
            job.closeLeftovers();
        } finally {
            try {
                job.unlock();
            } finally {
                retire(job);
            }
        }
    }

    private void retire(JobRun<?> job) {
        if (job.isInBackground()) {
            threads.release();
        }
        synchronized (this) {
            running.remove(job.name());
            job.markFinished();
            finished.addFirst(job);
            if (finished.size() > history) {
                finished.removeLast();
            }
        }
        try {
            events.publishEvent(new JobFinishedEvent(job));
        } catch (RuntimeException failure) {
            log.warn("A listener failed on the end of the job '%s'".formatted(job.name()), failure);
        } finally {
            job.markEventPublished();
        }
    }
}
