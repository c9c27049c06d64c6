package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.dao.TransientDataAccessException;

/** The end of a graph or model: its calls stop, it is dropped, and only then are its memory and lease given up. */
final class CleanUp {

    /** Notices what was never closed. */
    static final Cleaner FORGOTTEN = Cleaner.create();

    static final Duration WAIT = Duration.ofSeconds(10);

    private static final Duration HURRIED_WAIT = Duration.ofMillis(400);

    private static final Log log = LogFactory.getLog(CleanUp.class);

    private static final RetryTemplate WHILE_UNREACHABLE = new RetryTemplate(RetryPolicy.builder()
            .includes(TransientDataAccessException.class)
            .maxRetries(Long.MAX_VALUE)
            .delay(Duration.ofSeconds(1))
            .timeout(Duration.ofMinutes(10))
            .build());

    private final String subject;
    private final Steps steps;
    private final Executor background;
    private final AtomicBoolean begun = new AtomicBoolean();
    private final CompletableFuture<Boolean> dropped = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    /** The subject names the graph or model in the log. */
    CleanUp(String subject, Steps steps, Executor background) {
        this.subject = subject;
        this.steps = steps;
        this.background = background;
    }

    /** Begins on a worker, since the caller's thread may be interrupted. The future ends once all is given up. */
    CompletableFuture<?> begin() {
        if (begun.compareAndSet(false, true)) {
            background.execute(this::run);
        }
        return released;
    }

    boolean hasBegun() {
        return begun.get();
    }

    /** Waits for the drop; only for a moment if it is likely to be slow, or the caller has been interrupted. */
    void awaitDrop(boolean likelySlow) {
        Waits.endsWithin(dropped, likelySlow || Thread.currentThread().isInterrupted() ? HURRIED_WAIT : WAIT);
    }

    private void run() {
        try {
            CompletableFuture<?> callsEnded = steps.stopCalls();
            if (!callsEnded.isDone()) {
                WHILE_UNREACHABLE.invoke(this::drop);
                dropped.complete(true);
                // The lease stays while the server still works, and a call may yet produce its graph or model.
                Waits.await(callsEnded, Cancellation.NEVER);
            }
            WHILE_UNREACHABLE.invoke(this::drop);
        } catch (RuntimeException failure) {
            log.warn("Could not drop %s. The sweeper will.".formatted(subject), failure);
        } finally {
            steps.giveUp();
            dropped.complete(true);
            released.complete(true);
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

        void drop();

        void giveUp();
    }
}
