package io.github.gdsspring.internal.rows;

import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.springframework.dao.DataAccessException;

/**
 * Sends a call and reads its rows a chunk at a time. Wide rows make smaller fetches and chunks, so that those on their
 * way take a small part of the heap. It gives the call's memory back when it is closed.
 */
final class ChunkReader implements AutoCloseable {

    /** Rows that come one by one make smaller chunks, since they may hold lists of unknown length, such as paths. */
    private static final int MOST_PLAIN_ROWS = 2048;

    /** Fetches are large, since the server is idle from the end of one until the next is asked for. */
    private static final int CHUNKS_PER_FETCH = 48;

    private static final int CHUNKS_PER_FETCH_WHEN_STREAMING = 8;

    /** What the driver takes for a record, besides its values. */
    private static final long RECORD_BYTES = 96;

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

    /** What a row's columns take: at first a guess, and then what the latest rows took. */
    private long rowBytes;

    /** The chunk that is being handed out in pieces, and how many of its rows have been. */
    private @Nullable Chunk whole;

    private int handedOut;

    ChunkReader(RowQuery query, EngineGraph graph, MemoryHold hold, boolean keepsAllRows, NodeReader nodes) {
        this.query = query;
        this.graph = graph;
        this.hold = hold;
        this.chunksPerFetch = keepsAllRows ? CHUNKS_PER_FETCH : CHUNKS_PER_FETCH_WHEN_STREAMING;
        this.plainRows = Math.min(MOST_PLAIN_ROWS, query.rowsPerChunk());
        this.nodes = nodes;
        this.rowBytes = query.fields().stream()
                        .mapToLong(field -> guessBytes(query, field))
                        .sum()
                + ValueSizes.NUMBER;
    }

    @Nullable
    Chunk next() {
        return query.call().explained(() -> call == null ? firstOrStandIns() : read(call));
    }

    @Override
    public void close() {
        whole = null;
        try {
            endCall();
        } finally {
            hold.close();
        }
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
                Call chunked = start(
                        query.inChunks(),
                        fitting(ClientMemory.fetchBytes(), rowBytes * query.rowsPerChunk(), chunksPerFetch));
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
        return read(start(
                query.oneByOne(),
                fitting(ClientMemory.fetchBytes(), RECORD_BYTES + rowBytes, chunksPerFetch * plainRows)));
    }

    private Call start(Statement statement, long fetchSize) {
        call = graph.open(query.call().procedure(), hold, fetchSize, Cancellation.NEVER);
        if (resultHold != null) {
            resultHold.outlast(call);
        }
        call.start(graph.bind(statement, call));
        return call;
    }

    /** Four chunks are in memory at a time, and together they may take as much as a fetch. */
    private @Nullable Chunk read(Call from) {
        long chunkBytes = ClientMemory.fetchBytes() / 4;
        if (resultHold == null) {
            List<Record> records = fetch(from, fitting(chunkBytes, rowBytes + nodes.bytesPerRow(), plainRows));
            if (records.isEmpty()) {
                return null;
            }
            Chunk chunk = Chunk.ofRows(records);
            rowBytes = 1 + chunk.fields().stream().mapToLong(ValueSizes::of).sum() / chunk.size();
            return chunk;
        }
        if (whole == null || handedOut == whole.size()) {
            List<Record> records = fetch(from, 1);
            if (records.isEmpty()) {
                return null;
            }
            whole = Chunk.ofRecord(records.get(0));
            handedOut = 0;
        }
        int start = handedOut;
        handedOut += fitting(chunkBytes, nodes.bytesPerRow(), whole.size() - start);
        return handedOut - start == whole.size() ? whole : piece(whole, start, handedOut);
    }

    private List<Record> fetch(Call from, int count) {
        List<Record> records = exhausted ? List.of() : from.next(count);
        exhausted = records.size() < count;
        return records;
    }

    private Chunk piece(Chunk chunk, int start, int end) {
        List<Value> fields = IntStream.range(0, query.fields().size())
                .mapToObj(field -> Values.value(IntStream.range(start, end)
                        .mapToObj(row -> chunk.get(field, row))
                        .toArray(Value[]::new)))
                .toList();
        return new Chunk(fields, end - start);
    }

    private static int fitting(long bytes, long bytesEach, int most) {
        return (int) Math.max(1, Math.min(most, bytes / Math.max(1, bytesEach)));
    }

    private static long guessBytes(RowQuery query, String field) {
        StreamColumns columns = query.columns();
        if (field.equals(columns.with(Role.VECTOR)) && query.shape().dimension() > 0) {
            return ValueSizes.NUMBER * query.shape().dimension();
        }
        boolean isSmall = columns.kind(field) == Kind.NODE
                || columns.kind(field) == Kind.NUMBER
                || Stream.of(Role.SCORE, Role.COST, Role.COMMUNITY, Role.LEVELS)
                        .map(columns::with)
                        .anyMatch(field::equals);
        return isSmall ? ValueSizes.NUMBER : ValueSizes.UNKNOWN;
    }

    private void endCall() {
        try {
            if (call != null) {
                call.close();
            }
        } finally {
            if (resultHold != null) {
                resultHold.close();
                resultHold = null;
            }
        }
    }
}
