package io.github.gdsspring.catalog;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.option.Reproducibility;
import io.github.gdsspring.internal.option.Settings;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Orientation;
import java.util.List;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * Says what random graph to generate. Its relationships have the type {@code REL}.
 *
 * @param nodeCount the number of nodes
 * @param averageDegree the mean number of relationships that start at a node
 * @param options the other choices, under the names that GDS gives them
 */
@CheckReturnValue
public record RandomGraph(long nodeCount, long averageDegree, Map<String, Object> options) {

    /** With fewer, GDS can search forever for a relationship's other end, and cannot be stopped. */
    private static final long FEWEST_NODES = 4;

    private static final Settings DEFAULTS = new Settings(List.of())
            .with("relationshipDistribution", DegreeDistribution.UNIFORM)
            .with("orientation", Orientation.NATURAL)
            .with("allowSelfLoops", false)
            .with("aggregation", Aggregation.NONE);

    public RandomGraph {
        if (nodeCount < FEWEST_NODES || averageDegree < 1) {
            throw new InvalidOptionException(
                    "A random graph needs at least %d nodes and an average degree of at least 1, but got %d and %d."
                            .formatted(FEWEST_NODES, nodeCount, averageDegree));
        }
        options = DEFAULTS.withAll(options).options();
    }

    /** Starts with a directed graph in which each node starts this many relationships. */
    public static RandomGraph of(long nodeCount, long averageDegree) {
        return new RandomGraph(nodeCount, averageDegree, Map.of());
    }

    /** Sets how the relationships are spread. */
    public RandomGraph distribution(DegreeDistribution how) {
        return with("relationshipDistribution", how);
    }

    /** Lets algorithms follow the relationships both ways. */
    public RandomGraph undirected() {
        return with("orientation", Orientation.UNDIRECTED);
    }

    /** Lets a relationship end where it starts. */
    public RandomGraph allowSelfLoops() {
        return with("allowSelfLoops", true);
    }

    /** Merges the relationships between the same two nodes. */
    public RandomGraph aggregation(Aggregation how) {
        return with("aggregation", how);
    }

    /** Makes each run give the same graph. */
    public RandomGraph randomSeed(long value) {
        return with("relationshipSeed", value);
    }

    /** Makes each run give the same graph, by a fixed seed if you set none. */
    public RandomGraph reproducible() {
        return options.containsKey("relationshipSeed") ? this : randomSeed(Reproducibility.SEED);
    }

    /** Gives the relationships a property with a random value between two bounds, which may be equal. */
    public RandomGraph weight(String name, double min, double max) {
        Assert.hasText(name, "A weight's name must not be empty");
        if (!Double.isFinite(min) || !Double.isFinite(max) || min > max) {
            throw new InvalidOptionException("The weight '%s' needs finite bounds, the lower first, but got %s and %s."
                    .formatted(name, min, max));
        }
        return with(
                "relationshipProperty",
                min < max
                        ? Map.of("name", name, "type", "RANDOM", "min", min, "max", max)
                        : Map.of("name", name, "type", "FIXED", "value", min));
    }

    private RandomGraph with(String key, Object value) {
        return new RandomGraph(
                nodeCount,
                averageDegree,
                DEFAULTS.withAll(options).with(key, value).options());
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
}
