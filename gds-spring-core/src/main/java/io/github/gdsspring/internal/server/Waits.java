package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.AnalyticsCancelledException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the driver's futures. The blocking API is of no use here: it cannot be left on a cancel, and an interrupt
 * costs it the connection.
 */
public final class Waits {

    /** How long one step of a clean-up waits for the server. */
    public static final Duration CLEAN_UP = Duration.ofSeconds(10);

    private static final long TICK_MILLIS = 100;

    private Waits() {}

    /** Waits for the result, unless the work is cancelled first. */
    public static <T extends @Nullable Object> T await(CompletableFuture<T> future, Cancellation cancellation) {
        while (true) {
            try {
                return future.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                cancellation.check();
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw interrupted();
            } catch (ExecutionException failure) {
                throw ServerErrors.translate(failure);
            }
        }
    }

    /** Waits for a permit, unless the work is cancelled first. */
    public static void acquire(Semaphore permits, Cancellation cancellation) {
        try {
            while (!permits.tryAcquire(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                cancellation.check();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            cancellation.check();
            throw interrupted();
        }
    }

    /** Sleeps for a tick, and then checks whether the work has been cancelled. */
    public static void pause(Cancellation cancellation) {
        sleep(Duration.ofMillis(TICK_MILLIS));
        cancellation.check();
    }

    public static void sleep(Duration time) {
        LockSupport.parkNanos(time.toNanos());
        checkInterrupt();
    }

    public static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
    }

    /** Waits until the future has ended either way, or the time is up. An interrupt is kept for later. */
    public static boolean endsWithin(CompletableFuture<?> future, Duration limit) {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    // Timed by this thread, since an Error can end the one behind CompletableFuture's own timeouts.
                    future.get(limit.toNanos() - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
                    return true;
                } catch (InterruptedException interrupt) {
                    interrupted = true;
                } catch (ExecutionException | TimeoutException failedOrLate) {
                    return future.isDone();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    private static AnalyticsCancelledException interrupted() {
        return new AnalyticsCancelledException(
                "The thread was interrupted, so its work on the server is being stopped.");
    }
}
