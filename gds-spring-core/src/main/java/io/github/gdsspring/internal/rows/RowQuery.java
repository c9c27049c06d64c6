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
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Cypher that follows an algorithm's call to read its columns, in chunks or one by one. It reads nothing from the
 * nodes, which {@link NodeReader} does beside it. Its text depends on the columns alone, so its plan is cached.
 */
final class RowQuery {

    private static final int CHUNK_VALUES = 8192;

    /** A list of this many is still an ordinary object to the server's collector, even on a small heap. */
    private static final int BLOCK_ROWS = 32_768;

    /** A boxed number and its place in a growing list. */
    private static final long BYTES_PER_VALUE = 32;

    private final RowCall call;
    private final RowCall.Shape shape;
    private final LongSupplier idRange;
    private final StreamColumns columns;
    private final List<Source> sources;
    private final List<String> nodeColumns;
    private final List<String> fields;
    private final long limit;

    /** The range of node ids is asked for only if the rows are many enough to be collected in blocks. */
    RowQuery(RowCall call, List<Source> sources, long limit, boolean looksUpNodes, LongSupplier idRange) {
        this.call = call;
        this.shape = call.shape();
        this.idRange = idRange;
        this.columns = call.columns();
        this.sources = sources;
        this.limit = limit;
        this.nodeColumns = looksUpNodes ? columns.nodes() : List.of();
        this.fields = Stream.concat(nodeColumns.stream(), sources.stream().map(Source::column))
                .distinct()
                .toList();
    }

    List<Source> sources() {
        return sources;
    }

    List<String> columnNames() {
        return columns.names(any -> true);
    }

    /** Returns how many of the first fields hold nodes of the database. */
    int nodeFields() {
        return nodeColumns.size();
    }

    int fieldOf(Source source) {
        return fields.indexOf(source.column());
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
                fields.stream().map(columns::kind).anyMatch(kind -> kind == Kind.NODES || kind == Kind.OTHER);
        if (rows == Long.MAX_VALUE || (hasLists && dimension() == 0)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(rows * BYTES_PER_VALUE * (fields.size() + (hasLists ? dimension() + 4 : 0)));
    }

    int rowsPerChunk() {
        return (int) (CHUNK_VALUES / (1 + dimension() / 8));
    }

    /** Each record has a list for each field, and then the number of its rows. */
    Statement inChunks() {
        // collect drops nulls, so a column that may have them is wrapped and unwrapped.
        Predicate<String> wrapped = column -> columns.kind(column) == Kind.OTHER;
        long blockIds = blockIds();
        String text = """

                WITH %s%scount(*) AS total WHERE total > 0
                UNWIND range(0, total - 1, $size) AS start
                RETURN %sCASE WHEN total - start < $size THEN total - start ELSE $size END AS rows""".formatted(
                blockIds == 0 ? "" : variable(columns.nodes().get(0)) + " / $blockIds AS block, ",
                each(fields, column -> wrapped.test(column) ? "collect([%1$s]) AS %1$s" : "collect(%1$s) AS %1$s"),
                each(
                        fields,
                        column -> (wrapped.test(column)
                                        ? "[x IN %1$s[start..start + $size] | x[0]]"
                                        : "%1$s[start..start + $size]")
                                + " AS %1$s"));
        return head().followedBy(text).with("blockIds", blockIds).with("size", rowsPerChunk());
    }

    /** Each record has a value for each field, and then one that means nothing, since there may be no field. */
    Statement oneByOne() {
        return head().followedBy("\nRETURN " + each(fields, column -> "%s") + "1 AS rows");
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

    private Statement head() {
        String score = columns.with(Role.SCORE);
        String order = score != null ? score : columns.with(Role.COST);
        Statement rows = call.yielding(columnNames().stream()
                .map(column -> Identifiers.quote(column) + " AS " + variable(column))
                .collect(Collectors.joining(", ")));
        if (limit == 0 || order == null) {
            return rows;
        }
        // NaN sorts above every number, and ties go by node so that a rerun picks the same rows.
        return rows.with("limit", limit)
                .followedBy("\nWITH * WHERE %1$s = %1$s\nWITH * ORDER BY %1$s%2$s%3$s LIMIT $limit"
                        .formatted(
                                variable(order),
                                score != null ? " DESC" : "",
                                columns.nodes().stream()
                                        .map(column -> ", " + variable(column))
                                        .collect(Collectors.joining())));
    }

    private long dimension() {
        return fields.contains("embedding") ? Math.min(shape.dimension(), 1 << 15) : 0;
    }

    private String variable(String column) {
        return "c" + columnNames().indexOf(column);
    }

    /** Puts each column's variable into its template, with a comma after each. */
    private String each(List<String> names, UnaryOperator<String> template) {
        return names.stream()
                .map(column -> template.apply(column).formatted(variable(column)) + ", ")
                .collect(Collectors.joining());
    }
}
