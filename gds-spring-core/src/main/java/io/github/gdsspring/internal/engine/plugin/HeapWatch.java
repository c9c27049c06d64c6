package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.springframework.dao.DataAccessException;

/**
 * Runs a query of unknown size, and stops it before it fills the heap. GDS's own guard skips Cypher projections, and an
 * oversized one leaves the server dead.
 *
 * <p>The heap also holds the database's other work and some garbage, so this is a safety net and not the budget: growth
 * below an eighth of the heap is never held against the query.
 */
final class HeapWatch {

    /** The heap is read once for each this many bytes of it, in milliseconds: a small one fills sooner. */
    private static final long BYTES_PER_MILLISECOND = 25 << 20;

    private final EngineGraph graph;
    private final Limits limits;
    private final MemoryHold hold;
    private final boolean capped;
    private final long claimedBytes;
    private final LongSupplier tenured;
    private long lowestBytes;
    private boolean running;
    private volatile @Nullable AnalyticsRejectedException rejection;

    /** A query is capped if the hold pays for as many rows as it may load. */
    HeapWatch(EngineGraph graph, MemoryHold hold, boolean capped, LongSupplier tenured) {
        this.graph = graph;
        this.limits = graph.memory().limits();
        this.hold = hold;
        this.capped = capped;
        this.claimedBytes = hold.bytes();
        this.tenured = tenured;
    }

    List<Record> run(Statement statement) {
        lowestBytes = tenured.getAsLong();
        try (Call call = graph.open(EngineGraph.LOADING, hold, Calls.ALL, this::throwIfRejected)) {
            setRunning(true);
            graph.calls().background().execute(() -> watch(call));
            return call.list(capped ? graph.bind(statement, call) : statement);
        } catch (DataAccessException failure) {
            throwIfRejected();
            if (ServerErrors.isTransactionTooLarge(failure)) {
                AnalyticsRejectedException refusedByServer = stopped(limits.ceilingBytes() + 1);
                refusedByServer.addSuppressed(failure);
                throw refusedByServer;
            }
            throw failure;
        } finally {
            setRunning(false);
        }
    }

    /** On a thread of its own, since the caller looks up only ten times a second. */
    private void watch(Call call) {
        Duration interval = Duration.ofMillis(Math.max(10, Math.min(200, limits.heapBytes() / BYTES_PER_MILLISECOND)));
        try {
            do {
                Waits.sleep(interval);
            } while (judge(tenured.getAsLong()));
        } catch (AnalyticsRejectedException tooLarge) {
            rejection = tooLarge;
            call.close();
        } catch (RuntimeException | Error unwatchable) {
            // The job was stopped, or the server or this JVM is in trouble. The query must not go on unwatched.
            call.close();
        }
    }

    /** Tells whether to go on watching. */
    private synchronized boolean judge(long tenuredBytes) {
        lowestBytes = Math.min(lowestBytes, tenuredBytes);
        long grownBytes = tenuredBytes - lowestBytes;
        long heapBytes = limits.heapBytes();
        if (!running || grownBytes < heapBytes / 8) {
            return running;
        }
        // Growing buffers are copied and the graph is then built beside them, so the end comes well before a full heap.
        // What is held may be mostly garbage, so a query whose buffers are within its claim is not stopped for that.
        boolean outgrown = !capped && grownBytes > claimedBytes;
        if (grownBytes > limits.ceilingBytes() || (outgrown && tenuredBytes > heapBytes * 0.6)) {
            throw stopped(grownBytes);
        }
        if (grownBytes > hold.bytes()) {
            // In large steps, since the heap is not read while the other instances are asked.
            MemoryHold more = graph.memory().tryHold(Math.min(limits.ceilingBytes(), 2 * grownBytes) - hold.bytes());
            more = more != null ? more : graph.memory().tryHold(grownBytes - hold.bytes());
            if (more == null) {
                throw limits.noRoom(
                        grownBytes, hold.bytes(), graph.describe("Projecting"), "a query cannot wait while it loads");
            }
            hold.absorb(more);
        }
        return true;
    }

    private synchronized void setRunning(boolean isRunning) {
        running = isRunning;
    }

    private void throwIfRejected() {
        AnalyticsRejectedException thrown = rejection;
        if (thrown != null) {
            throw thrown;
        }
    }

    private AnalyticsRejectedException stopped(long grownBytes) {
        String need = "%s was stopped while loading, having taken %s of the server's heap and still growing"
                .formatted(graph.describe("Projecting"), Limits.format(grownBytes));
        return limits.tooLarge(grownBytes, need);
    }
}
