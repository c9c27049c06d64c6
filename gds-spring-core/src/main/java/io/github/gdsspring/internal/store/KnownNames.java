package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The part of a projection that can match anything. Names are checked here and not left to GDS, since the LTS line
 * leaks a memory reservation on each projection that fails on one.
 *
 * @param nodes the labels that the database has seen
 * @param relationships the types that it has seen
 * @param lacksProperty whether an optional property is unknown, which a native projection cannot take
 * @param skipsOwnNodes whether all labels are asked for, and there are locks or records to leave out
 */
public record KnownNames(
        List<NodeSelection> nodes,
        List<RelationshipSelection> relationships,
        boolean lacksProperty,
        boolean skipsOwnNodes) {

    static KnownNames of(StoreProjection projection, DatabaseNames names) {
        List<NodeSelection> nodes = projection.nodeSelections().stream()
                .filter(selection -> isKnown(names, NameKind.LABEL, selection.label(), selection.isOptional()))
                .toList();
        List<RelationshipSelection> relationships = projection.relationshipSelections().stream()
                .filter(selection -> isKnown(
                        names,
                        NameKind.TYPE,
                        selection.type(),
                        selection.flags().contains(RelationshipSelection.Flag.OPTIONAL)))
                .toList();
        Stream.concat(
                        nodes.stream().flatMap(selection -> selection.filters().stream()),
                        relationships.stream().flatMap(selection -> selection.filters().stream()))
                .forEach(filter ->
                        names.require(NameKind.PROPERTY, filter.property(), "A filter on it would match nothing."));
        long unknownProperties = Stream.concat(
                        nodes.stream().flatMap(selection -> selection.properties().stream()),
                        relationships.stream().flatMap(selection -> selection.properties().stream()))
                .filter(property -> !isKnown(names, NameKind.PROPERTY, property.storedName(), property.isOptional()))
                .count();
        boolean skipsOwnNodes =
                nodes.stream().anyMatch(selection -> selection.label().equals(Projection.ALL))
                        && Conditions.OWN_LABELS.stream().anyMatch(names::hasNodesWith);
        return new KnownNames(nodes, relationships, unknownProperties > 0, skipsOwnNodes);
    }

    public boolean hasFilters() {
        return nodes.stream().anyMatch(label -> !label.filters().isEmpty())
                || relationships.stream().anyMatch(type -> !type.filters().isEmpty());
    }

    /** Returns the relationship properties that have stored values, which a count has not. */
    public List<Weight> weights() {
        return relationships.stream()
                .flatMap(selection -> selection.properties().stream()
                        .filter(property -> property.aggregation() != Aggregation.COUNT)
                        .map(property -> new Weight(selection, property)))
                .toList();
    }

    private static boolean isKnown(DatabaseNames names, NameKind kind, String name, boolean optional) {
        if (name.equals(Projection.ALL) || names.has(kind, name)) {
            return true;
        }
        if (optional) {
            return false;
        }
        throw names.unknown(
                kind,
                name,
                kind == NameKind.PROPERTY
                        ? "If it may not exist yet, load it with property(Property.named(\"%s\").optional())."
                                .formatted(name)
                        : "If it may not exist yet, mark it optional().");
    }

    /** One property of one relationship type. */
    public record Weight(RelationshipSelection selection, Property property) {}
}
