package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.ColumnEntry;
import java.util.List;
import java.util.Map;

/** A column after {@code YIELD}, and the record component that takes it. */
record Column(String name, String component, String javaType, String kind, List<String> roles, String doc) {

    private static final Map<String, String> TYPES = Map.of(
            "node", "StoredNode",
            "nodes", "List<StoredNode>",
            "long", "long",
            "double", "double",
            "boolean", "boolean",
            "longs", "List<Long>",
            "doubles", "List<Double>",
            "vectors", "List<List<Double>>",
            "map", "Map<String, Object>",
            "distribution", "Distribution");

    static Column of(String name, ColumnEntry entry, List<String> roles) {
        String type = Spec.find(TYPES, entry.type(), "column type");
        String kind = switch (entry.type()) {
            case "node" -> "NODE";
            case "nodes" -> "NODES";
            case "long", "double" -> entry.nullable() ? "OTHER" : "NUMBER";
            default -> "OTHER";
        };
        return new Column(
                name,
                entry.as().isEmpty() ? name : entry.as(),
                entry.nullable() ? "@Nullable " + Java.capitalize(type) : type,
                kind,
                roles,
                entry.doc());
    }

    String declaration() {
        return (component.equals(name) ? "" : "@Yield(\"" + name + "\") ") + javaType + " " + component;
    }
}
