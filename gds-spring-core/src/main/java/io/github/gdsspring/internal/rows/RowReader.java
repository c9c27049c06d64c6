package io.github.gdsspring.internal.rows;

import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.result.RowCounts;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** Hands over an algorithm's rows one at a time, leaving out and counting those with a deleted node. */
public final class RowReader<T> implements AutoCloseable {

    private static final int ROWS_BETWEEN_CHECKS = 32;

    private final AlgorithmCall call;
    private final RowQuery query;
    private final BiFunction<Value[], Function<Source, String>, T> mapper;
    private final @Nullable ChunkReader chunks;
    private final Value[] values;
    private final Function<Source, String> origin = this::origin;

    private Chunk chunk = new Chunk(List.of(), 0, new BitSet());
    private int position = -1;
    private long rows;
    private long deletedRows;

    RowReader(AlgorithmCall call, RowQuery query, BiFunction<Value[], Function<Source, String>, T> mapper) {
        this.call = call;
        this.query = query;
        this.mapper = mapper;
        this.values = new Value[query.sources().size()];
        this.chunks = call.isEmpty() ? null : new ChunkReader(call, query);
    }

    /** Reads columns as the algorithm yields them, with nodes as their ids. The array is reused for each row. */
    public static RowCounts forEach(AlgorithmCall call, List<String> columns, Consumer<Value[]> action) {
        StreamColumns all =
                StreamColumns.of(call.algorithm(), call.graph().held().offer());
        RowQuery query =
                new RowQuery(call, all, columns.stream().map(Source::value).toList(), 0);
        try (RowReader<Value[]> reader = new RowReader<>(call, query, (row, origin) -> row)) {
            for (Value[] row = reader.next(); row != null; row = reader.next()) {
                action.accept(row);
            }
            return reader.counts();
        }
    }

    /** Returns the next row, or null after the last. */
    @Nullable
    T next() {
        while (advance()) {
            T row = chunk.gone().get(position) ? null : map();
            if (row != null) {
                rows++;
                return row;
            }
            deletedRows++;
        }
        return null;
    }

    RowCounts counts() {
        return new RowCounts(rows, deletedRows, call.zeroVectors());
    }

    @Override
    public void close() {
        if (chunks != null) {
            chunks.close();
        }
    }

    private boolean advance() {
        if (++position < chunk.size()) {
            if (position % ROWS_BETWEEN_CHECKS == 0) {
                call.graph().held().check();
            }
            return true;
        }
        Chunk next = chunks == null ? null : chunks.next();
        if (next != null) {
            chunk = next;
            position = 0;
        }
        return next != null;
    }

    /** Returns null if the row's node was deleted between being found and being read, which looks like a null key. */
    private @Nullable T map() {
        for (int field = 0; field < values.length; field++) {
            values[field] = chunk.get(field, position);
        }
        try {
            return mapper.apply(values, origin);
        } catch (RowMappingException failure) {
            if (query.nodeColumns().stream()
                    .flatMap(column -> nodes(column).stream())
                    .anyMatch(Value::isNull)) {
                return null;
            }
            throw failure;
        }
    }

    private String origin(Source source) {
        if (source.part() == Source.Part.VALUE) {
            return "";
        }
        Value node = nodes(source.column()).stream()
                .filter(each -> !each.isNull())
                .min(Comparator.comparing(each -> each.get("keys").asList().contains(source.property())))
                .orElse(null);
        if (node == null) {
            return "";
        }
        List<String> keys = node.get("keys").asList(Value::asString);
        String nearest = keys.contains(source.property()) ? null : Spelling.nearest(source.property(), keys);
        return " of node %s (:%s%s)"
                .formatted(
                        node.get("elementId").asString(),
                        String.join(":", node.get("labels").asList(Value::asString)),
                        nearest == null ? "" : ", which has '" + nearest + "'");
    }

    /** Looks up the current row's nodes in a column; a deleted one is null. */
    private List<Value> nodes(String column) {
        Value ids = chunk.get(values.length + query.nodeColumns().indexOf(column), position);
        Statement statement = Statement.of("""
                RETURN [n IN [id IN [] + $ids | gds.util.asNode(id)] |
                  CASE WHEN n IS NOT NULL THEN {elementId: elementId(n), labels: labels(n), keys: keys(n)} END]""");
        return call.graph()
                .held()
                .calls()
                .single(statement.with("ids", ids))
                .get(0)
                .asList(value -> value);
    }
}
