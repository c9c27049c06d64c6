package io.github.gdsspring.internal.rows;

import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.result.RowCounts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** Hands over an algorithm's rows one at a time, leaving out and counting those with a deleted node. */
final class RowReader<T> implements AutoCloseable {

    private static final int ROWS_BETWEEN_CHECKS = 64;
    private static final int CHUNKS_AHEAD = 3;

    private final GraphLease lease;
    private final RowQuery query;
    private final Mapper<T> mapper;
    private final boolean keepsAllRows;
    private final NodeReader nodeReader;
    private final Deque<ChunkNodes> ahead = new ArrayDeque<>();
    private final Value[] values;
    private final int[] fields;

    /** For each source, the index of what it reads from a node, or -1 if it takes the column's value. */
    private final int[] fromNode;

    private final Function<Source, String> origin = this::origin;

    private @Nullable ChunkReader chunks;
    private @Nullable ChunkNodes current;
    private int position;
    private long rows;
    private long deletedRows;
    private long confirmedRows;

    /**
     * The lease is confirmed before the user gets a key, which proves that no node id was reused. That happens for each
     * chunk, or once after the last row if the caller keeps all rows to itself until then.
     */
    RowReader(
            @Nullable ChunkReader chunks,
            NodeReader nodeReader,
            RowQuery query,
            Mapper<T> mapper,
            GraphLease lease,
            boolean keepsAllRows) {
        this.chunks = chunks;
        this.nodeReader = nodeReader;
        this.query = query;
        this.mapper = mapper;
        this.lease = lease;
        this.keepsAllRows = keepsAllRows;
        this.values = new Value[query.sources().size()];
        this.fields = query.sources().stream()
                .map(Source::column)
                .mapToInt(query.fields()::indexOf)
                .toArray();
        this.fromNode = query.sources().stream().mapToInt(nodeReader::indexOf).toArray();
    }

    /** Returns the next row, or null after the last. */
    @Nullable
    T next() {
        for (ChunkNodes nodes = advance(); nodes != null; nodes = advance()) {
            if (!nodes.anyGone(position)) {
                T row = map(nodes);
                rows++;
                return row;
            }
            deletedRows++;
        }
        if (keepsAllRows) {
            confirmRows();
        }
        return null;
    }

    /** For a caller that keeps its rows to itself, but stops before the last. */
    void confirmRows() {
        if (rows > confirmedRows) {
            lease.confirm();
            confirmedRows = rows;
        }
    }

    RowCounts counts() {
        return new RowCounts(rows, deletedRows, query.call().zeroVectors());
    }

    @Override
    public void close() {
        nodeReader.close();
        if (chunks != null) {
            chunks.close();
            chunks = null;
        }
    }

    private @Nullable ChunkNodes advance() {
        if (current != null && ++position < current.chunk().size()) {
            if (position % ROWS_BETWEEN_CHECKS == 0) {
                lease.check();
            }
            return current;
        }
        while (chunks != null && ahead.size() < CHUNKS_AHEAD) {
            Chunk chunk = chunks.next();
            if (chunk == null) {
                // Closing ends only the server's part. That frees its memory, however long the last rows take.
                close();
            } else {
                ahead.add(nodeReader.request(chunk));
                ChunkNumbers.requireFinite(query, chunk);
            }
        }
        current = ahead.poll();
        position = 0;
        if (current != null) {
            current.await();
            if (!keepsAllRows) {
                lease.confirm();
            }
        }
        return current;
    }

    private T map(ChunkNodes nodes) {
        for (int i = 0; i < values.length; i++) {
            values[i] = fromNode[i] < 0
                    ? nodes.chunk().get(fields[i], position)
                    : nodes.read(fields[i], position, fromNode[i]);
        }
        try {
            return mapper.map(values, origin);
        } catch (RowMappingException failure) {
            // A reused id would have given the values of another node, and the lost lease is then the real cause.
            lease.confirm();
            throw failure;
        }
    }

    private String origin(Source source) {
        Value cell = Objects.requireNonNull(current).chunk().get(query.fields().indexOf(source.column()), position);
        return source.part() == Source.Part.VALUE ? "" : nodeReader.describe(cell, source);
    }

    /** Makes a row from a value for each source, as {@code RowMapper.map} does for users' records. For an error, the origin says which node a value came from. */
    interface Mapper<T> {
        T map(Value[] values, Function<Source, String> origin);
    }
}
