package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.store.Conditions;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.NodeSelection;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;

/** Reads stored nodes by their ids, a part at a time. */
public record NodeReads(Store store) {

    static final int PART = 10_000;

    /** The ids that {@link #withIds} binds. Consecutive ones do not travel. */
    static final String IDS = "coalesce($ids, range($first, $last))";

    private static final int LANES = 3;

    /** collect drops nulls, so a missing value travels as a map, which no property can be. */
    private static final Type MISSING = TypeSystem.getDefault().MAP();

    /** Returns those of the nodes that have one of the labels. */
    public NodeSet withLabel(NodeSet nodes, Collection<String> labels) {
        NodeSet found = new NodeSet();
        forEachPart(
                nodes.inParts(PART),
                "AND %s RETURN collect(id(n))".formatted(hasAny(labels)),
                (ids, row) -> row.get(0).values().forEach(id -> found.add(id.asLong())));
        return found;
    }

    /** Returns the stored nodes that one of the selections takes. They travel as the bits of a few integers. */
    public NodeSet select(List<NodeSelection> selections) {
        NodeSet found = new NodeSet();
        for (NodeSelection selection : selections) {
            Parameters parameters = new Parameters();
            Statement statement = parameters.statement("""
                    MATCH (n) WHERE %s WITH id(n) / 63 AS word, sum($bits[id(n) %% 63]) AS bits
                    RETURN collect(word), collect(bits)""".formatted(Conditions.member("n", selection, parameters)));
            Record words = single(statement.with(
                    "bits", LongStream.range(0, 63).map(bit -> 1L << bit).toArray()));
            for (int i = 0; i < words.get(0).size(); i++) {
                for (long bits = words.get(1).get(i).asLong(); bits != 0; bits &= bits - 1) {
                    found.add(63 * words.get(0).get(i).asLong() + Long.numberOfTrailingZeros(bits));
                }
            }
        }
        return found;
    }

    /** Reads a property of each node, in their order. A deleted node gives null, and a missing property a null value. */
    public void forEachValue(LongColumn nodes, String property, Consumer<@Nullable Value> action) {
        forEach(nodes, Conditions.property("n", property), action);
    }

    /** As {@link #forEachValue}, for an expression of the node {@code n}. */
    void forEach(LongColumn nodes, String expression, Consumer<@Nullable Value> action) {
        Iterator<long[]> parts = IntStream.iterate(0, from -> from < nodes.size(), from -> from + PART)
                .mapToObj(from -> nodes.slice(from, Math.min(nodes.size(), from + PART)))
                .iterator();
        String columns = """
                WITH collect(id(n)) AS found, collect(coalesce(%s, {})) AS values
                RETURN CASE WHEN found <> %s THEN found END, values""".formatted(expression, IDS);
        forEachPart(parts, columns, (ids, row) -> {
            Value found = row.get(0);
            Value values = row.get(1);
            Long2IntOpenHashMap places = new Long2IntOpenHashMap();
            places.defaultReturnValue(-1);
            found.asList(Value::asLong, List.of()).forEach(id -> places.put(id.longValue(), places.size()));
            boolean areAllThere = found.isNull();
            for (int i = 0; i < ids.length; i++) {
                int place = areAllThere ? i : places.get(ids[i]);
                action.accept(place < 0 ? null : orNull(values.get(place)));
            }
        });
    }

    /** Continues a match of each part's nodes, as {@code n}, by Cypher that returns one row. */
    void forEachPart(Iterator<long[]> parts, String continuation, BiConsumer<long[], Record> action) {
        Statement statement = Statement.of("MATCH (n) WHERE id(n) IN %s %s".formatted(IDS, continuation));
        new Lanes(store, LANES).forEach(parts, (ids, stop) -> single(withIds(statement, ids)), action);
    }

    static Statement withIds(Statement statement, long[] ids) {
        boolean consecutive = IntStream.range(0, ids.length).allMatch(i -> ids[i] == ids[0] + i);
        return statement
                .with("ids", consecutive ? null : ids)
                .with(Map.of("first", ids[0], "last", ids[ids.length - 1]));
    }

    /** Runs a statement that fails if it meets a node just as that is deleted. */
    Record single(Statement statement) {
        return Contention.retrying(
                store.calls().cancellation(), () -> store.calls().single(statement));
    }

    static Value orNull(Value collected) {
        return MISSING.isTypeOf(collected) ? Values.NULL : collected;
    }

    /** Returns the condition that the node {@code n} has one of the labels. An empty label stands for having none. */
    static String hasAny(Collection<String> labels) {
        return labels.isEmpty()
                ? "false"
                : labels.stream()
                        .map(label -> label.isEmpty() ? "size(labels(n)) = 0" : "n:" + Identifiers.quote(label))
                        .collect(Collectors.joining(" OR ", "(", ")"));
    }
}
