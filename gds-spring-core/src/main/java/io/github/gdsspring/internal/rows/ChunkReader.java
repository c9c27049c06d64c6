package io.github.gdsspring.internal.rows;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.springframework.dao.DataAccessException;

/** Sends a call and reads its rows a chunk at a time. It gives the call's memory back when it is closed. */
final class ChunkReader implements AutoCloseable {

    /** Rows that come one by one make smaller chunks, since they may hold lists of unknown length, such as paths. */
    private static final int MOST_PLAIN_ROWS = 2048;

    /** Fetches are large, since the server is idle from the end of one until the next is asked for. */
    private static final int CHUNKS_PER_FETCH = 48;

    private static final int CHUNKS_PER_FETCH_WHEN_STREAMING = 8;

    private final RowQuery query;
    private final EngineGraph graph;
    private final MemoryHold hold;
    private final int chunksPerFetch;
    private final int plainRows;
    private final NodeReader nodes;

    /** The memory in which the server collects the rows into chunks; null while they come one by one. */
    private @Nullable MemoryHold resultHold;

    private @Nullable Call call;
    private boolean exhausted;

    ChunkReader(RowQuery query, EngineGraph graph, MemoryHold hold, boolean keepsAllRows, NodeReader nodes) {
        this.query = query;
        this.graph = graph;
        this.hold = hold;
        this.chunksPerFetch = keepsAllRows ? CHUNKS_PER_FETCH : CHUNKS_PER_FETCH_WHEN_STREAMING;
        this.plainRows = Math.min(MOST_PLAIN_ROWS, query.rowsPerChunk());
        this.nodes = nodes;
    }

    @Nullable
    Chunk next() {
        return query.call().explained(() -> call == null ? firstOrStandIns() : read(call));
    }

    @Override
    public void close() {
        endCall();
        hold.close();
    }

    private @Nullable Chunk firstOrStandIns() {
        try {
            return query.call().isEmpty() ? null : first();
        } catch (GdsCallFailedException failure) {
            endCall();
            if (!query.call().switchToStandIn(hold)) {
                throw failure;
            }
            return firstOrStandIns();
        }
    }

    /** Chunks travel faster, but the server must hold the whole result for them. Without room, rows come one by one. */
    private @Nullable Chunk first() {
        OptionalLong bytes = query.chunkedBytes();
        resultHold = bytes.isEmpty() ? null : graph.memory().tryHold(bytes.getAsLong());
        if (resultHold != null) {
            try {
                Call chunked = start(query.inChunks(), chunksPerFetch);
                // The scan of the nodes' keys starts after the call, so that it cannot take memory that the rows need.
                nodes.scanAhead(graph.memory());
                return read(chunked);
            } catch (DataAccessException failure) {
                // The server's limit on one transaction can be below the budget.
                if (!ServerErrors.isTransactionTooLarge(failure)) {
                    throw failure;
                }
                endCall();
            }
        }
        return read(start(query.oneByOne(), (long) chunksPerFetch * plainRows));
    }

    private Call start(Statement statement, long fetchSize) {
        call = graph.open(query.call().procedure(), hold, fetchSize, Cancellation.NEVER);
        if (resultHold != null) {
            resultHold.outlast(call);
        }
        call.start(graph.bind(statement, call));
        return call;
    }

    private @Nullable Chunk read(Call from) {
        int count = resultHold != null ? 1 : plainRows;
        List<Record> records = exhausted ? List.of() : from.next(count);
        exhausted = records.size() < count;
        if (records.isEmpty()) {
            return null;
        }
        return resultHold != null ? Chunk.ofRecord(records.get(0)) : Chunk.ofRows(records);
    }

    private void endCall() {
        if (call != null) {
            call.close();
        }
        if (resultHold != null) {
            resultHold.close();
            resultHold = null;
        }
    }
}
