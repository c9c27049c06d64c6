package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.lang.CheckReturnValue;

/**
 * A projection of stored labels and relationship types. It is loaded natively where it can be, and by Cypher where it
 * has filters or values that need converting. Isolated nodes are kept either way.
 *
 * @param nodeSelections the labels
 * @param relationshipSelections the relationship types
 * @param readConcurrency the threads that load it
 */
@CheckReturnValue
public record StoreProjection(
        List<NodeSelection> nodeSelections, List<RelationshipSelection> relationshipSelections, int readConcurrency)
        implements Projection {

    static final StoreProjection EMPTY = new StoreProjection(List.of(), List.of(), 1);

    public StoreProjection {
        ProjectionLimits.require(nodeSelections, relationshipSelections);
        nodeSelections = Lists.distinctlyNamed(nodeSelections, NodeSelection::name, "label");
        relationshipSelections =
                Lists.distinctlyNamed(relationshipSelections, RelationshipSelection::name, "relationship type");
        relationshipSelections.forEach(StoreProjection::requireAllOrNoneMerged);
        if (readConcurrency < 1) {
            throw new InvalidOptionException("readConcurrency is " + readConcurrency + ", but must be at least 1.");
        }
    }

    /** Adds the nodes that have any of these labels. */
    public StoreProjection nodes(String... labels) {
        if (labels.length == 0) {
            throw new InvalidOptionException("The list of labels is empty. Name one, or use Projection.ALL.");
        }
        StoreProjection result = this;
        for (String label : labels) {
            result = result.nodes(label, UnaryOperator.identity());
        }
        return result;
    }

    /** Adds the nodes of a label, with properties or filters. */
    public StoreProjection nodes(String label, UnaryOperator<NodeSelection> customizer) {
        NodeSelection added = customizer.apply(NodeSelection.of(label));
        return new StoreProjection(Lists.plus(nodeSelections, added), relationshipSelections, readConcurrency);
    }

    /** Applies the same properties or filters to all the labels added so far, as for a tenant. */
    public StoreProjection eachLabel(UnaryOperator<NodeSelection> customizer) {
        return new StoreProjection(
                nodeSelections.stream().map(customizer).toList(), relationshipSelections, readConcurrency);
    }

    /** Adds the relationships of these types, as they are stored and without properties. */
    public StoreProjection relationships(String... types) {
        if (types.length == 0) {
            throw new InvalidOptionException(
                    "The list of relationship types is empty. Name one, or use Projection.ALL.");
        }
        StoreProjection result = this;
        for (String type : types) {
            result = result.relationships(type, UnaryOperator.identity());
        }
        return result;
    }

    /** Adds the relationships of a type, with an orientation, properties or filters. */
    public StoreProjection relationships(String type, UnaryOperator<RelationshipSelection> customizer) {
        RelationshipSelection added = customizer.apply(RelationshipSelection.of(type));
        return new StoreProjection(nodeSelections, Lists.plus(relationshipSelections, added), readConcurrency);
    }

    /**
     * Loads with several threads. That is faster and takes more memory, and since the threads number the nodes in a
     * different order each time, {@code reproducible()} algorithms no longer repeat their results. The default is 1.
     */
    public StoreProjection readConcurrency(int threads) {
        return new StoreProjection(nodeSelections, relationshipSelections, threads);
    }

    private static void requireAllOrNoneMerged(RelationshipSelection selection) {
        if (!selection.mergesParallel() || selection.flags().contains(RelationshipSelection.Flag.DISTINCT)) {
            return;
        }
        for (Property property : selection.properties()) {
            if (property.aggregation() == Aggregation.NONE) {
                throw new InvalidOptionException(
                        "Parallel '%s' relationships are merged, but '%s' does not say how. Use sum, min or max for it, or add distinct() to keep any one value."
                                .formatted(selection.name(), property.name()));
            }
        }
    }
}
