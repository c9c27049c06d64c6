package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a procedure is asked to do with a graph: for an algorithm, a pipeline's step, a training or a sample.
 *
 * @param name the procedure without its mode, for messages
 * @param mode null for a procedure that has no modes
 * @param filters holds {@code nodeLabels} and {@code relationshipTypes}, if it runs on only a part of the graph
 * @param nodeProperties those that it reads
 * @param inputs by option, what the node property that it names must hold
 * @param weights the relationship properties that it reads
 * @param weightOptions the options that can name those
 */
public record Request(
        String name,
        @Nullable Mode mode,
        Set<Trait> traits,
        Map<String, Object> options,
        Map<String, Object> filters,
        Set<String> nodeProperties,
        Map<String, AlgorithmSpec.Input> inputs,
        Set<String> weights,
        List<String> weightOptions) {

    static final String WEIGHT = "relationshipWeightProperty";
    static final String SEED = "seedProperty";

    /** Returns the request of a procedure that has no modes. */
    public static Request of(
            String procedure,
            Set<Trait> traits,
            Map<String, Object> options,
            Set<String> nodeProperties,
            Set<String> weights) {
        return new Request(
                procedure, null, traits, options, options, nodeProperties, Map.of(), weights, List.of(WEIGHT));
    }

    static Request of(
            AlgorithmSpec spec,
            Mode mode,
            Map<String, Object> options,
            Map<String, Object> filters,
            Set<String> nodeProperties,
            Set<String> weights) {
        return new Request(
                spec.procedure(),
                mode,
                spec.traits(),
                options,
                filters,
                nodeProperties,
                spec.inputs(),
                weights,
                spec.weightOptions());
    }

    /** Tells whether sound input can give NaN or infinity. Any scaler can, as for a score of 0. */
    public static boolean mayGiveNan(Algorithm algorithm) {
        return algorithm.spec().has(Trait.MAY_GIVE_NAN)
                || !"None".equalsIgnoreCase(String.valueOf(algorithm.options().getOrDefault("scaler", "None")));
    }

    String procedure() {
        return mode == null || has(Trait.NO_MODE_SUFFIX) ? name : name + "." + mode;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Tells whether GDS itself keeps or stores the result. */
    boolean stores() {
        return mode == Mode.MUTATE || mode == Mode.WRITE;
    }

    Request withOptions(Map<String, Object> changed) {
        return new Request(name, mode, traits, changed, changed, nodeProperties, inputs, weights, weightOptions);
    }
}
