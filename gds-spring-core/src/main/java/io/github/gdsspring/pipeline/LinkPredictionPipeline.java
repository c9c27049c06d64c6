package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;

/**
 * Learns which nodes belong together. See {@link Pipeline#linkPrediction}.
 *
 * <p>The relationships are divided in three: those for the test, those to train on, and the rest, which is all that the
 * steps see of the target type.
 */
@Preview(Preview.Tier.BETA)
public final class LinkPredictionPipeline extends SupervisedPipeline<LinkPredictionPipeline>
        implements Pipeline<LinkPredictionModel> {

    LinkPredictionPipeline(PipelineSpec spec) {
        super(spec);
    }

    /** Adds features of a pair, made from node properties of the graph or of a step. */
    @CheckReturnValue
    public LinkPredictionPipeline feature(LinkFeature combiner, String... nodeProperties) {
        return copy(spec().plus(new PipelineSpec.Feature(combiner, Options.names("feature", nodeProperties))));
    }

    /** Adds a model to the competition, which the highest AUCPR wins. */
    @CheckReturnValue
    public LinkPredictionPipeline candidate(Candidate.Classifier candidate) {
        return copy(spec().plus(candidate));
    }

    /** Learns only of pairs with one node of each label, instead of all pairs. */
    @CheckReturnValue
    public LinkPredictionPipeline between(String sourceNodeLabel, String targetNodeLabel) {
        return with(LinkPrediction.ends(sourceNodeLabel, targetNodeLabel));
    }

    /** Sets the share to train on, of the relationships that the test leaves. By default it is 0.1. */
    @CheckReturnValue
    public LinkPredictionPipeline trainFraction(double trainFraction) {
        return copy(spec().withSplit(Bounds.PROPER_SHARE.one("trainFraction", trainFraction)));
    }

    /** Sets how many unconnected pairs are drawn for each relationship, by default 1. */
    @CheckReturnValue
    public LinkPredictionPipeline negativeSamplingRatio(double negativeSamplingRatio) {
        return negatives(Bounds.POSITIVE.one("negativeSamplingRatio", negativeSamplingRatio));
    }

    /** Takes the pairs that do not belong together from this undirected type, instead of drawing them. */
    @CheckReturnValue
    public LinkPredictionPipeline negativeRelationshipType(String type) {
        if (spec().target().equals(type)) {
            throw new InvalidOptionException(
                    "The type '%s' cannot be both the target and its opposite".formatted(type));
        }
        return negatives(Options.of("negativeRelationshipType", Options.name("negativeRelationshipType", type)));
    }

    /** Sets how much an unconnected pair counts in the AUCPR, by default 1. */
    @CheckReturnValue
    public LinkPredictionPipeline negativeClassWeight(double negativeClassWeight) {
        return with(Bounds.POSITIVE.one("negativeClassWeight", negativeClassWeight));
    }

    @Override
    public Class<LinkPredictionModel> modelType() {
        return LinkPredictionModel.class;
    }

    @Override
    LinkPredictionPipeline copy(PipelineSpec changed) {
        return new LinkPredictionPipeline(changed);
    }

    private LinkPredictionPipeline negatives(Map<String, Object> option) {
        PipelineSpec changed = spec().withSplit(option);
        if (changed.split().keySet().containsAll(List.of("negativeSamplingRatio", "negativeRelationshipType"))) {
            throw new InvalidOptionException("Set either negativeSamplingRatio or negativeRelationshipType, not both");
        }
        return copy(changed);
    }
}
