package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says under which names GDS stores an algorithm's result, which {@code replace} must use too. */
final class AlgorithmLayers {

    /** The option that names a second property, for the probabilities of a predicted class. */
    static final String PROBABILITIES = "predictedProbabilityProperty";

    private AlgorithmLayers() {}

    /** Returns where GDS's own write stores the result, given these names. Paths have no property of the caller's. */
    static Layer writtenBy(Algorithm algorithm, @Nullable String type, @Nullable String property) {
        List<String> properties =
                new ArrayList<>(property == null ? List.of("totalCost") : suffixed(algorithm, property));
        if (algorithm.options().get(PROBABILITIES) instanceof String probabilities) {
            properties.add(probabilities);
        }
        if (isSet(algorithm, "writeNodeIds")) {
            properties.add("nodeIds");
        }
        if (isSet(algorithm, "writeCosts")) {
            properties.add("costs");
        }
        return Layer.of(type, properties);
    }

    /** Returns the same layer, with its first property as the algorithm's communities. */
    static Layer asCommunities(Layer layer, Algorithm algorithm) {
        return new Layer(
                layer.type(), layer.properties(), Map.of(layer.properties().get(0), idsOf(algorithm)));
    }

    /** Returns the properties that mutate or write makes of the one name that it is given. */
    static List<String> suffixed(Algorithm algorithm, String name) {
        return algorithm.spec().has(Trait.SUFFIXES_PROPERTIES)
                ? Stream.of("auth", "hub")
                        .map(score -> algorithm.options().getOrDefault(score + "Property", score) + name)
                        .toList()
                : List.of(name);
    }

    /** Tells whether the result may be negative cycles in place of paths. They start at any node, not at the source. */
    static boolean storesNegativeCycles(Algorithm algorithm) {
        return isSet(algorithm, "writeNegativeCycles");
    }

    static boolean isSet(Algorithm algorithm, String option) {
        return Boolean.TRUE.equals(algorithm.options().get(option));
    }

    private static Layer.Ids idsOf(Algorithm algorithm) {
        if (algorithm.options().containsKey("seedProperty") || isSet(algorithm, "consecutiveIds")) {
            return Layer.Ids.AS_GIVEN;
        }
        return algorithm.spec().has(Trait.MARKS_NOISE) ? Layer.Ids.LASTING_BUT_NOISE : Layer.Ids.LASTING;
    }
}
