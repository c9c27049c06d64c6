package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * What the server says that a projected graph holds.
 *
 * @param labels the properties of each label
 * @param types the relationship types
 */
public record GraphSchema(GraphSize size, Map<String, Map<String, ValueKind>> labels, Map<String, Type> types) {

    /** The name of the label or type in a graph that was projected without any. */
    public static final String UNNAMED = "__ALL__";

    /** Returns the name that a projected label or type has in the graph. */
    public static String nameOf(String projected) {
        return projected.equals(Projection.ALL) ? UNNAMED : projected;
    }

    /** Returns the name by which a procedure's filter selects a label or type of the graph. */
    public static String asFilter(String name) {
        return name.equals(UNNAMED) ? Projection.ALL : name;
    }

    static GraphSize sizeIn(Record row) {
        return new GraphSize(
                row.get("nodeCount").asLong(), row.get("relationshipCount").asLong());
    }

    static GraphSchema of(Record listed) {
        Value schema = listed.get("schemaWithOrientation");
        return new GraphSchema(
                sizeIn(listed),
                schema.get("nodes").asMap(properties -> properties.asMap(GraphSchema::kind)),
                schema.get("relationships")
                        .asMap(type -> new Type(
                                type.get("direction").asString().equals("UNDIRECTED"),
                                type.get("properties").asMap().keySet())));
    }

    /** Returns the kind of a node property, or null if no label has it. */
    public @Nullable ValueKind kindOf(String nodeProperty) {
        return labels.values().stream()
                .map(properties -> properties.get(nodeProperty))
                .filter(Objects::nonNull)
                .findAny()
                .orElse(null);
    }

    /** Returns the node properties of a label; none if the graph lacks the label. */
    public Map<String, ValueKind> propertiesOf(String label) {
        return labels.getOrDefault(label, Map.of());
    }

    /** Returns this schema with each of these properties taken off all but its labels. */
    public GraphSchema withPropertiesOnlyOn(Map<String, List<String>> labelsByProperty) {
        Map<String, Map<String, ValueKind>> narrowed = new HashMap<>();
        labels.forEach((label, properties) -> {
            Map<String, ValueKind> own = new HashMap<>(properties);
            own.keySet()
                    .removeIf(name -> !labelsByProperty
                            .getOrDefault(name, List.of(asFilter(label)))
                            .contains(asFilter(label)));
            narrowed.put(label, own);
        });
        return labelsByProperty.isEmpty() ? this : new GraphSchema(size, narrowed, types);
    }

    public SortedSet<String> nodeProperties() {
        SortedSet<String> names = new TreeSet<>();
        labels.values().forEach(properties -> names.addAll(properties.keySet()));
        return names;
    }

    /** Returns the labels that have a node property, as procedures' filters take them. */
    public List<String> labelsWith(String nodeProperty) {
        return labels.keySet().stream()
                .filter(label -> propertiesOf(label).containsKey(nodeProperty))
                .map(GraphSchema::asFilter)
                .sorted()
                .toList();
    }

    /** Prices the relationships of a copy. The server does not say how many each type has, so they are shared out evenly. */
    public Footprint relationshipFootprint(boolean isNative) {
        long arcs = size.relationshipCount() / Math.max(1, types.size()) + 1;
        return types.values().stream()
                .map(type -> Footprint.ofType(
                        size.nodeCount(), arcs, type.properties().size(), 1, isNative))
                .reduce(new Footprint(0, 0, 0), Footprint::plus);
    }

    private static ValueKind kind(Value description) {
        String text = description.asString();
        if (text.startsWith("List of Integer")) {
            return ValueKind.INTEGER_LIST;
        }
        if (text.startsWith("Integer")) {
            return ValueKind.INTEGER;
        }
        return text.startsWith("Float (") ? ValueKind.FLOAT : ValueKind.FLOAT_LIST;
    }

    /** A relationship type. */
    public record Type(boolean undirected, Set<String> properties) {}
}
