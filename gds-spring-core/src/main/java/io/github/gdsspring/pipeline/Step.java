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
 */
public sealed interface Step permits DefaultStep {

    /** Returns the algorithm, which is reproducible if the pipeline is. */
    Algorithm.MutatesProperty<?> algorithm();

    /** Returns the name of its result, which is in the graph only while the pipeline runs. */
    String property();

    /** Returns the further labels that the algorithm sees, and that the model does not. */
    List<String> contextNodeLabels();

    /** Returns the further types that the algorithm sees. */
    List<String> contextRelationshipTypes();

    /** Lets the algorithm see the nodes with these labels too. */
    @CheckReturnValue
    default Step contextNodeLabels(String... labels) {
        List<String> context = Option.acceptNames("contextNodeLabels", labels);
        return new DefaultStep(algorithm(), property(), context, contextRelationshipTypes());
    }

    /** Lets the algorithm see these relationship types too. */
    @CheckReturnValue
    default Step contextRelationshipTypes(String... types) {
        List<String> context = Option.acceptNames("contextRelationshipTypes", types);
        return new DefaultStep(algorithm(), property(), contextNodeLabels(), context);
    }

    /** Returns the algorithm's options, without the labels and types that a model remembers from its own training. */
    default Map<String, Object> options() {
        Map<String, Object> options = new TreeMap<>(algorithm().options(Algorithm.Mode.MUTATE));
        options.keySet().removeAll(Set.of(DefaultPipelineSpec.LABELS, DefaultPipelineSpec.TYPES));
        return Collections.unmodifiableMap(options);
    }
}
