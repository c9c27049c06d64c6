package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.option.Option;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.lang.CheckReturnValue;

/**
 * An algorithm that computes a node property for a pipeline, before training and again before each prediction. It runs
 * on the pipeline's labels and types, and on its context.
 *
 * @param algorithm the algorithm, which is reproducible if the pipeline is
 * @param property the name of its result, which is in the graph only while the pipeline runs
 * @param contextNodeLabels the further labels that the algorithm sees, and that the model does not
 * @param contextRelationshipTypes the further types that the algorithm sees
 */
public record Step(
        Algorithm.MutatesProperty<?> algorithm,
        String property,
        List<String> contextNodeLabels,
        List<String> contextRelationshipTypes) {

    public Step {
        Option.of("property").accept(property);
        contextNodeLabels = List.copyOf(contextNodeLabels);
        contextRelationshipTypes = List.copyOf(contextRelationshipTypes);
    }

    /** Lets the algorithm see the nodes with these labels too. */
    @CheckReturnValue
    public Step contextNodeLabels(String... labels) {
        List<String> context = Option.acceptNames("contextNodeLabels", labels);
        return new Step(algorithm, property, context, contextRelationshipTypes);
    }

    /** Lets the algorithm see these relationship types too. */
    @CheckReturnValue
    public Step contextRelationshipTypes(String... types) {
        List<String> context = Option.acceptNames("contextRelationshipTypes", types);
        return new Step(algorithm, property, contextNodeLabels, context);
    }

    /** Returns the algorithm's options, without the labels and types that a model remembers from its own training. */
    public Map<String, Object> options() {
        Map<String, Object> options = new TreeMap<>(algorithm.options(Algorithm.Mode.MUTATE));
        options.keySet().removeAll(Set.of(PipelineSpec.LABELS, PipelineSpec.TYPES));
        return Collections.unmodifiableMap(options);
    }

    Step madeReproducible() {
        var reproducible = (Algorithm.MutatesProperty<?>) algorithm.reproducible();
        return new Step(reproducible, property, contextNodeLabels, contextRelationshipTypes);
    }
}
