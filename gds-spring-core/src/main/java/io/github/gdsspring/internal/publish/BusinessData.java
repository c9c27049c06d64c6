package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.store.DatabaseNames;
import io.github.gdsspring.internal.store.Store;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Refuses to overwrite what looks like the application's own data. */
final class BusinessData {

    private static final String FIX = "Nothing was written. Store the result under a name of its own.";

    private BusinessData() {}

    /**
     * Checks a layer by its name.
     *
     * @param seeds the properties that may be both read and written
     * @param withinGraph whether only the graph's own nodes can be touched
     */
    static void requireDerived(LoadedGraph graph, Store writer, Layer layer, Collection<?> seeds, boolean withinGraph) {
        GraphFacts.Reads reads = graph.facts().reads();
        String type = layer.type();
        if (type != null && reads.readsType(type)) {
            throw new PublishRefusedException(
                    "The projection reads the relationships '%s', so replacing them would destroy its input. %s"
                            .formatted(type, FIX));
        }
        for (String property : layer.properties()) {
            if (type == null && reads.nodeProperties().contains(property) && !seeds.contains(property)) {
                throw new PublishRefusedException(
                        "The projection reads the property '%s', so storing it would destroy its input. %s"
                                .formatted(property, FIX));
            }
        }
        Statement constraints = Statement.of("""
                        SHOW CONSTRAINTS YIELD name, entityType, labelsOrTypes, properties
                        WHERE CASE WHEN $type IS NULL THEN entityType = 'NODE' AND any(key IN properties WHERE key IN $properties)
                              ELSE entityType = 'RELATIONSHIP' AND $type IN labelsOrTypes END
                        RETURN name, labelsOrTypes[0]""").with("type", type).with("properties", layer.properties());
        for (Record constraint : writer.calls().list(constraints)) {
            if (type != null
                    || !withinGraph
                    || anyNode(graph, "n:" + Identifiers.quote(constraint.get(1).asString()))) {
                throw new PublishRefusedException("'%s' is under the constraint %s, so it looks like business data. %s"
                        .formatted(layer.name(), constraint.get(0).asString(), FIX));
            }
        }
    }

    /** Checks node properties that GDS itself is about to overwrite, whatever they hold. */
    static void requireOverwritable(LoadedGraph graph, OpenGraph open, List<String> properties, Collection<?> seeds) {
        requireDerived(graph, open.writer(), new Layer(null, properties, Set.of()), seeds, true);
        DatabaseNames names = open.store().names();
        for (String property : properties) {
            String stored = "n." + Identifiers.quote(property);
            if (names.has(NameKind.PROPERTY, property)
                    && anyNode(graph, "NOT %s IS :: INTEGER | FLOAT | LIST<INTEGER | FLOAT>".formatted(stored))) {
                throw notNumbers(property);
            }
        }
    }

    /** A key that was carried along in a record would be stored like a result, and cleared on every other node. */
    static void requireNoKey(LoadedGraph graph, ComputedRows computed) {
        Layer layer = computed.layer();
        if (layer.isRelationships() || computed.rows().isEmpty()) {
            return;
        }
        Object first = computed.rows().get(0);
        @Nullable Object[] values = computed.valuesOf(first);
        for (int i = 0; i < values.length; i++) {
            String property = layer.properties().get(i);
            boolean namesNode = computed.nodesOf(first).get(0) instanceof NodeRef.ByProperty node
                    && node.key().equals(property);
            if (namesNode || graph.keysRead().contains(property)) {
                throw new PublishRefusedException(
                        "The job reads '%s' from the nodes, so it looks like business data, which storing would overwrite or clear. Nothing was written. Leave it out of the record that you store."
                                .formatted(property));
            }
        }
    }

    /** Relationships to another kind of node, such as likes of products beside similar customers, are not an old result. */
    static void requireSameEnds(Layer layer, Set<Long> oldEnds, Set<Long> newEnds, Calls calls) {
        if (oldEnds.isEmpty() || newEnds.isEmpty()) {
            return;
        }
        Set<String> expected = labelsOf(newEnds, calls).flatMap(List::stream).collect(Collectors.toSet());
        labelsOf(oldEnds, calls)
                .filter(labels -> !labels.isEmpty() && Collections.disjoint(labels, expected))
                .findAny()
                .ifPresent(labels -> {
                    throw new PublishRefusedException(
                            "Some '%s' relationships lead to %s nodes, and the result only to %s, so they look like business data. %s"
                                    .formatted(layer.name(), labels, expected, FIX));
                });
    }

    static PublishRefusedException otherProperties(Layer layer, List<String> found) {
        return new PublishRefusedException(
                "Some '%s' relationships have the properties %s, not %s, so they look like business data. %s"
                        .formatted(layer.name(), found, layer.properties(), FIX));
    }

    /** A score never takes the place of a name or a date. */
    static void requireSameKind(Layer layer, Entry stored, Entry sample) {
        for (int i = 0; i < stored.values.length; i++) {
            Object old = stored.values[i];
            Object fresh = sample.values[i];
            if (old != null && fresh != null && isNumeric(fresh) && !isNumeric(old)) {
                throw notNumbers(layer.properties().get(i));
            }
        }
    }

    private static PublishRefusedException notNumbers(String property) {
        return new PublishRefusedException(
                "The property '%s' holds values that are not numbers, so it looks like business data. %s"
                        .formatted(property, FIX));
    }

    private static boolean anyNode(LoadedGraph graph, String condition) {
        return graph.size().nodeCount() > 0 && graph.queries().anyStoredNode(condition);
    }

    private static Stream<List<String>> labelsOf(Set<Long> nodes, Calls calls) {
        Statement statement = Statement.of("UNWIND $ids AS id MATCH (n) WHERE id(n) = id RETURN DISTINCT labels(n)");
        return LayerScan.inParts(nodes).stream()
                .flatMap(part -> calls.list(statement.with("ids", part)).stream())
                .map(row -> row.get(0).asList(Value::asString));
    }

    private static boolean isNumeric(Object value) {
        return value instanceof Number
                || value instanceof double[]
                || (value instanceof List<?> list && list.stream().allMatch(Number.class::isInstance));
    }
}
