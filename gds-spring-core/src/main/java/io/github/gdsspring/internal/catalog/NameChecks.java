package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.projection.Projection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares names with a graph's schema. A name that was projected but matched nothing is accepted, as empty. */
public record NameChecks(LoadedGraph graph, GraphSchema schema) {

    private static final String FIX = "Project or mutate it.";

    /** Reads the schema anew, since the user's own queries may have changed it. */
    public static NameChecks of(LoadedGraph graph) {
        graph.engineGraph().cancellation().check();
        return new NameChecks(graph, graph.refresh());
    }

    /** Returns the labels on the server that have all these properties, as GDS takes them. */
    public List<String> labelsWith(List<String> properties) {
        requireNodeProperties(properties);
        List<String> labels = schema.labels().keySet().stream()
                .filter(label -> schema.propertiesOf(label).keySet().containsAll(properties))
                .map(GraphSchema::asFilter)
                .toList();
        if (labels.isEmpty() && properties.stream().allMatch(property -> schema.kindOf(property) != null)) {
            throw new InvalidOptionException(
                    "No label of the graph has all of the properties %s. Ask for them separately."
                            .formatted(properties));
        }
        return labels;
    }

    /** Throws if the type or one of its properties is unknown, and tells whether the server has the type. */
    public boolean hasType(String type, List<String> properties) {
        Subgraph.of(graph, Map.of(Subgraph.TYPES, type));
        if (type.equals(Projection.ALL)) {
            throw Spelling.unknown(
                    "'*' is not one relationship type.", type, schema.types().keySet(), "Name one.");
        }
        GraphSchema.Type loaded = schema.types().get(type);
        if (loaded != null) {
            properties.forEach(
                    property -> require("The relationships '" + type + "'", property, loaded.properties(), FIX));
        }
        return loaded != null;
    }

    void requireNodeProperties(List<String> properties) {
        requireNodeProperties(properties, FIX);
    }

    void requireNodeProperties(List<String> properties, String fix) {
        if (properties.isEmpty() || Set.copyOf(properties).size() < properties.size()) {
            throw new InvalidOptionException(
                    "Name at least one property, and each only once, but got " + properties + ".");
        }
        // On an empty graph, mutate leaves no trace of its property.
        if (schema.size().nodeCount() > 0) {
            Set<String> known = new HashSet<>();
            graph.facts().knownLabels(schema).values().forEach(known::addAll);
            properties.forEach(property -> require("The nodes", property, known, fix));
        }
    }

    void requireRelationshipProperty(String property, String fix) {
        Set<String> known = new HashSet<>();
        schema.types().values().forEach(type -> known.addAll(type.properties()));
        graph.facts()
                .types()
                .values()
                .forEach(type -> known.addAll(type.properties().keySet()));
        require("The relationships", property, known, fix);
    }

    private void require(String owner, String property, Set<String> known, String fix) {
        if (!known.contains(property)) {
            throw Spelling.unknown(
                    "%s of the graph '%s' have no property '%s'.".formatted(owner, graph.prefix(), property),
                    property,
                    known,
                    fix);
        }
    }
}
