package io.github.gdsspring.internal.rows;

import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.result.RowCounts;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** Hands over an algorithm's rows one at a time, leaving out and counting those with a deleted node. */
public final class RowReader<T> implements AutoCloseable {

    private static final int ROWS_BETWEEN_CHECKS = 64;
    private static final int CHUNKS_AHEAD = 3;

    /** The server sends nothing while the end of a fetch is being mapped. */
    private static final int CHUNKS_PER_FETCH = 48;

    private static final int CHUNKS_PER_FETCH_IN_FLAT_MEMORY = 8;

    private final AlgorithmCall call;
    private final HeldGraph graph;
    private final RowQuery query;
    private final BiFunction<Value[], Function<Source, String>, T> mapper;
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

    /**
     * The lease must vouch for a key before the user gets it. A caller that keeps all rows to itself until the end asks
     * for that once, by {@link #finish()}; for any other it is done chunk by chunk.
     */
    RowReader(
            AlgorithmCall call,
            RowQuery query,
            BiFunction<Value[], Function<Source, String>, T> mapper,
            boolean keepsAllRows) {
        this.call = call;
        this.graph = call.graph().held();
        this.query = query;
        this.mapper = mapper;
        this.keepsAllRows = keepsAllRows;
        this.nodeReader = new NodeReader(call, query, keepsAllRows);
        this.values = new Value[query.sources().size()];
        this.fields = query.sources().stream().mapToInt(query::fieldOf).toArray();
        this.fromNode = query.sources().stream()
                .mapToInt(source -> source.part() == Source.Part.VALUE ? -1 : nodeReader.indexOf(source))
                .toArray();
        this.chunks = call.isEmpty()
                ? null
                : new ChunkReader(
                        call,
                        query,
                        keepsAllRows ? CHUNKS_PER_FETCH : CHUNKS_PER_FETCH_IN_FLAT_MEMORY,
                        nodeReader::readAhead);
    }

    /** Reads columns as the algorithm yields them, with nodes as their ids. The array is reused for each row. */
    public static RowCounts forEach(AlgorithmCall call, List<String> columns, Consumer<Value[]> action) {
        return forEach(call, columns, true, action);
    }

    /** The same with the rows of deleted nodes too, which spares looking up every node. */
    public static void forEachProjected(AlgorithmCall call, List<String> columns, Consumer<Value[]> action) {
        forEach(call, columns, false, action);
    }

    private static RowCounts forEach(
            AlgorithmCall call, List<String> columns, boolean looksUpNodes, Consumer<Value[]> action) {
        StreamColumns all =
                StreamColumns.of(call.algorithm(), call.graph().held().offer());
        RowQuery query =
                new RowQuery(call, all, columns.stream().map(Source::value).toList(), 0, looksUpNodes);
        try (RowReader<Value[]> reader = new RowReader<>(call, query, (row, origin) -> row, true)) {
            for (Value[] row = reader.next(); row != null; row = reader.next()) {
                action.accept(row);
            }
            reader.finish();
            return reader.counts();
        }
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
        return null;
    }

    void finish() {
        if (rows > 0) {
            graph.confirmLease();
        }
    }

    RowCounts counts() {
        return new RowCounts(rows, deletedRows, call.zeroVectors());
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
                graph.check();
            }
            return current;
        }
        while (chunks != null && ahead.size() < CHUNKS_AHEAD) {
            Chunk chunk = chunks.next();
            if (chunk == null) {
                // The server's part is over, so its memory is free however long the last rows take.
                close();
            } else {
                ahead.add(nodeReader.request(chunk));
            }
        }
        current = ahead.poll();
        position = 0;
        if (current != null) {
            current.await();
            if (!keepsAllRows) {
                graph.confirmLease();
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
            return mapper.apply(values, origin);
        } catch (RowMappingException failure) {
            graph.confirmLease();
            throw failure;
        }
    }

    private String origin(Source source) {
        if (source.part() == Source.Part.VALUE) {
            return "";
        }
        Value node = describe(query.fieldOf(source)).stream()
                .filter(each -> !each.isNull())
                .min(Comparator.comparing(each -> each.get("keys").asList().contains(source.property())))
                .orElse(null);
        if (node == null) {
            return "";
        }
        List<String> keys = node.get("keys").asList(Value::asString);
        return " of node %s (:%s%s)"
                .formatted(
                        node.get("elementId").asString(),
                        String.join(":", node.get("labels").asList(Value::asString)),
                        keys.contains(source.property()) ? "" : suggestion(source.property(), keys));
    }

    private String suggestion(String property, List<String> keys) {
        String key = Spelling.nearest(property, keys);
        if (key != null) {
            return ", which has '" + key + "'";
        }
        String column = Spelling.nearest(property, query.columnNames());
        return column == null ? "" : "; the result has the column '" + column + "'";
    }

    /** Looks up the current row's nodes in a field; a deleted one is null. */
    private List<Value> describe(int field) {
        Statement statement = Statement.of("""
                UNWIND $ids AS id OPTIONAL MATCH (n) WHERE id(n) = id
                RETURN CASE WHEN n IS NOT NULL THEN {elementId: elementId(n), labels: labels(n), keys: keys(n)} END""");
        return graph
                .calls()
                .list(statement.with(
                        "ids", Objects.requireNonNull(current).chunk().get(field, position)))
                .stream()
                .map(row -> row.get(0))
                .toList();
    }
}
