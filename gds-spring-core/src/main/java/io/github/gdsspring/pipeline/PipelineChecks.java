package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.option.OptionValues;
import io.github.gdsspring.internal.option.TuningRange;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Refuses parts of a pipeline that are valid alone, but would not work together or give a meaningless model. */
final class PipelineChecks {

    private PipelineChecks() {}

    private static void requireUsableAsStep(Algorithm algorithm) {
        String name = algorithm.spec().procedure();
        refuseIf(
                algorithm instanceof NodePrediction,
                "One pipeline cannot be a step of another. Mutate the graph with its prediction first");
        Map<String, Object> options = algorithm instanceof Prediction<?> prediction
                ? prediction.ownOptions()
                : algorithm.options(Algorithm.Mode.MUTATE);
        refuseIf(
                options.containsKey(DefaultPipelineSpec.LABELS) || options.containsKey(DefaultPipelineSpec.TYPES),
                "The step " + name + " runs on its pipeline's labels and types. Set those, and add others with"
                        + " contextNodeLabels or contextRelationshipTypes");
        refuseIf(
                OptionValues.namesNodes(options.values()),
                "The step " + name + " names nodes, whose ids hold for one projection, while a model serves any."
                        + " Mutate the graph with it first");
        // An algorithm that can sample is random only when it does.
        String seed = options.containsKey("samplingSize") ? "samplingSeed" : "randomSeed";
        refuseIf(
                !options.containsKey(seed) && algorithm.reproducible().options().containsKey(seed),
                "The step " + name + " is random, so a prediction would get other values than the model learnt from."
                        + " Call " + seed + "(...) or reproducible() on the step's algorithm");
    }

    static void requireFits(PipelineSpec pipeline, Step step) {
        requireUsableAsStep(step.algorithm());
        refuseIf(
                pipeline.steps().stream().map(Step::property).anyMatch(step.property()::equals),
                "Two steps compute the property '" + step.property() + "': give each its own");
        requireNoTarget(pipeline, step.algorithm().nodeProperties());
        requireNoTarget(pipeline, List.of(step.property()));
    }

    static void requireNoTarget(PipelineSpec pipeline, Collection<String> properties) {
        refuseIf(
                pipeline.kind() != PipelineSpec.Kind.LINK_PREDICTION && properties.contains(pipeline.target()),
                "The target '" + pipeline.target() + "' cannot go into a feature or a step: the model would score"
                        + " well by reading the answer");
    }

    static void requireFits(PipelineSpec pipeline, RandomForest forest) {
        Map<String, Object> parameters = forest.parameters();
        refuseIf(
                pipeline.kind() == PipelineSpec.Kind.NODE_REGRESSION && parameters.containsKey("criterion"),
                "Option 'criterion' is for classifiers: do not set it for a regression");
        long leaf = (long) TuningRange.end(parameters.get("minLeafSize"), 1);
        long split = (long) TuningRange.start(parameters.get("minSplitSize"), 2);
        refuseIf(
                leaf >= split,
                "Option 'minLeafSize' must be below 'minSplitSize', but they can be " + leaf + " and " + split);
    }

    static void requireOneSourceOfNegatives(PipelineSpec pipeline) {
        Object negativeType = pipeline.split().get("negativeRelationshipType");
        refuseIf(
                pipeline.target().equals(negativeType),
                "The type '" + negativeType + "' cannot be both the target and its opposite");
        refuseIf(
                negativeType != null && pipeline.split().containsKey("negativeSamplingRatio"),
                "Set either negativeSamplingRatio or negativeRelationshipType, not both");
    }

    private static void refuseIf(boolean mistake, String message) {
        if (mistake) {
            throw new InvalidOptionException(message);
        }
    }
}
