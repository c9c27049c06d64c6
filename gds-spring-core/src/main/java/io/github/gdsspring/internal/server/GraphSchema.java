package io.github.gdsspring.internal.server;

import io.github.gdsspring.projection.GraphSize;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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

    public static GraphSchema of(GraphSize size, Value schema) {
        return new GraphSchema(
                size,
                schema.get("nodes").asMap(properties -> properties.asMap(ValueKind::of)),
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

    /** A relationship type. */
    public record Type(boolean undirected, Set<String> properties) {}

    /** What a node property holds. */
    public enum ValueKind {
        INTEGER,
        FLOAT,
        INTEGER_LIST,
        FLOAT_LIST;

        private static ValueKind of(Value description) {
            String text = description.asString();
            if (text.startsWith("List of Integer")) {
                return INTEGER_LIST;
            }
            if (text.startsWith("Integer")) {
                return INTEGER;
            }
            return text.startsWith("Float (") ? FLOAT : FLOAT_LIST;
        }

        public boolean isList() {
            return this == INTEGER_LIST || this == FLOAT_LIST;
        }
    }
}
