package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.store.Conditions;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * Sets node properties where they differ. The server compares as it writes, so the old values never travel.
 *
 * @param scoreIndex the property whose old numbers are added up, or -1
 */
public record PropertyWrites(List<String> properties, int scoreIndex) {

    /** Stores a list of values for each property. A null value removes the property. */
    public Tally write(Call transaction, long[] nodes, List<Value> values) {
        return run(transaction, nodes, i -> "$values[%d][i]".formatted(i), Map.of("values", values));
    }

    public Tally clear(Call transaction, long[] nodes) {
        return run(transaction, nodes, i -> "null", Map.of());
    }

    /** Stores the one property from an expression of the node's {@code id}, which the server works out. */
    public Tally copy(Call transaction, long[] nodes, Statement expression) {
        return run(transaction, nodes, i -> expression.text(), expression.parameters());
    }

    private Tally run(
            Call transaction,
            long[] nodes,
            IntFunction<String> value,
            Map<String, ? extends @Nullable Object> parameters) {
        // Cypher takes 1 and 1.0 as equal, but a projection does not.
        String same =
                "coalesce(old%1$d = new%1$d AND (old%1$d IS :: FLOAT) = (new%1$d IS :: FLOAT), old%1$d IS NULL AND new%1$d IS NULL)";
        String score = scoreIndex < 0 ? "null" : "toFloatOrNull(old%d)".formatted(scoreIndex);
        String text = """
                UNWIND range(0, size($ids) - 1) AS i WITH i, $ids[i] AS id MATCH (n) WHERE id(n) = id
                WITH n, %s
                WITH *, %s AS same
                FOREACH (once IN CASE WHEN same THEN [] ELSE [1] END | SET %s)
                RETURN count(*), count(coalesce(%s)), count(CASE WHEN same THEN 1 END), count(%5$s), sum(%5$s)""".formatted(
                        each(i -> "%s AS old%d, %s AS new%2$d".formatted(stored(i), i, value.apply(i)), ", "),
                        each(same::formatted, " AND "),
                        each(i -> stored(i) + " = new" + i, ", "),
                        each(i -> "old" + i, ", "),
                        score);
        Record row = transaction
                .inTransaction(Statement.of(text).with(parameters).with("ids", nodes))
                .get(0);
        return new Tally(
                row.get(0).asLong(),
                row.get(1).asLong(),
                row.get(2).asLong(),
                row.get(3).asLong(),
                row.get(4).asNumber().doubleValue());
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
