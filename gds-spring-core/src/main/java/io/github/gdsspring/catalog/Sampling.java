package io.github.gdsspring.catalog;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.lang.CheckReturnValue;

/** Says how to sample a graph by random walks. Each step returns a changed copy. */
@CheckReturnValue
public final class Sampling {

    private final String procedure;
    private final Map<String, Object> options;

    private Sampling(String procedure, Map<String, Object> options) {
        this.procedure = procedure;
        this.options = Map.copyOf(options);
    }

    /** Keeps this share of the nodes, found by walks that return to their start now and then. */
    public static Sampling randomWalkWithRestarts(double samplingRatio) {
        return of("gds.graph.sample.rwr", samplingRatio);
    }

    /** Keeps this share of the nodes, found by walks that avoid staying in one dense region. */
    public static Sampling commonNeighbourAwareRandomWalk(double samplingRatio) {
        return of("gds.graph.sample.cnarw", samplingRatio);
    }

    /** Sets where the first walks start, instead of at a random node. */
    public Sampling startNodes(NodeRef... nodes) {
        return withList("startNodes", List.of(nodes));
    }

    /** Sets the chance of returning to a start at each step. The default is 0.1. */
    public Sampling restartProbability(double probability) {
        if (!(probability > 0 && probability < 1)) {
            throw new InvalidOptionException("restartProbability must be above 0 and below 1, but was " + probability);
        }
        return with("restartProbability", probability);
    }

    /** Keeps the same share of each combination of labels. */
    public Sampling nodeLabelStratification() {
        return with("nodeLabelStratification", true);
    }

    /** Makes walks prefer the relationships with a greater value of this property. */
    public Sampling relationshipWeightProperty(String property) {
        return with("relationshipWeightProperty", property);
    }

    /** Samples only the nodes with any of these labels. */
    public Sampling nodeLabels(String... labels) {
        return withList("nodeLabels", List.of(labels));
    }

    /** Samples only these types. Otherwise it is those that were projected, without any that were mutated. */
    public Sampling relationshipTypes(String... types) {
        return withList("relationshipTypes", List.of(types));
    }

    /** Makes each run on the same graph give the same sample. */
    public Sampling randomSeed(long seed) {
        return with("randomSeed", seed);
    }

    /** Returns the procedure that samples. */
    public String procedure() {
        return procedure;
    }

    /** Returns the options that were set, under the names that GDS gives them. */
    public Map<String, Object> options() {
        return options;
    }

    @Override
    public String toString() {
        return procedure + new TreeMap<>(options);
    }

    private static Sampling of(String procedure, double ratio) {
        if (!(ratio > 0 && ratio <= 1)) {
            throw new InvalidOptionException("samplingRatio must be above 0 and at most 1, but was " + ratio);
        }
        return new Sampling(procedure, Map.of("samplingRatio", ratio));
    }

    private Sampling withList(String key, List<?> values) {
        if (values.isEmpty()) {
            throw new InvalidOptionException(
                    "Option '" + key + "' must not be empty: give at least one value, or do not set it");
        }
        return with(key, values);
    }

    private Sampling with(String key, Object value) {
        Map<String, Object> all = new HashMap<>(options);
        all.put(key, value);
        return new Sampling(procedure, all);
    }
}
