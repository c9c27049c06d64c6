package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.List;
import org.springframework.lang.CheckReturnValue;

/** Learns a number for each node. See {@link Pipeline#nodeRegression}. */
@Preview(Preview.Tier.ALPHA)
public final class NodeRegressionPipeline extends NodePipeline<NodeRegressionPipeline>
        implements Pipeline<NodeRegressionModel> {

    NodeRegressionPipeline(PipelineSpec spec) {
        super(spec);
    }

    /** Adds a model to the competition. */
    @CheckReturnValue
    public NodeRegressionPipeline candidate(Candidate.Regressor candidate) {
        return copy(spec().plus(candidate));
    }

    /** Sets the metric that picks the best candidate, by default the mean squared error. All metrics are reported. */
    @CheckReturnValue
    public NodeRegressionPipeline selectBy(RegressionMetric metric) {
        return with(Options.of("metrics", List.of(metric)));
    }

    @Override
    public Class<NodeRegressionModel> modelType() {
        return NodeRegressionModel.class;
    }

    @Override
    NodeRegressionPipeline copy(PipelineSpec changed) {
        return new NodeRegressionPipeline(changed);
    }
}
