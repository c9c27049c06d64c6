package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.job.JobLocks;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import net.javacrumbs.shedlock.core.ClockProvider;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockingTaskExecutor;
import net.javacrumbs.shedlock.core.SimpleLock;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * A ShedLock lock that knows whether it is still held. It is renewed and released on a thread of its own, out of
 * reach of the job's interrupt and transaction.
 */
final class KeptLock implements JobLocks.Held {

    private static final Log log = LogFactory.getLog(KeptLock.class);

    private static final ThreadLocal<Map<String, KeptLock>> ON_THREAD = ThreadLocal.withInitial(HashMap::new);

    private static final int RENEWALS_PER_TIMEOUT = 6;
    private static final Duration RELEASE_WAIT = Duration.ofSeconds(5);

    private final LockConfiguration configuration;
    private final long takenAt = System.nanoTime();
    private final ScheduledExecutorService keeper;

    private volatile SimpleLock lock;
    private volatile @Nullable Duration timeout;
    private volatile Duration atLeastFor;
    private volatile long heldUntil;
    private volatile boolean lost;

    /** Its time is counted from before the provider was asked, so that it never ends later here than there. */
    KeptLock(SimpleLock lock, LockConfiguration configuration, long askedAt, ScheduledExecutorService keeper) {
        this.lock = lock;
        this.configuration = configuration;
        this.keeper = keeper;
        this.atLeastFor = configuration.getLockAtLeastFor();
        this.heldUntil = askedAt + configuration.getLockAtMostFor().toNanos();
    }

    static LockConfiguration shortened(String name, Duration timeout, Duration atLeastFor) {
        return new LockConfiguration(ClockProvider.now(), name, longer(timeout, atLeastFor), atLeastFor);
    }

    /** Returns the lock of that name under which this thread's job runs. */
    static Optional<KeptLock> onThisThread(String name) {
        return Optional.ofNullable(ON_THREAD.get().get(name));
    }

    void keepAlive(Duration shortTime) {
        timeout = shortTime;
        long interval = shortTime.dividedBy(RENEWALS_PER_TIMEOUT).toNanos();
        var unused = keeper.scheduleWithFixedDelay(this::renewQuietly, interval, interval, TimeUnit.NANOSECONDS);
    }

    /** Keeps the lock for at least this long after it was taken, however soon the job ends. */
    void keepAtLeast(Duration time) {
        if (timeout != null && time.compareTo(atLeastFor) > 0) {
            atLeastFor = time;
            keeper.execute(this::renewQuietly);
        }
    }

    @Override
    public void check() {
        if (lost) {
            throw loss("it expired or was released, and another instance may have it");
        }
        if (System.nanoTime() - heldUntil >= 0) {
            throw loss(
                    timeout != null
                            ? "it could not be renewed within analytics.gds.jobs.lock-timeout"
                            : "it expired. Use an ExtensibleLockProvider, not wrapped in a KeepAliveLockProvider, or"
                                    + " raise lockAtMostFor (for a started job, analytics.gds.jobs.lock-timeout)");
        }
    }

    @Override
    public void confirm() {
        check();
        if (timeout != null) {
            try {
                keeper.submit(this::renew).get(heldUntil - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException | TimeoutException | RejectedExecutionException failure) {
                throw (AnalyticsCancelledException)
                        loss("it could not be confirmed before a write").initCause(failure);
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw new AnalyticsCancelledException("The thread was interrupted before a write.");
            }
            check();
        }
    }

    /** Tells ShedLock that this thread has the lock, so its own interceptor and {@code LockAssert} let the work pass. */
    @Override
    public <T> @Nullable T around(Callable<T> work) throws Exception {
        ON_THREAD.get().put(configuration.getName(), this);
        try {
            LockingTaskExecutor.TaskWithResult<T> task = work::call;
            return new DefaultLockingTaskExecutor(wanted -> Optional.of(new Loan()))
                    .executeWithLock(task, configuration)
                    .getResult();
        } catch (Throwable thrown) {
            ReflectionUtils.rethrowException(thrown);
            return null;
        } finally {
            ON_THREAD.get().remove(configuration.getName());
        }
    }

    @Override
    public void release() {
        CompletableFuture<Void> released = CompletableFuture.runAsync(this::unlock, keeper);
        keeper.shutdown();
        released.orTimeout(RELEASE_WAIT.toNanos(), TimeUnit.NANOSECONDS).join();
    }

    /** Most providers unlock by name alone, which would free the lock of whoever has it now. */
    private void unlock() {
        // A lock that is not renewed here may be renewed by its provider, until it is unlocked.
        if (timeout == null || (!lost && System.nanoTime() - heldUntil < 0)) {
            lock.unlock();
        }
    }

    private void renewQuietly() {
        try {
            renew();
        } catch (RuntimeException | Error failure) {
            log.warn("Could not renew the lock '%s', and will try again".formatted(configuration.getName()), failure);
        }
    }

    private void renew() {
        long askedAt = System.nanoTime();
        // Most providers know a holder only by its host, so a late renewal could extend a sibling's lock.
        if (lost || askedAt - heldUntil >= 0) {
            return;
        }
        Duration atLeast = longer(Duration.ZERO, atLeastFor.minusNanos(askedAt - takenAt));
        extend(longer(Objects.requireNonNull(timeout), atLeast), atLeast);
    }

    private void extend(Duration atMost, Duration atLeast) {
        long askedAt = System.nanoTime();
        Optional<SimpleLock> extended = lock.extend(atMost, atLeast);
        if (extended.isPresent()) {
            lock = extended.get();
            heldUntil = askedAt + atMost.toNanos();
        } else {
            lost = true;
            log.warn("The job '%s' has lost its lock".formatted(configuration.getName()));
        }
    }

    private AnalyticsCancelledException loss(String how) {
        return new AnalyticsCancelledException(
                "The job '%s' was stopped, since it has lost its lock: %s.".formatted(configuration.getName(), how));
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    /** The lock as the job's own code sees it, through {@code LockExtender}. Releasing it is left to the job's end. */
    private final class Loan implements SimpleLock {

        @Override
        public void unlock() {}

        @Override
        public Optional<SimpleLock> extend(Duration atMost, Duration atLeast) {
            if (timeout == null) {
                KeptLock.this.extend(atMost, atLeast);
            } else {
                keepAtLeast(atLeast.plusNanos(System.nanoTime() - takenAt));
            }
            confirm();
            return Optional.of(this);
        }
    }
}
