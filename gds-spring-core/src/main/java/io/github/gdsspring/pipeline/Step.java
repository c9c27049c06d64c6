package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.AbstractAlgorithm;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;

/**
 * An algorithm that computes a node property for a pipeline, before training and again before each prediction. It runs
 * on the pipeline's labels and types, and on its context.
 *
 * @param algorithm the algorithm
 * @param property the name of its result, which is in the graph only while the pipeline runs
 * @param contextNodeLabels further labels that it sees, and that the model does not
 * @param contextRelationshipTypes further types that it sees
 */
public record Step(
        Algorithm.MutatesProperty<?> algorithm,
        String property,
        List<String> contextNodeLabels,
        List<String> contextRelationshipTypes) {

    public Step {
        property = Options.name("property", property);
        contextNodeLabels = List.copyOf(contextNodeLabels);
        contextRelationshipTypes = List.copyOf(contextRelationshipTypes);
        requireUsable(algorithm);
    }

    /** Lets the algorithm see the nodes with these labels too. */
    @CheckReturnValue
    public Step contextNodeLabels(String... labels) {
        return new Step(algorithm, property, Options.names("contextNodeLabels", labels), contextRelationshipTypes);
    }

    /** Lets the algorithm see these relationship types too. */
    @CheckReturnValue
    public Step contextRelationshipTypes(String... types) {
        return new Step(algorithm, property, contextNodeLabels, Options.names("contextRelationshipTypes", types));
    }

    /** Returns the algorithm's options, without the labels and types that a model remembers from its own training. */
    public Map<String, Object> options() {
        return Options.without(algorithm.options(Algorithm.Mode.MUTATE), Options.LABELS, Options.TYPES);
    }

    private static void requireUsable(Algorithm algorithm) {
        String name = algorithm.spec().procedure();
        if (algorithm instanceof NodePrediction) {
            throw new InvalidOptionException(
                    "One pipeline cannot be a step of another. Mutate the graph with its prediction first");
        }
        Map<String, Object> options = algorithm instanceof Prediction<?> prediction
                ? prediction.own()
                : algorithm.options(Algorithm.Mode.MUTATE);
        if (options.containsKey(Options.LABELS) || options.containsKey(Options.TYPES)) {
            throw new InvalidOptionException(
                    "The step %s runs on its pipeline's labels and types. Set those, and add others with contextNodeLabels or contextRelationshipTypes"
                            .formatted(name));
        }
        if (namesNodes(options.values())) {
            throw new InvalidOptionException(
                    "The step %s names nodes, whose ids hold for one projection, while a model serves any. Mutate the graph with it first"
                            .formatted(name));
        }
        if (algorithm instanceof AbstractAlgorithm<?> steps
                && !options.containsKey("randomSeed")
                && steps.reproducible().options().containsKey("randomSeed")) {
            throw new InvalidOptionException(
                    "The step %s is random, so a prediction would get other values than the model learnt from. Give it a randomSeed, or make it reproducible()"
                            .formatted(name));
        }
    }

    private static boolean namesNodes(Object value) {
        return value instanceof NodeRef
                || (value instanceof Collection<?> values && values.stream().anyMatch(Step::namesNodes));
    }
}
