package io.github.gdsspring.pipeline;

import org.springframework.lang.CheckReturnValue;

/**
 * A pipeline that learns a node property.
 *
 * @param <P> the pipeline's own type
 */
public abstract sealed class NodePipeline<P extends NodePipeline<P>> extends SupervisedPipeline<P>
        permits NodeClassificationPipeline, NodeRegressionPipeline {

    NodePipeline(PipelineSpec spec) {
        super(spec);
    }

    /** Adds node properties for the model to see, from the graph or from a step. */
    @CheckReturnValue
    public final P features(String... nodeProperties) {
        return copy(spec().plus(new PipelineSpec.Feature(null, Options.names("features", nodeProperties))));
    }

    /** Learns from the nodes with any of these labels, instead of all. Each of them must have the target. */
    @CheckReturnValue
    public final P targetNodeLabels(String... labels) {
        return with(Options.of("targetNodeLabels", Options.names("targetNodeLabels", labels)));
    }

    /** Runs the steps on these relationship types, instead of all that were projected. */
    @CheckReturnValue
    public final P relationshipTypes(String... types) {
        return with(Options.of(Options.TYPES, types));
    }
}
