package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;

/**
 * The end of a graph or model: its calls stop, it is dropped, and only then are its memory and lease given up. Every
 * step has a deadline and may be repeated, so after an Error the next heartbeat simply resumes it.
 */
final class CleanUp {

    private static final Duration DROP_LIMIT = Duration.ofMinutes(10);

    private static final Duration HURRIED_WAIT = Duration.ofMillis(400);

    private static final Log log = LogFactory.getLog(CleanUp.class);

    private static final RetryTemplate WHILE_UNREACHABLE = new RetryTemplate(RetryPolicy.builder()
            .includes(
                    TransientDataAccessException.class,
                    DataAccessResourceFailureException.class,
                    OutOfMemoryError.class)
            .maxRetries(Long.MAX_VALUE)
            .delay(Duration.ofSeconds(1))
            .timeout(DROP_LIMIT)
            .build());

    private final String subject;
    private final Steps steps;
    private final Executor background;
    private final Duration callsWait;
    private final AtomicBoolean running = new AtomicBoolean();
    private final CompletableFuture<Boolean> dropped = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    private volatile boolean begun;
    private volatile long begunAt;
    private boolean dropIsOver;

    /** The subject names the graph or model in the log. Its calls end by themselves within the lease's timeout. */
    CleanUp(String subject, Steps steps, Duration leaseTimeout, Executor background) {
        this.subject = subject;
        this.callsWait = leaseTimeout.plus(Waits.CLEAN_UP.multipliedBy(2));
        this.steps = steps;
        this.background = background;
    }

    /** Begins on a worker, since the caller's thread may be interrupted. The future ends once all is given up. */
    CompletableFuture<?> begin() {
        markBegun();
        resume();
        return released;
    }

    /** Allocates nothing, so it works on a full heap. */
    synchronized void markBegun() {
        if (!begun) {
            begunAt = System.nanoTime();
            begun = true;
        }
    }

    void resume() {
        if (begun && !released.isDone() && !running.get()) {
            background.execute(this::run);
        }
    }

    boolean hasBegun() {
        return begun;
    }

    /** Waits for the drop; only for a moment if it is likely to be slow, or the caller has been interrupted. */
    void awaitDrop(boolean likelySlow) {
        Waits.endsWithin(dropped, likelySlow || Thread.currentThread().isInterrupted() ? HURRIED_WAIT : Waits.CLEAN_UP);
    }

    private void run() {
        if (!running.compareAndSet(false, true)) {
            return;
        }
        try {
            if (!dropIsOver && Waits.since(begunAt).compareTo(DROP_LIMIT) < 0) {
                stopAndDrop();
            }
            dropIsOver = true;
            steps.giveUp();
            released.complete(true);
        } finally {
            running.set(false);
            dropped.complete(true);
        }
    }

    private void stopAndDrop() {
        try {
            CompletableFuture<?> callsEnded = steps.stopCalls();
            if (!callsEnded.isDone()) {
                if (steps.mayDropUnderCalls()) {
                    WHILE_UNREACHABLE.invoke(this::drop);
                    dropped.complete(true);
                }
                // The lease stays while the server still works, and a call may yet produce its graph or model.
                Waits.endsWithin(callsEnded, callsWait);
            }
            WHILE_UNREACHABLE.invoke(this::drop);
        } catch (RuntimeException failure) {
            log.warn("Could not drop %s. The sweeper will.".formatted(subject), failure);
        }
    }

    private void drop() {
        try {
            steps.drop();
        } catch (TransientDataAccessException failure) {
            if (dropped.complete(false)) {
                log.warn("Could not drop %s yet, and will keep trying: %s".formatted(subject, failure.getMessage()));
            }
            throw failure;
        }
    }

    /** What a graph or model does in each step. */
    interface Steps {

        /** The future ends when the calls have ended on the server. */
        CompletableFuture<?> stopCalls();

        boolean mayDropUnderCalls();

        void drop();

        void giveUp();
    }
}
