package io.github.gdsspring.catalog;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.option.Reproducibility;
import io.github.gdsspring.projection.Aggregation;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * Says what random graph to generate. Its relationships have the type {@code REL}.
 *
 * @param nodeCount the number of nodes
 * @param averageDegree the mean number of relationships that start at a node
 * @param distribution how they are spread
 * @param isUndirected whether algorithms follow them both ways
 * @param allowsSelfLoops whether one may end where it starts
 * @param aggregation how those between the same two nodes are merged
 * @param randomSeed the seed of the random choices, if there is one
 * @param weight their property, if they have one
 */
@CheckReturnValue
public record RandomGraph(
        long nodeCount,
        long averageDegree,
        DegreeDistribution distribution,
        boolean isUndirected,
        boolean allowsSelfLoops,
        Aggregation aggregation,
        @Nullable Long randomSeed,
        @Nullable Weight weight) {

    /** With fewer, GDS can search forever for a relationship's other end, and cannot be stopped. */
    private static final long FEWEST_NODES = 4;

    public RandomGraph {
        if (nodeCount < FEWEST_NODES || averageDegree < 1) {
            throw new InvalidOptionException(
                    "A random graph needs at least %d nodes and an average degree of at least 1, but got %d and %d."
                            .formatted(FEWEST_NODES, nodeCount, averageDegree));
        }
    }

    /** Starts with a directed graph in which each node starts this many relationships. */
    public static RandomGraph of(long nodeCount, long averageDegree) {
        return new RandomGraph(
                nodeCount, averageDegree, DegreeDistribution.UNIFORM, false, false, Aggregation.NONE, null, null);
    }

    /** Sets how the relationships are spread. */
    public RandomGraph distribution(DegreeDistribution how) {
        return new RandomGraph(
                nodeCount, averageDegree, how, isUndirected, allowsSelfLoops, aggregation, randomSeed, weight);
    }

    /** Lets algorithms follow the relationships both ways. */
    public RandomGraph undirected() {
        return new RandomGraph(
                nodeCount, averageDegree, distribution, true, allowsSelfLoops, aggregation, randomSeed, weight);
    }

    /** Lets a relationship end where it starts. */
    public RandomGraph allowSelfLoops() {
        return new RandomGraph(
                nodeCount, averageDegree, distribution, isUndirected, true, aggregation, randomSeed, weight);
    }

    /** Merges the relationships between the same two nodes. */
    public RandomGraph aggregation(Aggregation how) {
        return new RandomGraph(
                nodeCount, averageDegree, distribution, isUndirected, allowsSelfLoops, how, randomSeed, weight);
    }

    /** Makes each run give the same graph. */
    public RandomGraph randomSeed(long value) {
        return new RandomGraph(
                nodeCount, averageDegree, distribution, isUndirected, allowsSelfLoops, aggregation, value, weight);
    }

    /** Makes each run give the same graph, by a fixed seed if you set none. */
    public RandomGraph reproducible() {
        return randomSeed == null ? randomSeed(Reproducibility.SEED) : this;
    }

    /** Gives the relationships a property with a random value between two bounds, which may be equal. */
    public RandomGraph weight(String name, double min, double max) {
        return new RandomGraph(
                nodeCount,
                averageDegree,
                distribution,
                isUndirected,
                allowsSelfLoops,
                aggregation,
                randomSeed,
                new Weight(name, min, max));
    }

    /** How relationships are spread over the nodes. */
    public enum DegreeDistribution {
        /** Each node starts as many as any other. */
        UNIFORM,
        /** The number that a node starts is normally distributed. */
        RANDOM,
        /** Most end at a few nodes. */
        POWER_LAW
    }

    /** A property with a random value between two bounds. */
    public record Weight(String name, double min, double max) {

        public Weight {
            Assert.hasText(name, "A weight's name must not be empty");
            if (!Double.isFinite(min) || !Double.isFinite(max) || min > max) {
                throw new InvalidOptionException(
                        "The weight '%s' needs finite bounds, the lower first, but got %s and %s."
                                .formatted(name, min, max));
            }
        }
    }
}
