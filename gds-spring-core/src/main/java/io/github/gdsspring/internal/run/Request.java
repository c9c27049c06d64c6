package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a procedure is asked to do with a graph: for an algorithm, a pipeline's step, a training or a sample.
 *
 * @param name the procedure without its mode, for messages
 * @param filters holds {@code nodeLabels} and {@code relationshipTypes}, if it runs on only a part of the graph
 * @param nodeProperties those that it reads
 * @param weights the relationship properties that it reads
 * @param weightOptions the options that can name those
 */
public record Request(
        String name,
        String procedure,
        Set<Trait> traits,
        Map<String, Object> options,
        Map<String, Object> filters,
        Set<String> nodeProperties,
        Set<String> weights,
        List<String> weightOptions) {

    /** Returns the request of a procedure that has no modes. */
    public static Request of(
            String procedure,
            Set<Trait> traits,
            Map<String, Object> options,
            Set<String> nodeProperties,
            Set<String> weights) {
        List<String> weightOptions = List.of("relationshipWeightProperty");
        return new Request(procedure, procedure, traits, options, options, nodeProperties, weights, weightOptions);
    }

    static Request of(
            Algorithm algorithm,
            Algorithm.Mode mode,
            Map<String, Object> options,
            Map<String, Object> filters,
            Set<String> nodeProperties) {
        AlgorithmSpec spec = algorithm.spec();
        return new Request(
                spec.procedure(),
                spec.procedure(mode),
                spec.traits(),
                options,
                filters,
                nodeProperties,
                algorithm.relationshipProperties(),
                spec.weightOptions());
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
