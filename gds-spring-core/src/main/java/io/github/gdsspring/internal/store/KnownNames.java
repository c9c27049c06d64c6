package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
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
 * @param stored the size of the whole database
 */
public record KnownNames(
        List<NodeSelection> nodes,
        List<RelationshipSelection> relationships,
        boolean lacksProperty,
        boolean skipsOwnNodes,
        GraphSize stored) {

    private static final int FEW_TYPES = 4;
    private static final int FEW_VALUES = 64;

    /** With this many for each type, a subquery saves more time in running than it takes to plan. */
    private static final long RELATIONSHIPS_PER_SUBQUERY = 20_000;

    static KnownNames of(StoreProjection projection, DatabaseNames names) {
        names.probe(
                NameKind.LABEL,
                projection.nodeSelections().stream().map(NodeSelection::label).toList());
        names.probe(
                NameKind.TYPE,
                projection.relationshipSelections().stream()
                        .map(RelationshipSelection::type)
                        .toList());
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
                .filter(filter -> !filter.isOptional())
                .forEach(filter -> names.require(NameKind.PROPERTY, filter.property(), fixFor(filter)));
        long unknownProperties = Stream.concat(
                        nodes.stream().flatMap(selection -> selection.properties().stream()),
                        relationships.stream().flatMap(selection -> selection.properties().stream()))
                .filter(property -> !isKnown(names, NameKind.PROPERTY, property.storedName(), property.isOptional()))
                .count();
        boolean skipsOwnNodes =
                nodes.stream().anyMatch(selection -> selection.label().equals(Projection.ALL))
                        && Conditions.OWN_LABELS.stream().anyMatch(names::hasNodesWith);
        return new KnownNames(nodes, relationships, unknownProperties > 0, skipsOwnNodes, names.size());
    }

    /** Returns a MATCH of the projected nodes, whose WHERE may be continued with AND. */
    public String matchNodes(String node, Parameters parameters) {
        return "MATCH (%s%s) WHERE %s"
                .formatted(
                        node,
                        Conditions.areFew(nodes) ? "" : anyLabel(nodes),
                        Conditions.member(node, nodes, parameters));
    }

    /** Returns what narrows a pattern to these types, if that pays. The statement must still test the type. */
    public String anyType(List<RelationshipSelection> selections) {
        return SelectionTable.anyOf(
                selections.stream().map(RelationshipSelection::type).toList(), stored.relationshipCount());
    }

    /** The same for labels. */
    String anyLabel(List<NodeSelection> selections) {
        return SelectionTable.anyOf(
                selections.stream().map(NodeSelection::label).toList(), stored.nodeCount());
    }

    /** Tells whether a statement may spell out each label with each of its properties. */
    public boolean hasFewLabels() {
        return Conditions.areFew(nodes)
                && nodes.stream().mapToInt(label -> label.properties().size()).sum() <= FEW_VALUES;
    }

    /** Tells whether a statement may have a subquery for each type. */
    public boolean hasFewTypes() {
        long affordable = Math.min(SelectionTable.FEW, stored.relationshipCount() / RELATIONSHIPS_PER_SUBQUERY);
        return relationships.size() <= Math.max(FEW_TYPES, affordable)
                && weights().size() <= FEW_VALUES;
    }

    public boolean hasFilters() {
        return nodes.stream().anyMatch(label -> !label.filters().isEmpty())
                || relationships.stream().anyMatch(type -> !type.filters().isEmpty());
    }

    /** Returns the relationship properties that have stored values, which a count has not. */
    public List<Weight> weights() {
        return relationships.stream()
                .flatMap(selection -> weightsOf(selection).stream())
                .toList();
    }

    static List<Weight> weightsOf(RelationshipSelection selection) {
        return selection.properties().stream()
                .filter(property -> property.aggregation() != Aggregation.COUNT)
                .map(property -> new Weight(selection, property))
                .toList();
    }

    private static String fixFor(Filter filter) {
        return "If it may not exist yet, add optional() to the Filter, which until then %s."
                .formatted(filter.operator() == Filter.Operator.NOT_EQUAL_TO ? "keeps everything" : "matches nothing");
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
