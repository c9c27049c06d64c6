package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.projection.Projection;
import org.springframework.lang.CheckReturnValue;

/**
 * What to learn and how: an immutable value, which {@code ProjectedGraph.train} turns into a {@link Model}.
 *
 * <pre>{@code
 * var pipeline = Pipeline.nodeClassification("subject")
 *         .step(fastRP(256).randomSeed(42), "embedding")
 *         .features("embedding")
 *         .candidate(Candidate.logisticRegression().penalty(0.0001, 1));
 *
 * try (NodeClassificationModel model = graph.train(pipeline)) {
 *     double accuracy = model.accuracy().test();
 *     graph.replace(model.predict(), "predictedSubject");
 * }
 * }</pre>
 *
 * <p>Each step returns a changed copy, and checks its value at once. The server has a copy only while it trains.
 *
 * @param <M> the model that it trains
 */
public sealed interface Pipeline<M extends Model>
        permits LinkPredictionPipeline, NodeClassificationPipeline, NodeRegressionPipeline, GraphSagePipeline {

    /** Learns which pairs of nodes should have a relationship of this type, which must be projected undirected. */
    @Preview(Preview.Tier.BETA)
    static LinkPredictionPipeline linkPrediction(String targetRelationshipType) {
        if (Projection.ALL.equals(targetRelationshipType)) {
            throw new InvalidOptionException("Link prediction learns one relationship type: name it instead of '*'");
        }
        return LinkPredictionPipeline.of(targetRelationshipType);
    }

    /** Learns a node property that holds a class as an integer. */
    @Preview(Preview.Tier.BETA)
    static NodeClassificationPipeline nodeClassification(String targetProperty) {
        return NodeClassificationPipeline.of(targetProperty);
    }

    /** Learns a node property that holds a number. */
    @Preview(Preview.Tier.ALPHA)
    static NodeRegressionPipeline nodeRegression(String targetProperty) {
        return NodeRegressionPipeline.of(targetProperty);
    }

    /** Learns to embed nodes from these properties of theirs and of their neighbours. */
    @Preview(Preview.Tier.BETA)
    static GraphSagePipeline graphSage(String... featureProperties) {
        return GraphSagePipeline.of(featureProperties);
    }

    /** Makes each training on the same graph give the same model: one thread, and a fixed seed if you set none. */
    @CheckReturnValue
    Pipeline<M> reproducible();

    /** Returns everything that was set. */
    PipelineSpec spec();

    Class<M> modelType();
}
