package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a graph's contents came from, as far as storing results needs to know.
 *
 * @param labels the stored label behind each of the graph's, where there is one
 * @param properties the stored property behind each of the graph's node properties
 * @param inputProperties the stored node properties that the projection loads or filters by
 * @param inputTypes the stored types that it loads
 * @param narrowedBy null if it has all nodes of its labels, and otherwise what may have left some out
 * @param description differs between graphs that select different nodes
 */
public record GraphOrigin(
        Map<String, String> labels,
        Map<String, String> properties,
        Set<String> inputProperties,
        Set<String> inputTypes,
        @Nullable String narrowedBy,
        String description) {

    static final GraphOrigin UNSTORED = new GraphOrigin(Map.of(), Map.of(), Set.of(), Set.of(), null, "");

    public static GraphOrigin of(StoreProjection projection) {
        Map<String, String> labels = new HashMap<>();
        Map<String, String> properties = new HashMap<>();
        Set<String> input = new HashSet<>();
        for (NodeSelection selection : projection.nodeSelections()) {
            labels.put(GraphSchema.nameOf(selection.name()), selection.label());
            for (Property property : selection.properties()) {
                properties.put(property.name(), property.storedName());
                input.add(property.storedName());
            }
            selection.filters().forEach(filter -> input.add(filter.property()));
        }
        boolean filtered = projection.nodeSelections().stream()
                .anyMatch(selection -> !selection.filters().isEmpty());
        return new GraphOrigin(
                labels,
                properties,
                input,
                projection.relationshipSelections().stream()
                        .map(RelationshipSelection::type)
                        .collect(Collectors.toSet()),
                filtered ? "a node filter" : null,
                projection.nodeSelections().stream()
                        .map(selection -> selection.label() + selection.filters())
                        .toList()
                        .toString());
    }

    /** What a query reads is not known. The records of stored results are what protects its input. */
    public static GraphOrigin ofQuery(String query, Map<String, ? extends @Nullable Object> parameters) {
        return new GraphOrigin(Map.of(), Map.of(), Set.of(), Set.of(), "a query", query + new TreeMap<>(parameters));
    }

    /** Returns the origin of a graph that one more step makes from this one. */
    public GraphOrigin derivedBy(Object step) {
        return new GraphOrigin(labels, properties, inputProperties, inputTypes, "deriving", description + step);
    }

    public boolean readsType(String type) {
        return inputTypes.contains(type) || inputTypes.contains(Projection.ALL);
    }
}
