package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.store.Conditions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/**
 * Sets node properties where they differ. The server compares as it writes, so the old values never travel.
 *
 * @param scoreIndex the property whose old numbers are added up, or -1
 */
public record PropertyWrites(List<String> properties, int scoreIndex) {

    /** A write to a node that has been deleted meanwhile is ignored without a word, so the nodes are counted again. */
    private static final String COUNTS = """
            size(found) AS met, held, changes,
            CASE changes WHEN 0 THEN size(found) ELSE COUNT { MATCH (m) WHERE id(m) IN found } END AS remaining""";

    /** Stores a list of values for each property, in the order of the nodes. A null value removes the property. */
    public Tally write(Call transaction, long[] nodes, List<Value> values) {
        Record answer = run(transaction, nodes, i -> "$values[%d]".formatted(i), Map.of("values", values), true);
        Value found = answer.get("unexpected");
        if (found.isNull()) {
            return Tally.of(answer);
        }
        // Some have been deleted, so nothing was written. The values of the others are lined up and sent again.
        Map<Long, Integer> places = new HashMap<>();
        LongStream.of(nodes).forEach(node -> places.put(node, places.size()));
        List<Long> remaining = found.asList(Value::asLong);
        return remaining.isEmpty()
                ? Tally.NONE
                : write(
                        transaction,
                        remaining.stream().mapToLong(Long::longValue).toArray(),
                        values.stream()
                                .map(column -> Values.value(remaining.stream()
                                        .map(places::get)
                                        .map(column::get)
                                        .toArray(Value[]::new)))
                                .toList());
    }

    public Tally clear(Call transaction, long[] nodes) {
        return Tally.of(run(transaction, nodes, i -> "[]", Map.of(), false));
    }

    /**
     * Stores the one property from an expression of the node {@code n}, which the server works out. It goes row by row, so
     * that the old vectors need not be kept.
     */
    public Tally copy(Call transaction, long[] nodes, Statement expression) {
        String text = """
                MATCH (n) WHERE id(n) IN %1$s WITH n, %2$s AS old, %3$s AS new
                WITH n, new, old IS NOT NULL AS had, coalesce(old <> new, true) AS differs
                FOREACH (once IN CASE WHEN differs THEN [1] ELSE [] END | SET %2$s = new)
                WITH collect(id(n)) AS found, sum(toInteger(had)) AS held, sum(toInteger(differs)) AS changes
                RETURN 0 AS scores, 0 AS scoreSum, %4$s""".formatted(NodeReads.IDS, stored(0), expression.text(), COUNTS);
        return Tally.of(transaction
                .inTransaction(NodeReads.withIds(Statement.of(text), nodes).with(expression.parameters()))
                .get(0));
    }

    /** Works on whole lists, which costs the server less than a row for each node. */
    private Record run(
            Call transaction,
            long[] nodes,
            IntFunction<String> newValues,
            Map<String, ? extends @Nullable Object> parameters,
            boolean inOrder) {
        // Cypher takes 1 and 1.0 as equal, but a projection does not. A missing value is a map, since collect drops
        // nulls.
        String differs =
                "old%1$d[i] <> coalesce(new%1$d[i], {}) OR (old%1$d[i] IS :: FLOAT) <> (coalesce(new%1$d[i], {}) IS :: FLOAT)";
        String text = """
                MATCH (n) WHERE id(n) IN %1$s
                WITH collect(n) AS nodes, collect(id(n)) AS found, %2$s,
                     count(coalesce(%3$s)) AS held, count(%4$s) AS scores, sum(%4$s) AS scoreSum
                WITH *, CASE WHEN $inOrder AND found <> %1$s THEN found END AS unexpected, %7$s
                WITH *, [i IN range(0, size(nodes) - 1) WHERE unexpected IS NULL AND (%5$s)] AS changed
                CALL (*) { UNWIND changed AS i WITH *, nodes[i] AS n SET %6$s }
                WITH *, size(changed) AS changes RETURN unexpected, scores, scoreSum, %8$s""".formatted(
                        NodeReads.IDS,
                        each(i -> "collect(coalesce(%s, {})) AS old%d".formatted(stored(i), i), ", "),
                        each(this::stored, ", "),
                        scoreIndex < 0 ? "null" : "toFloatOrNull(%s)".formatted(stored(scoreIndex)),
                        each(differs::formatted, " OR "),
                        each(i -> "%s = new%d[i]".formatted(stored(i), i), ", "),
                        each(i -> newValues.apply(i) + " AS new" + i, ", "),
                        COUNTS);
        return transaction
                .inTransaction(NodeReads.withIds(Statement.of(text), nodes)
                        .with(parameters)
                        .with("inOrder", inOrder))
                .get(0);
    }

    private String stored(int index) {
        return Conditions.property("n", properties.get(index));
    }

    private String each(IntFunction<String> text, String separator) {
        return IntStream.range(0, properties.size()).mapToObj(text).collect(Collectors.joining(separator));
    }

    /**
     * What a write met.
     *
     * @param found the nodes that still exist
     * @param held those that had a value
     * @param same those that were right already
     * @param scores how many old scores there were
     */
    public record Tally(long found, long held, long same, long scores, double scoreSum) {

        public static final Tally NONE = new Tally(0, 0, 0, 0, 0);

        /** Which nodes were deleted during the write is not known. They are taken off the created, and then the changed. */
        private static Tally of(Record answer) {
            long found = answer.get("remaining").asLong();
            return new Tally(
                    found,
                    Math.min(found, answer.get("held").asLong()),
                    Math.min(
                            found,
                            answer.get("met").asLong() - answer.get("changes").asLong()),
                    answer.get("scores").asLong(),
                    answer.get("scoreSum").asNumber().doubleValue());
        }

        public Tally plus(Tally other) {
            return new Tally(
                    found + other.found,
                    held + other.held,
                    same + other.same,
                    scores + other.scores,
                    scoreSum + other.scoreSum);
        }
    }
}
