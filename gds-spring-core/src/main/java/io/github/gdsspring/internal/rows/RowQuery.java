package io.github.gdsspring.internal.rows;

import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.Pricing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The Cypher that follows an algorithm's call to read its rows, in chunks or one by one.
 *
 * <p>Either way it returns one field for each source, then one for each node column's ids, then whether a node of the
 * row is gone. In a chunk the fields are lists, and the last holds the positions of such rows.
 */
final class RowQuery {

    private static final int CHUNK_VALUES = 8192;

    /** A boxed number and its place in a growing list. */
    private static final long BYTES_PER_VALUE = 32;

    private final AlgorithmCall call;
    private final StreamColumns columns;
    private final List<Source> sources;
    private final List<String> nodeColumns;
    private final List<String> used;
    private final long limit;

    /** A limit of 0 takes all rows, in the algorithm's order. */
    RowQuery(AlgorithmCall call, StreamColumns columns, List<Source> sources, long limit) {
        this.call = call;
        this.columns = columns;
        this.sources = sources;
        this.limit = limit;
        this.nodeColumns = call.graph().facts().hasDatabaseIds() ? columns.nodes() : List.of();
        this.used = Stream.concat(sources.stream().map(Source::column), nodeColumns.stream())
                .distinct()
                .toList();
        if (sources.stream().anyMatch(source -> source.part() != Source.Part.VALUE)) {
            call.graph().requireDatabaseIds("read their properties");
        }
    }

    List<Source> sources() {
        return sources;
    }

    List<String> nodeColumns() {
        return nodeColumns;
    }

