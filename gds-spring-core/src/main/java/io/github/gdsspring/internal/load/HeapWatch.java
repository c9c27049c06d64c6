package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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
final class HeapWatch implements AutoCloseable {

    /** The heap is read once for each this many bytes of it, in milliseconds: a small one fills sooner. */
    private static final long BYTES_PER_MILLISECOND = 25 << 20;

    private final HeldGraph graph;
    private final Limits limits;
    private final Reservation.Hold hold;
    private final boolean capped;
    private final List<Reservation.Hold> extensions = new ArrayList<>();

    private long claimedBytes;
    private long lowestBytes;
    private boolean running;
    private volatile @Nullable AnalyticsRejectedException rejection;

    /** A query is capped if the hold pays for as many rows as it may load. */
    HeapWatch(HeldGraph graph, Reservation.Hold hold, boolean capped) {
        this.capped = capped;
        this.graph = graph;
        this.limits = graph.reservation().limits();
        this.hold = hold;
        this.claimedBytes = hold.bytes();
    }

    /** Runs the statement that is made from the call's id. */
    List<Record> list(Function<String, Statement> statement) {
        graph.calls().rehearseTermination();
        lowestBytes = tenuredBytes();
        try (Call call = graph.open(Loading.TASK, hold, Calls.ALL, this::throwIfRejected)) {
            setRunning(true);
            graph.instance().background(() -> watch(call));
            return call.list(statement.apply(call.id()));
        } catch (DataAccessException failure) {
            throwIfRejected();
            if (Errors.isTransactionTooLarge(failure)) {
                AnalyticsRejectedException refusedByServer = stopped(limits.ceilingBytes() + 1);
                refusedByServer.addSuppressed(failure);
                throw refusedByServer;
            }
            throw failure;
        } finally {
            setRunning(false);
        }
    }

    @Override
    public synchronized void close() {
        extensions.forEach(Reservation.Hold::close);
    }

    /** On a thread of its own, since the caller looks up only ten times a second. */
    private void watch(Call call) {
        Duration interval = Duration.ofMillis(Math.max(10, Math.min(200, limits.heapBytes() / BYTES_PER_MILLISECOND)));
        try {
            do {
                Waits.sleep(interval);
            } while (judge(tenuredBytes()));
        } catch (AnalyticsRejectedException tooLarge) {
            rejection = tooLarge;
            call.close();
        } catch (DataAccessException unwatchable) {
            // The job was stopped or the server is in trouble, and either way the query must not go on unwatched.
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
        boolean outgrown = !capped && grownBytes > hold.bytes();
        if (grownBytes > limits.ceilingBytes() || (outgrown && tenuredBytes > heapBytes * 0.6)) {
            throw stopped(grownBytes);
        }
        if (grownBytes > claimedBytes) {
            // In large steps, since the heap is not read while the other instances are asked.
            long wanted = Math.min(limits.ceilingBytes(), 2 * grownBytes) - claimedBytes;
            Reservation.Hold extension = graph.reservation().tryHold(wanted);
            extension = extension != null ? extension : graph.reservation().tryHold(grownBytes - claimedBytes);
            if (extension == null) {
                throw limits.noRoom(
                        grownBytes, claimedBytes, Loading.describe(graph), "a query cannot wait while it loads");
            }
            extensions.add(extension);
            claimedBytes += extension.bytes();
        }
        return true;
    }

    private synchronized void setRunning(boolean isRunning) {
        running = isRunning;
    }

    private long tenuredBytes() {
        return Server.await(graph.instance().capabilities().tenuredBytes(graph.scope()), graph::check);
    }

    private void throwIfRejected() {
        AnalyticsRejectedException thrown = rejection;
        if (thrown != null) {
            throw thrown;
        }
    }

    private AnalyticsRejectedException stopped(long grownBytes) {
        String need = "%s was stopped while loading, having taken %s of the server's heap and still growing"
                .formatted(Loading.describe(graph), Limits.format(grownBytes));
        return limits.tooLarge(grownBytes, need);
    }
}
