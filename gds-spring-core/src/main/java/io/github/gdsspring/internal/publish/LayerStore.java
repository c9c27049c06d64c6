package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.Existence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;

/**
 * The statements that read and change a layer. They need no GDS, so they run on the application's own server.
 *
 * @param appends whether what is stored is left alone, and so need not be read
 */
record LayerStore(Layer layer, boolean appends) {

    /** collect drops nulls, so a missing property travels as a map, which no property can be. */
    private static final Type MISSING = TypeSystem.getDefault().MAP();

    private static final String NODES = "UNWIND $ids AS id MATCH (n) WHERE id(n) = id ";

    /** Changes nothing. Setting a property to itself would not do: it locks nothing while the name is new to the database. */
    private static final String LOCK = "SET n._gdsSpringLock = true REMOVE n._gdsSpringLock ";

    /**
     * Reads the entries of the nodes that still exist. With {@code lock}, nobody else can change them until the
     * transaction ends, so that two writers cannot both add what neither sees.
     */
    Map<Long, List<Entry>> read(List<Long> ids, boolean lock, Function<Statement, List<Record>> runner) {
        Map<Long, List<Entry>> stored = new LinkedHashMap<>();
        if (appends) {
            ids.forEach(id -> stored.put(id, List.of()));
            return stored;
        }
        String entries = layer.isRelationships() ? relationshipEntries(lock) : nodeEntries();
        String text = NODES + (lock ? LOCK : "") + """
                WITH collect(id) AS found, collect(n) AS nodes
                CALL (nodes) { UNWIND nodes AS n %s }
                RETURN found, columns, otherKeys""".formatted(entries);
        Record answer = runner.apply(Statement.of(text).with("ids", ids)).get(0);
        if (!answer.get("otherKeys").isNull()) {
            throw BusinessData.otherProperties(layer, answer.get("otherKeys").asList(Value::asString));
        }
        answer.get("found").values().forEach(id -> stored.put(id.asLong(), new ArrayList<>()));
        Value columns = answer.get("columns");
        for (int row = 0; row < columns.get(0).size(); row++) {
            Entry entry = entry(columns, row);
            if (layer.isRelationships() || !entry.isEmpty()) {
                Objects.requireNonNull(stored.get(columns.get(0).get(row).asLong()))
                        .add(entry);
            }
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
            List<Entry> nodes = new ArrayList<>();
            for (Difference node : differences) {
                Stream.concat(node.created().stream(), node.changed().stream())
                        .forEach(entry -> nodes.add(new Entry(node.source(), Entry.NONE, entry.values)));
                node.removed()
                        .forEach(entry ->
                                nodes.add(new Entry(node.source(), Entry.NONE, new Object[entry.values.length])));
            }
            run(transaction, "MATCH (n) WHERE id(n) = $ids[i]" + assignments("n"), nodes);
            return 0;
        }
        List<Entry> removed = new ArrayList<>();
        List<Entry> changed = new ArrayList<>();
        List<Entry> created = new ArrayList<>();
        for (Difference node : differences) {
            removed.addAll(node.removed());
            changed.addAll(node.changed());
            node.created().forEach(entry -> created.add(new Entry(node.source(), entry.target, entry.values)));
        }
        run(transaction, "MATCH ()-[r]->() WHERE id(r) = $ids[i] DELETE r", removed);
        run(transaction, "MATCH ()-[r]->() WHERE id(r) = $ids[i]" + assignments("r"), changed);
        String create = "MATCH (n) WHERE id(n) = $ids[i] MATCH (m) WHERE id(m) = $targets[i] CREATE (n)-[:%s {%s}]->(m)"
                .formatted(Identifiers.quote(layer.name()), properties());
        return created.size() - run(transaction, create, created);
    }

    private Entry entry(Value columns, int row) {
        @Nullable Object[] values = new Object[layer.properties().size()];
        for (int i = 0; i < values.length; i++) {
            Value value = columns.get(3 + i).get(row);
            values[i] = value.type().equals(MISSING) ? null : Entry.compact(value);
            if (values[i] == null && layer.isRelationships()) {
                throw BusinessData.otherProperties(layer, List.of("of other names"));
            }
        }
        return new Entry(idAt(columns.get(1), row), idAt(columns.get(2), row), values);
    }

    private static long idAt(Value column, int row) {
        return column.isNull() ? Entry.NONE : column.get(row).asLong();
    }

    /** Entries travel by column, which costs both sides less than a list for each. */
    private long run(Call transaction, String forEachEntry, List<Entry> entries) {
        if (entries.isEmpty()) {
            return 0;
        }
        Statement statement = Statement.of("UNWIND range(0, size($ids) - 1) AS i " + forEachEntry + " RETURN count(*)")
                .with("ids", entries.stream().mapToLong(entry -> entry.id).toArray())
                .with(
                        "targets",
                        layer.isRelationships()
                                ? entries.stream()
                                        .mapToLong(entry -> entry.target)
                                        .toArray()
                                : null)
                .with(
                        "values",
                        IntStream.range(0, layer.properties().size())
                                .mapToObj(index -> entries.stream()
                                        .map(entry -> entry.values[index])
                                        .toList())
                                .toList());
        return transaction.inTransaction(statement).get(0).get(0).asLong();
    }

    private String relationshipEntries(boolean withIds) {
        return """
                MATCH (n)-[r:%1$s]->(m)
                WITH n, r, m, keys(r) AS names%2$s WHERE (size(names) = %3$d%4$s) OR %5$s
                RETURN [collect(id(n)), %6$s, collect(id(m))%7$s] AS columns, min(CASE WHEN size(names) <> %3$d THEN names END) AS otherKeys""".formatted(
                        Identifiers.quote(layer.name()),
                        eachProperty(", r.%s AS v%d"),
                        layer.properties().size(),
                        eachProperty(" AND v%2$d IS NOT NULL"),
                        Existence.ofRelationship("r"),
                        withIds ? "collect(id(r))" : "null",
                        eachProperty(", collect(coalesce(v%2$d, {}))"));
    }

    /** A plain null would be a grouping key, and leave no row once all the nodes are deleted. */
    private String nodeEntries() {
        return "RETURN [collect(id(n)), null, null%s] AS columns, min(null) AS otherKeys"
                .formatted(eachProperty(", collect(coalesce(n.%s, {}))"));
    }

    /** Fills in the name and the index of each property. */
    private String eachProperty(String template) {
        return IntStream.range(0, layer.properties().size())
                .mapToObj(index ->
                        template.formatted(Identifiers.quote(layer.properties().get(index)), index))
                .collect(Collectors.joining());
    }

    private String properties() {
        return IntStream.range(0, layer.properties().size())
                .mapToObj(index -> "%s: $values[%d][i]"
                        .formatted(Identifiers.quote(layer.properties().get(index)), index))
                .collect(Collectors.joining(", "));
    }

    private String assignments(String element) {
        return eachProperty(" SET " + element + ".%s = $values[%d][i]");
    }
}
