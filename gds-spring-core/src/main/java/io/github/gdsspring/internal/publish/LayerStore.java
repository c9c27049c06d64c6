package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The statements that read and change a layer. They need no GDS, so they run on the application's own server. */
record LayerStore(Layer layer) {

    private static final String NODES = "UNWIND $ids AS id MATCH (n) WHERE id(n) = id ";

    /**
     * Reads the entries of the nodes that still exist. With {@code lock}, nobody else can change them until the
     * transaction ends, so that two writers cannot both add what neither sees.
     */
    Map<Long, List<Entry>> read(List<Long> ids, boolean lock, Function<Statement, List<Record>> runner) {
        // Setting a property to itself takes the node's lock and changes nothing.
        String any = Identifiers.quote(
                layer.properties().isEmpty() ? layer.name() : layer.properties().get(0));
        String locking = lock ? "SET n.%1$s = n.%1$s WITH id, n ".formatted(any) : "";
        String entries = layer.isRelationships()
                ? "[(n)-[r:%s]->(m) | [id(r), id(m), CASE WHEN size(keys(r)) <> %d THEN keys(r) END%s]]"
                        .formatted(
                                Identifiers.quote(layer.name()),
                                layer.properties().size(),
                                values("r"))
                : "[[-1, -1, null%s]]".formatted(values("n"));
        Statement statement = Statement.of(NODES + locking + "RETURN collect([id, " + entries + "])")
                .with("ids", ids);
        Map<Long, List<Entry>> stored = new LinkedHashMap<>();
        for (Value node : runner.apply(statement).get(0).get(0).values()) {
            List<Entry> found = new ArrayList<>(node.get(1).size());
            for (Value each : node.get(1).values()) {
                Entry entry = entry(each);
                if (layer.isRelationships() || !entry.isEmpty()) {
                    found.add(entry);
                }
            }
            stored.put(node.get(0).asLong(), found);
        }
        return stored;
    }

    /** Tells whether any of the nodes starts a relationship of the layer's type. */
    boolean anyStartsAt(List<Long> ids, Calls calls) {
        String text =
                NODES + "AND EXISTS { (n)-[:%s]->() } RETURN 1 LIMIT 1".formatted(Identifiers.quote(layer.name()));
        return !calls.list(Statement.of(text).with("ids", ids)).isEmpty();
    }

    /** Applies the differences, and returns how many new relationships were left out because their end is gone. */
    long write(List<Difference> differences, Call transaction) {
        if (!layer.isRelationships()) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (Difference node : differences) {
                Stream.concat(node.created().stream(), node.changed().stream())
                        .forEach(entry -> rows.add(row(node.source(), entry)));
                node.removed()
                        .forEach(entry -> rows.add(row(
                                node.source(), new Entry(entry.id, entry.target, new Object[entry.values.length]))));
            }
            run(transaction, "MATCH (n) WHERE id(n) = row[0]" + assignments("n"), rows);
            return 0;
        }
        run(
                transaction,
                "MATCH ()-[r]->() WHERE id(r) = row[0] DELETE r",
                rows(differences, Difference::removed, false));
        run(
                transaction,
                "MATCH ()-[r]->() WHERE id(r) = row[0]" + assignments("r"),
                rows(differences, Difference::changed, false));
        List<List<@Nullable Object>> created = rows(differences, Difference::created, true);
        String create = "MATCH (n) WHERE id(n) = row[0] MATCH (m) WHERE id(m) = row[1] CREATE (n)-[r:%s]->(m)%s"
                .formatted(Identifiers.quote(layer.name()), assignments("r"));
        return created.size() - run(transaction, create, created);
    }

    private Entry entry(Value stored) {
        @Nullable Object[] values = new Object[layer.properties().size()];
        Arrays.setAll(values, index -> Entry.compact(stored.get(3 + index)));
        if (layer.isRelationships()
                && (!stored.get(2).isNull() || Arrays.asList(values).contains(null))) {
            throw BusinessData.otherProperties(layer, stored.get(2).asList(Value::asString, List.of("of other names")));
        }
        return new Entry(stored.get(0).asLong(), stored.get(1).asLong(), values);
    }

    private static long run(Call transaction, String forEachRow, List<List<@Nullable Object>> rows) {
        if (rows.isEmpty()) {
            return 0;
        }
        Statement statement = Statement.of("UNWIND $rows AS row " + forEachRow + " RETURN count(*)")
                .with("rows", rows);
        return transaction.inTransaction(statement).get(0).get(0).asLong();
    }

    private static List<List<@Nullable Object>> rows(
            List<Difference> differences, Function<Difference, List<Entry>> part, boolean bySource) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        differences.forEach(node ->
                part.apply(node).forEach(entry -> rows.add(row(bySource ? node.source() : entry.id, entry))));
        return rows;
    }

    private static List<@Nullable Object> row(long id, Entry entry) {
        List<@Nullable Object> row = new ArrayList<>(List.of(id, entry.target));
        row.addAll(Arrays.asList(entry.values));
        return row;
    }

    private String values(String element) {
        return layer.properties().stream()
                .map(name -> ", " + element + "." + Identifiers.quote(name))
                .collect(Collectors.joining());
    }

    private String assignments(String element) {
        return IntStream.range(0, layer.properties().size())
                .mapToObj(index -> " SET %s.%s = row[%d]"
                        .formatted(element, Identifiers.quote(layer.properties().get(index)), 2 + index))
                .collect(Collectors.joining());
    }
}
