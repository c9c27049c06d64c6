package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.stream.IntStream;
import org.springframework.lang.CheckReturnValue;

/** Trains a neural network that embeds a node from its neighbourhood's properties. See {@link Pipeline#graphSage}. */
@Preview(Preview.Tier.BETA)
public final class GraphSagePipeline extends AbstractPipeline<GraphSagePipeline> implements Pipeline<GraphSageModel> {

    GraphSagePipeline(PipelineSpec spec) {
        super(spec);
    }

    /** Trains on the nodes with any of these labels, instead of all. */
    @CheckReturnValue
    public GraphSagePipeline nodeLabels(String... labels) {
        return with(Options.of(Options.LABELS, labels));
    }

    /** Trains on these relationship types, instead of all that were projected. */
    @CheckReturnValue
    public GraphSagePipeline relationshipTypes(String... types) {
        return with(Options.of(Options.TYPES, types));
    }

    /** Sets the property that weighs relationships, in training and in every prediction. */
    @CheckReturnValue
    public GraphSagePipeline relationshipWeightProperty(String property) {
        return with(Options.of("relationshipWeightProperty", property));
    }

    /** Adds a layer for each size, which is how many neighbours it samples. By default they are 25 and 10. */
    @CheckReturnValue
    public GraphSagePipeline sampleSizes(int... sampleSizes) {
        return with(Bounds.POSITIVE.each(
                "sampleSizes", IntStream.of(sampleSizes).boxed().toList()));
    }

    /** Sets how a layer combines the neighbours, by default by their mean. */
    @CheckReturnValue
    public GraphSagePipeline aggregator(Aggregator aggregator) {
        return with(Options.of("aggregator", aggregator));
    }

    /** Sets the function that ends each layer, by default the sigmoid. */
    @CheckReturnValue
    public GraphSagePipeline activationFunction(Activation activationFunction) {
        return with(Options.of("activationFunction", activationFunction));
    }

    /** Sets the length of each vector, by default 64. */
    @CheckReturnValue
    public GraphSagePipeline embeddingDimension(int embeddingDimension) {
        return with(Bounds.POSITIVE.one("embeddingDimension", embeddingDimension));
    }

    /** Sets the length to which features are mapped, so that each label may have different ones. */
    @CheckReturnValue
    public GraphSagePipeline projectedFeatureDimension(int projectedFeatureDimension) {
        return with(Bounds.POSITIVE.one("projectedFeatureDimension", projectedFeatureDimension));
    }

    /** Sets how many times the graph is sampled anew at most, by default once. */
    @CheckReturnValue
    public GraphSagePipeline epochs(int epochs) {
        return with(Bounds.POSITIVE.one("epochs", epochs));
    }

    /** Sets the most updates in an epoch, by default 10. */
    @CheckReturnValue
    public GraphSagePipeline maxIterations(int maxIterations) {
        return with(Bounds.POSITIVE.one("maxIterations", maxIterations));
    }

    /** Sets the number of nodes in a batch, by default 100. */
    @CheckReturnValue
    public GraphSagePipeline batchSize(int batchSize) {
        return with(Bounds.POSITIVE.one("batchSize", batchSize));
    }

    /** Sets the share of the batches that an update uses, by default one batch for each thread. */
    @CheckReturnValue
    public GraphSagePipeline batchSamplingRatio(double batchSamplingRatio) {
        return with(Bounds.POSITIVE_SHARE.one("batchSamplingRatio", batchSamplingRatio));
    }

    /** Sets the size of an update, by default 0.1. */
    @CheckReturnValue
    public GraphSagePipeline learningRate(double learningRate) {
        return with(Bounds.POSITIVE.one("learningRate", learningRate));
    }

    /** Sets the change in loss below which training stops, by default 0.0001. */
    @CheckReturnValue
    public GraphSagePipeline tolerance(double tolerance) {
        return with(Bounds.NOT_NEGATIVE.one("tolerance", tolerance));
    }

    /** Sets how strongly large weights are punished, by default not at all. */
    @CheckReturnValue
    public GraphSagePipeline penaltyL2(double penaltyL2) {
        return with(Bounds.NOT_NEGATIVE.one("penaltyL2", penaltyL2));
    }

    /** Sets the length of the walks that find nearby nodes, by default 5. */
    @CheckReturnValue
    public GraphSagePipeline searchDepth(int searchDepth) {
        return with(Bounds.POSITIVE.one("searchDepth", searchDepth));
    }

    /** Sets how much it counts that distant nodes differ, by default 20. */
    @CheckReturnValue
    public GraphSagePipeline negativeSampleWeight(int negativeSampleWeight) {
        return with(Bounds.POSITIVE.one("negativeSampleWeight", negativeSampleWeight));
    }

    @Override
    public Class<GraphSageModel> modelType() {
        return GraphSageModel.class;
    }

    @Override
    GraphSagePipeline copy(PipelineSpec changed) {
        return new GraphSagePipeline(changed);
    }

    /** How a layer combines a node's neighbours. */
    public enum Aggregator {
        /** Averages them. */
        MEAN,
        /** Transforms each, and takes the greatest of each element. */
        POOL
    }

    /** The function that ends a layer. */
    public enum Activation {
        /** The logistic function. */
        SIGMOID,
        /** The rectifier. */
        RELU
    }
}
