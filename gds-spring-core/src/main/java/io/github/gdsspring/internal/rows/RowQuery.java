package io.github.gdsspring.internal.rows;

import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.StreamColumns;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Cypher that follows an algorithm's call to read its columns, in chunks or one by one. It reads nothing from the
 * nodes; {@link NodeReader} does that on other connections. Its text depends on the columns alone, so its plan is cached.
 *
 * @param nodeColumns the columns whose nodes are looked up in the database
 * @param limit how many of the best rows to keep, or 0 for all rows in the call's own order
 * @param idRange the estimated range of node ids, which is asked for only if the rows are collected in blocks
 */
record RowQuery(
        RowCall call,
        StreamColumns columns,
        RowCall.Shape shape,
        List<Source> sources,
        List<String> nodeColumns,
        long limit,
        LongSupplier idRange) {

    private static final int CHUNK_VALUES = 8192;

    /** A list of this many rows is small enough for the young generation of the server's heap, even a small one. */
    private static final int BLOCK_ROWS = 32_768;

    /** What the server needs for a boxed number and its place in a growing list. */
    private static final long BYTES_PER_VALUE = 32;

    List<String> columnNames() {
        return columns.names(any -> true);
    }

    /** Returns the columns that the statement returns, beginning with the node columns. */
    List<String> fields() {
        // A row that was picked by a NaN must not pass for one of the best, even if the caller does not read that
        // column.
        return Stream.of(nodeColumns.stream(), sources.stream().map(Source::column), Stream.ofNullable(order()))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    /** Tells whether a node can be in more than one row. */
    boolean repeatsNodes() {
        return nodeColumns.size() > 1 || !shape.hasRowPerNode();
    }

    /** Tells whether most of the graph's nodes can be expected among the rows, to be looked up in the database. */
    boolean hasEveryNode() {
        return limit == 0 && !nodeColumns.isEmpty() && !shape.isRanked();
    }

    /** Returns what the server holds while it sends chunks, or nothing if the number or width of the rows is unknown. */
    OptionalLong chunkedBytes() {
        long rows = mostRows();
        boolean hasLists =
                fields().stream().map(columns::kind).anyMatch(kind -> kind == Kind.NODES || kind == Kind.OTHER);
        if (rows == Long.MAX_VALUE || (hasLists && dimension() == 0)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(rows * BYTES_PER_VALUE * (fields().size() + (hasLists ? dimension() + 4 : 0)));
    }

    int rowsPerChunk() {
        return (int) (CHUNK_VALUES / (1 + dimension() / 8));
    }

    /** Each record has a list for each field, and then the number of its rows. */
    Statement inChunks() {
        // collect drops nulls, so the values of a column that may have them are wrapped in lists and unwrapped again.
        String collected = eachField("collect(%1$s) AS %1$s, ", "collect([%1$s]) AS %1$s, ");
        String sliced =
                eachField("%1$s[start..start + $size] AS %1$s, ", "[x IN %1$s[start..start + $size] | x[0]] AS %1$s, ");
        long blockIds = blockIds();
        String block = blockIds == 0 ? "" : variable(columns.nodes().get(0)) + " / $blockIds AS block, ";
        String text = """

                WITH %s%scount(*) AS total WHERE total > 0
                UNWIND range(0, total - 1, $size) AS start
                RETURN %sCASE WHEN total - start < $size THEN total - start ELSE $size END AS rows""".formatted(block, collected, sliced);
        return callWithLimit().followedBy(text).with("blockIds", blockIds).with("size", rowsPerChunk());
    }

    /** Each record has a value for each field, and then a constant, since RETURN needs a value even without fields. */
    Statement oneByOne() {
        return callWithLimit().followedBy("\nRETURN " + eachField("%s, ", "%s, ") + "1 AS rows");
    }

    /**
     * Returns how many node ids share a block, or 0 to collect all rows together and in their order. One list of
     * millions goes straight to the server's old generation, from where it keeps its elements alive long after the call,
     * to be copied by every collection.
     */
    private long blockIds() {
        long rows = mostRows();
        boolean ordered = limit > 0 || shape.isRanked() || columns.with(Role.RESULT) == null;
        if (ordered || rows <= BLOCK_ROWS || columns.nodes().isEmpty()) {
            return 0;
        }
        return Math.max(1, idRange.getAsLong() / (rows / BLOCK_ROWS));
    }

    private long mostRows() {
        return limit > 0 ? Math.min(limit, shape.mostRows()) : shape.mostRows();
    }

    /** Returns the call with each column in a variable and, if there is a limit, only its best rows. */
    private Statement callWithLimit() {
        String order = order();
        Statement rows = call.yielding(columnNames().stream()
                .map(column -> Identifiers.quote(column) + " AS " + variable(column))
                .collect(Collectors.joining(", ")));
        if (order == null) {
            return rows;
        }
        // Ties go by node, so that a rerun picks the same rows.
        String ties =
                columns.nodes().stream().map(column -> ", " + variable(column)).collect(Collectors.joining());
        // An algorithm's NaN comes first, to be refused. A graph's own missing values are left out.
        String keys = order.equals(columns.with(Role.SCORE)) ? "%1$s DESC" : "%1$s = %1$s, %1$s";
        String text = (call.numberChecks() == null ? "\nWITH * WHERE %1$s = %1$s" : "") + "\nWITH * ORDER BY " + keys;
        return rows.with("limit", limit).followedBy(text.formatted(variable(order)) + ties + " LIMIT $limit");
    }

    /** Returns the column by which the best rows are picked, if they are. */
    private @Nullable String order() {
        String score = columns.with(Role.SCORE);
        return limit == 0 ? null : score != null ? score : columns.with(Role.COST);
    }

    private long dimension() {
        return fields().contains("embedding") ? Math.min(shape.dimension(), 1 << 15) : 0;
    }

    private String variable(String column) {
        return "c" + columnNames().indexOf(column);
    }

    /** Puts each field's variable into a template: the second one if the field may have nulls. */
    private String eachField(String template, String nullableTemplate) {
        return fields().stream()
                .map(column ->
                        (columns.kind(column) == Kind.OTHER ? nullableTemplate : template).formatted(variable(column)))
                .collect(Collectors.joining());
    }
}
