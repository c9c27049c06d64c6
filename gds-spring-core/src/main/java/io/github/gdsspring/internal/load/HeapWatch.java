package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Poll;
import io.github.gdsspring.internal.server.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;

/**
 * Stops a query of unknown size before it fills the heap. GDS's own guard skips Cypher projections, and an oversized one
 * leaves the server dead.
 *
 * <p>The heap also holds the database's other work and some garbage, so this is a safety net and not the budget: growth
 * below an eighth of the heap is never held against the query.
 */
final class HeapWatch implements Runnable, AutoCloseable {

    private static final Duration INTERVAL = Duration.ofMillis(80);

    private final HeldGraph graph;
    private final Limits limits;
    private final Poll<Long> poll;
    private final List<Reservation.Hold> extensions = new ArrayList<>();

    private long claimedBytes;
    private long lowestBytes;

    HeapWatch(HeldGraph graph, long claimedBytes) {
        this.graph = graph;
        this.limits = graph.reservation().limits();
        this.claimedBytes = claimedBytes;
        Supplier<CompletableFuture<Long>> reading =
                () -> graph.instance().capabilities().tenuredBytes(graph.scope());
        this.lowestBytes = Server.await(reading.get(), graph::check);
        this.poll = new Poll<>(INTERVAL, reading, this::judge);
    }

    @Override
    public void run() {
        poll.run();
    }

    /** Runs the query, reading the server's own refusal to hold its rows as a rejection too. */
    <T> T guard(Supplier<T> query) {
        try {
            return query.get();
        } catch (DataAccessException failure) {
            if (Errors.isTransactionTooLarge(failure)) {
                AnalyticsRejectedException rejection = stopped(limits.ceilingBytes() + 1);
                rejection.addSuppressed(failure);
                throw rejection;
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        extensions.forEach(Reservation.Hold::close);
    }

    private void judge(long tenuredBytes) {
        lowestBytes = Math.min(lowestBytes, tenuredBytes);
        long grownBytes = tenuredBytes - lowestBytes;
        long heapBytes = limits.heapBytes();
        if (grownBytes < heapBytes / 8) {
            return;
        }
        // Growing buffers are copied and the graph is then built beside them, so the end comes well before a full heap.
        if (grownBytes > limits.ceilingBytes() || tenuredBytes > heapBytes * 0.6) {
            throw stopped(grownBytes);
        }
        if (grownBytes > claimedBytes) {
            Reservation.Hold extension = graph.reservation().tryHold(grownBytes - claimedBytes);
            if (extension == null) {
                throw limits.noRoom(
                        grownBytes, claimedBytes, Loading.describe(graph), "a query cannot wait while it loads");
            }
            extensions.add(extension);
            claimedBytes = grownBytes;
        }
    }

    private AnalyticsRejectedException stopped(long grownBytes) {
        String need = "%s was stopped while loading, having taken %s of the server's heap and still growing"
                .formatted(Loading.describe(graph), Limits.format(grownBytes));
        return limits.tooLarge(grownBytes, need);
    }
}