    /** Returns what the server holds while it sends chunks, or nothing if the number or width of the rows is unknown. */
    OptionalLong chunkedBytes() {
        AlgorithmSpec spec = call.algorithm().spec();
        long nodes = call.graph().size().nodeCount();
        long rows = limit > 0 ? limit : Long.MAX_VALUE;
        if (spec.has(Trait.ROW_PER_NODE)) {
            rows = Math.min(rows, nodes);
        } else if (spec.has(Trait.TOP_K_PER_NODE)) {
            rows = Math.min(rows, nodes * Math.min(nodes, Pricing.topK(call.configuration())));
        }
        boolean hasLists = used.stream().map(columns::kind).anyMatch(kind -> kind == Kind.NODES || kind == Kind.OTHER);
        if (rows == Long.MAX_VALUE || (hasLists && dimension() == 0)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(rows * BYTES_PER_VALUE * (used.size() + (hasLists ? dimension() + 4 : 0)));
    }

    Statement inChunks(String jobId) {
        String collected = join(
                used,
                column -> "collect(%s) AS %s"
                        .formatted(
                                columns.kind(column) == Kind.OTHER ? "[" + value(column) + "]" : value(column),
                                value(column)));
        // collect drops nulls, so a column that may have them is wrapped and unwrapped.
        String sliced = join(
                used,
                column -> (columns.kind(column) == Kind.OTHER
                                        ? "[x IN %1$s[start..start + $size] | x[0]]"
                                        : "%1$s[start..start + $size]")
                                .formatted(value(column))
                        + " AS " + value(column));
        StringBuilder text = new StringBuilder(head())
                .append("\nWITH count(*) AS total")
                .append(collected)
                .append("\nWHERE total > 0 UNWIND range(0, total - 1, $size) AS start")
                .append("\nWITH CASE WHEN total - start < $size THEN total - start ELSE $size END AS rows")
                .append(sliced);
        List<String> gone = new ArrayList<>(List.of("false"));
        List<String> incomplete = new ArrayList<>(List.of("false"));
        for (String column : nodeColumns) {
            if (columns.kind(column) == Kind.NODES) {
                text.append("\nWITH *, [ids IN %s | [id IN ids | gds.util.asNode(id)]] AS %s"
                        .formatted(value(column), node(column)));
                incomplete.add("true");
            } else {
                // asNodes is the faster, but silently drops a deleted node, which would shift every later key.
                text.append("""

                        WITH *, gds.util.asNodes(%1$s) AS found%1$s
                        WITH *, CASE WHEN size(found%1$s) = rows THEN found%1$s ELSE [id IN %1$s | gds.util.asNode(id)] END AS %2$s""".formatted(value(column), node(column)));
                incomplete.add("size(found%s) < rows".formatted(value(column)));
            }
            gone.add(isGone(column, node(column) + "[i]"));
        }
        text.append("\nRETURN ")
                .append(fields(source -> "[row IN %s | %s]".formatted(node(source.column()), read(source, "row"))))
                .append("CASE WHEN %s THEN [i IN range(0, rows - 1) WHERE %s] ELSE [] END AS gone, rows"
                        .formatted(String.join(" OR ", incomplete), String.join(" OR ", gone)));
        return call.statement(jobId, text.toString())
                .with("limit", limit)
                .with("size", CHUNK_VALUES / (1 + dimension() / 8) + 1);
    }

    Statement oneByOne(String jobId) {
        String nodes = join(
                nodeColumns,
                column -> (columns.kind(column) == Kind.NODES
                                        ? "[id IN %s | gds.util.asNode(id)]"
                                        : "gds.util.asNode(%s)")
                                .formatted(value(column))
                        + " AS " + node(column));
        String gone = nodeColumns.stream()
                .map(column -> " OR " + isGone(column, node(column)))
                .collect(Collectors.joining());
        String text = head() + "\nWITH *" + nodes + "\nRETURN " + fields(source -> read(source, node(source.column())))
                + "false" + gone + " AS gone";
        return call.statement(jobId, text).with("limit", limit);
    }

    private String head() {
        String text = " YIELD "
                + join(columns.names(column -> true), column -> Identifiers.quote(column) + " AS " + value(column))
                        .substring(2);
        if (limit == 0) {
            return text;
        }
        String score = columns.with(Role.SCORE);
        String order = score != null ? value(score) + " DESC" : value(Objects.requireNonNull(columns.with(Role.COST)));
        // NaN sorts above every number, and ties go by node so that a rerun picks the same rows.
        return text
                + "\nWITH * WHERE %1$s = %1$s\nWITH * ORDER BY %2$s%3$s LIMIT $limit"
                        .formatted(order.replace(" DESC", ""), order, join(columns.nodes(), this::value));
    }

    private String fields(Function<Source, String> fromNodes) {
        List<String> expressions = new ArrayList<>();
        sources.forEach(source ->
                expressions.add(source.part() == Source.Part.VALUE ? value(source.column()) : fromNodes.apply(source)));
        nodeColumns.forEach(column -> expressions.add(value(column)));
        return IntStream.range(0, expressions.size())
                .mapToObj(index -> expressions.get(index) + " AS field" + index + ", ")
                .collect(Collectors.joining());
    }

    private String read(Source source, String nodes) {
        String node = columns.kind(source.column()) == Kind.NODES ? "n" : nodes;
        String expression = switch (source.part()) {
            case PROPERTY -> node + "." + Identifiers.quote(source.property());
            case ELEMENT_ID -> "elementId(" + node + ")";
            default -> node;
        };
        return node.equals(nodes) ? expression : "[n IN %s | %s]".formatted(nodes, expression);
    }

    private String isGone(String column, String nodes) {
        return (columns.kind(column) == Kind.NODES ? "any(n IN %s WHERE n IS NULL)" : "%s IS NULL").formatted(nodes);
    }

    private long dimension() {
        return used.contains("embedding") ? Pricing.number(call.configuration(), "embeddingDimension", 0) : 0;
    }

    private String value(String column) {
        return "c" + columns.names(each -> true).indexOf(column);
    }

    private String node(String column) {
        return "n" + value(column);
    }

    private static String join(List<String> columns, Function<String, String> expression) {
        return columns.stream().map(column -> ", " + expression.apply(column)).collect(Collectors.joining());
    }
}
