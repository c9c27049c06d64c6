package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.List;
import org.springframework.lang.CheckReturnValue;

/** Learns the class of nodes. See {@link Pipeline#nodeClassification}. */
@Preview(Preview.Tier.BETA)
public final class NodeClassificationPipeline extends NodePipeline<NodeClassificationPipeline>
        implements Pipeline<NodeClassificationModel> {

    NodeClassificationPipeline(PipelineSpec spec) {
        super(spec);
    }

    /** Adds a model to the competition. */
    @CheckReturnValue
    public NodeClassificationPipeline candidate(Candidate.Classifier candidate) {
        return copy(spec().plus(candidate));
    }

    /** Sets the metric that picks the best candidate, by default accuracy. All metrics are reported. */
    @CheckReturnValue
    public NodeClassificationPipeline selectBy(ClassificationMetric metric) {
        return with(Options.of("metrics", List.of(metric.name())));
    }

    @Override
    public Class<NodeClassificationModel> modelType() {
        return NodeClassificationModel.class;
    }

    @Override
    NodeClassificationPipeline copy(PipelineSpec changed) {
        return new NodeClassificationPipeline(changed);
    }
}
