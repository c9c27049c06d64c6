package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.Waits;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** What the clean-up of graphs and that of models share. */
final class CleanUps {

    /** Notices what was never closed. */
    static final Cleaner FORGOTTEN = Cleaner.create();

    static final Duration WAIT = Duration.ofSeconds(10);

    private static final Duration HURRIED_WAIT = Duration.ofMillis(400);

    private CleanUps() {}

    /** Waits for a drop; only for a moment if it is likely to be slow, or the caller has been interrupted. */
    static void await(CompletableFuture<?> drop, boolean troubled) {
        Waits.endsWithin(drop, troubled || Thread.currentThread().isInterrupted() ? HURRIED_WAIT : WAIT);
    }
}
