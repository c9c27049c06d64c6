package io.github.gdsspring.link;

import io.github.gdsspring.algorithm.Preview;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * A measure of how close two stored nodes are, for {@code GdsGraphs.scoreLinks}. On the LTS line these are alpha.
 *
 * <pre>{@code
 * graphs.scoreLinks(LinkMeasure.adamicAdar().relationshipType("KNOWS"), pairs);
 * }</pre>
 */
@Preview(Preview.Tier.ALPHA)
public sealed interface LinkMeasure {

    /** Sums one over the logarithm of the degree of each common neighbour. */
    static ByNeighbors adamicAdar() {
        return of("adamicAdar");
    }

    /** Counts the neighbours that both nodes have. */
    static ByNeighbors commonNeighbors() {
        return of("commonNeighbors");
    }

    /** Multiplies the degrees of the two nodes. */
    static ByNeighbors preferentialAttachment() {
        return of("preferentialAttachment");
    }

    /** Sums one over the degree of each common neighbour. */
    static ByNeighbors resourceAllocation() {
        return of("resourceAllocation");
    }

    /** Counts the neighbours that either node has. */
    static ByNeighbors totalNeighbors() {
        return of("totalNeighbors");
    }

    /** Gives 1 if both nodes have the same value of a stored property, and otherwise 0. */
    static LinkMeasure sameCommunity(String communityProperty) {
        return new ByCommunity(communityProperty);
    }

    /** Returns the last part of the name of GDS's function. */
    String function();

    private static ByNeighbors of(String function) {
        return new ByNeighbors(function, null, Direction.BOTH);
    }

    /**
     * A measure that follows relationships.
     *
     * @param function the last part of the name of GDS's function
     * @param type the one type that is followed, or null for all
     * @param direction the way in which relationships are followed, and degrees counted
     */
    @CheckReturnValue
    record ByNeighbors(String function, @Nullable String type, Direction direction) implements LinkMeasure {

        /** Follows one type, instead of all. */
        public ByNeighbors relationshipType(String name) {
            Assert.hasText(name, "A relationship type must not be empty");
            return new ByNeighbors(function, name, direction);
        }

        /** Follows relationships one way, instead of both. */
        public ByNeighbors direction(Direction way) {
            return new ByNeighbors(function, type, way);
        }
    }

    /** The measure that compares a stored property. */
    record ByCommunity(String property) implements LinkMeasure {

        public ByCommunity {
            Assert.hasText(property, "The community property must not be empty");
        }

        @Override
        public String function() {
            return "sameCommunity";
        }
    }

    /** The way in which relationships are followed from a node. */
    enum Direction {
        OUTGOING,
        INCOMING,
        BOTH
    }
}
