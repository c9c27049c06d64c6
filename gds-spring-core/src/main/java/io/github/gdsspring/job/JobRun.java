package io.github.gdsspring.job;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.supervision.Opened;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.operations.Progress;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** One run: the handle that callers see, and the supervisor of the graphs that it projects. */
final class JobRun<T> implements Job<T>, Supervisor {

    private static final Log log = LogFactory.getLog(JobRun.class);

    private final String id = UUID.randomUUID().toString();
    private final Instant startedAt = Instant.now();
    private final String name;
    private final JobLocks.Held lock;
    private final boolean inBackground;
    private final Leftovers leftovers = new Leftovers();
    private final CountDownLatch eventPublished = new CountDownLatch(1);

    private @Nullable Thread thread;
    private volatile @Nullable Thread eventThread;
    private @Nullable String stopReason;
    private boolean interrupted;
    private @Nullable AnalyticsCancelledException stoppedBy;
    private @Nullable Progress progress;
    private JobState outcome = JobState.RUNNING;
    private Supplier<@Nullable T> result = () -> null;
    private @Nullable Throwable failure;
    private @Nullable Instant finishedAt;

    JobRun(String name, JobLocks.Held lock, boolean inBackground) {
        this.name = name;
        this.lock = lock;
        this.inBackground = inBackground;
    }

    static AnalyticsCancelledException cancellation(String name, String reason) {
        return new AnalyticsCancelledException("The job '%s' was stopped: %s.".formatted(name, reason));
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public synchronized JobStatus status() {
        if (finishedAt == null) {
            return new JobStatus(id, name, JobState.RUNNING, progress, startedAt, null, null);
        }
        String failureType = failure == null ? null : failure.getClass().getName();
        return new JobStatus(id, name, outcome, null, startedAt, finishedAt, failureType);
    }

    @Override
    public synchronized Optional<T> result() {
        return Optional.ofNullable(finishedAt == null ? null : result.get());
    }

    @Override
    public synchronized Optional<Throwable> failure() {
        return Optional.ofNullable(finishedAt == null ? null : failure);
    }

    @Override
    public boolean cancel() {
        return stop("it was cancelled", true);
    }

    @Override
    public boolean await(Duration limit) throws InterruptedException {
        // A listener that waited for the end of its own event would wait in vain.
        return Thread.currentThread().equals(eventThread)
                || eventPublished.await(TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS);
    }

    @Override
    public String jobName() {
        return name;
    }

    @Override
    public void checkRunning() {
        check(lock::check);
    }

    @Override
    public void checkMayWrite() {
        check(lock::confirm);
    }

    @Override
    public synchronized void onProgress(Progress report) {
        progress = report;
    }

    @Override
    public void onOpened(Opened opened) {
        leftovers.add(opened);
    }

    /** Runs the work on this thread, and records how it ended. */
    @Nullable
    T call(Callable<T> work) throws Exception {
        try (Binding binding = bind()) {
            begin();
            checkRunning();
            T value = lock.around(work);
            end(value, null);
            return value;
        } catch (Exception | Error thrown) {
            end(null, thrown);
            throw thrown;
        }
    }

    /** Without an interrupt, the job is stopped only if it goes on to use a graph. */
    synchronized boolean stop(String reason, boolean interrupt) {
        if (outcome != JobState.RUNNING) {
            return false;
        }
        stopReason = reason;
        if (interrupt && !interrupted) {
            interrupted = true;
            stoppedBy = Objects.requireNonNullElseGet(stoppedBy, () -> cancellation(name, reason));
            if (thread != null) {
                thread.interrupt();
            }
        }
        return true;
    }

    /** A job that was stopped has not succeeded, even if its code caught the exception and returned. */
    synchronized void end(@Nullable T value, @Nullable Throwable thrown) {
        if (interrupted) {
            // The interrupt was meant for the job, and not for whatever this thread does next.
            Thread.interrupted();
        }
        thread = null;
        if (stoppedBy != null || thrown instanceof AnalyticsCancelledException) {
            outcome = JobState.CANCELLED;
            failure = stoppedBy != null ? stoppedBy : thrown;
        } else {
            outcome = thrown == null ? JobState.SUCCEEDED : JobState.FAILED;
            failure = thrown;
            // What the caller of run has to close must not be kept from the collector by the history of jobs.
            result = !inBackground && value instanceof AutoCloseable ? new WeakReference<>(value)::get : () -> value;
        }
    }

    void closeLeftovers() {
        boolean wasStopped;
        synchronized (this) {
            wasStopped = stoppedBy != null;
        }
        leftovers.close(name, wasStopped);
    }

    void unlock() {
        try {
            lock.release();
        } catch (RuntimeException | Error notReleased) {
            log.warn("Could not release the lock of the job '%s'. It will expire.".formatted(name), notReleased);
        }
    }

    synchronized void markFinished() {
        finishedAt = Instant.now();
        eventThread = Thread.currentThread();
    }

    void markEventPublished() {
        eventThread = null;
        eventPublished.countDown();
    }

    boolean isInBackground() {
        return inBackground;
    }

    synchronized boolean isOnThisThread() {
        return Thread.currentThread().equals(thread);
    }

    synchronized boolean wasCancelled() {
        return outcome == JobState.CANCELLED;
    }

    private synchronized void begin() {
        thread = Thread.currentThread();
    }

    /** Throws if the job has been stopped. Returns false once it has ended otherwise, since a graph may outlive it. */
    private synchronized boolean isSupervising() {
        if (stoppedBy == null && stopReason != null && outcome == JobState.RUNNING) {
            stoppedBy = cancellation(name, stopReason);
        }
        if (stoppedBy != null) {
            // A new one each time, since try-with-resources cannot add an exception to itself.
            throw new AnalyticsCancelledException(String.valueOf(stoppedBy.getMessage()));
        }
        return outcome == JobState.RUNNING;
    }

    /** Throws if the job has been stopped or has lost its lock, which then stops it. */
    private void check(Runnable lockCheck) {
        try {
            if (isSupervising()) {
                lockCheck.run();
            }
        } catch (AnalyticsCancelledException cause) {
            noteStop(cause);
            throw cause;
        }
    }

    private synchronized void noteStop(AnalyticsCancelledException cause) {
        if (stoppedBy == null && outcome == JobState.RUNNING) {
            stoppedBy = cause;
        }
    }
}
