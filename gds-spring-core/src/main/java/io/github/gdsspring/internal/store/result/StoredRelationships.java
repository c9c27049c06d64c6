package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.store.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * Reads and changes the relationships of a result. None of the statements locks a node before its commit, which takes the
 * locks of both ends.
 *
 * @param endLabel null, or the label of the only ends that count
 */
public record StoredRelationships(
        Store store,
        String type,
        List<String> properties,
        @Nullable String endLabel) {

    /** Reads those that start at the nodes, so many nodes at a time, from the lowest up. */
    public void forEachPart(NodeSet nodes, int partSize, BiConsumer<long[], Part> action) {
        // Without the SKIP, the planner may scan the whole type for each part.
        String columns = """
                WITH n SKIP 0 MATCH (n)-[r:%s]->(m%s) RETURN collect(id(n)), collect(id(m)), collect(id(r))%s""".formatted(
                        Identifiers.quote(type),
                        endLabel == null ? "" : ":" + Identifiers.quote(endLabel),
                        eachProperty(", collect(coalesce(r.%s, {}))", ""));
        new NodeReads(store)
                .forEachPart(
                        nodes.inParts(partSize), columns, (ids, row) -> action.accept(ids, new Part(row.values())));
    }

    /** Counts the relationships of the type in the whole database, which the server knows without looking. */
    public long count() {
        return store.calls()
                .single(Statement.of("RETURN COUNT { ()-[:%s]->() }".formatted(Identifiers.quote(type))))
                .get(0)
                .asLong();
    }

    /** Counts those that start at these nodes. */
    public long countAt(NodeSet nodes) {
        LongAdder count = new LongAdder();
        String sum = "RETURN sum(COUNT { (n)-[:%s]->() })".formatted(Identifiers.quote(type));
        new NodeReads(store)
                .forEachPart(
                        nodes.inParts(NodeReads.PART),
                        sum,
                        (ids, row) -> count.add(row.get(0).asLong()));
        return count.sum();
    }

    public void delete(Call transaction, long[] ids) {
        run(transaction, "MATCH ()-[r]->() WHERE id(r) = $ids[i] DELETE r", ids, Map.of());
    }

    /** Sets the properties from a list of values for each, and leaves any others as they are. */
    public void update(Call transaction, long[] ids, List<Value> values) {
        String set = eachProperty(" SET r.%s = $values[%d][i]", "");
        run(transaction, "MATCH ()-[r]->() WHERE id(r) = $ids[i]" + set, ids, Map.of("values", values));
    }

    /** Returns how many it created, which is fewer if nodes have been deleted. A run of equal starts is sent and found once. */
    public long create(Call transaction, long[] starts, long[] ends, List<Value> values) {
        int[] bounds = IntStream.rangeClosed(0, starts.length)
                .filter(i -> i == 0 || i == starts.length || starts[i - 1] != starts[i])
                .toArray();
        String create = """
                MATCH (n) WHERE id(n) = $ids[i] WITH n, range($bounds[i], $bounds[i + 1] - 1) AS rows UNWIND rows AS i
                MATCH (m) WHERE id(m) = $ends[i] CREATE (n)-[:%s {%s}]->(m)""".formatted(Identifiers.quote(type), eachProperty("%s: $values[%d][i]", ", "));
        long[] distinct = IntStream.of(bounds)
                .limit(bounds.length - 1L)
                .mapToLong(i -> starts[i])
                .toArray();
        return run(transaction, create, distinct, Map.of("bounds", bounds, "ends", ends, "values", values));
    }

    private static long run(Call transaction, String forEach, long[] ids, Map<String, Object> parameters) {
        if (ids.length == 0) {
            return 0;
        }
        Statement statement = Statement.of("UNWIND range(0, size($ids) - 1) AS i " + forEach + " RETURN count(*)");
        return transaction
                .inTransaction(statement.with(parameters).with("ids", ids))
                .get(0)
                .get(0)
                .asLong();
    }

    /** Fills in the name and the index of each property. */
    private String eachProperty(String template, String separator) {
        return IntStream.range(0, properties.size())
                .mapToObj(index -> template.formatted(Identifiers.quote(properties.get(index)), index))
                .collect(Collectors.joining(separator));
    }

    /** Some stored relationships, by column, in any order. */
    public static final class Part {

        private final long[] starts;
        private final long[] ends;
        private final List<Value> columns;

        /** Takes the starts, the ends, the relationships' own ids, and then each property. */
        public Part(List<Value> columns) {
            this.starts = longs(columns.get(0));
            this.ends = longs(columns.get(1));
            this.columns = columns;
        }

        public int size() {
            return starts.length;
        }

        public long start(int row) {
            return starts[row];
        }

        public long end(int row) {
            return ends[row];
        }

        public long id(int row) {
            return columns.get(2).get(row).asLong();
        }

        public Value value(int property, int row) {
            return NodeReads.orNull(columns.get(3 + property).get(row));
        }

        private static long[] longs(Value list) {
            long[] values = new long[list.size()];
            Arrays.setAll(values, row -> list.get(row).asLong());
            return values;
        }
    }
}
