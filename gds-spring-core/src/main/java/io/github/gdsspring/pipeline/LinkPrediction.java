package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.algorithm.Distribution;
import io.github.gdsspring.algorithm.KnnSampler;
import io.github.gdsspring.algorithm.Preview;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.result.StoredNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.lang.CheckReturnValue;

/** Proposes relationships. Its columns are {@code node1}, {@code node2} and {@code probability}. */
@Preview(Preview.Tier.BETA)
public final class LinkPrediction extends Prediction<LinkPrediction>
        implements Algorithm.Streams<LinkPrediction.Row>, Algorithm.MutatesRelationships<LinkPrediction.MutateSummary> {

    private static final List<Column> COLUMNS = List.of(
            Column.of("node1", Kind.NODE, Role.SOURCE),
            Column.of("node2", Kind.NODE, Role.TARGET),
            Column.of("probability", Kind.NUMBER, Role.SCORE, Role.RESULT));

    LinkPrediction(Model model, Map<String, Object> own, boolean reproducible) {
        super(specOf(own), LinkPrediction::new, model, own, reproducible);
    }

    static Map<String, Object> ends(String source, String target) {
        return Map.of(
                "sourceNodeLabel",
                Options.name("sourceNodeLabel", source),
                "targetNodeLabel",
                Options.name("targetNodeLabel", target));
    }

    /** Proposes pairs with one node of each label, in either order, instead of the labels of the training. */
    @CheckReturnValue
    public LinkPrediction between(String sourceNodeLabel, String targetNodeLabel) {
        return with(ends(sourceNodeLabel, targetNodeLabel));
    }

    /** Leaves out the pairs that are less likely than this. Only for {@code predict}. */
    @CheckReturnValue
    public LinkPrediction threshold(double threshold) {
        return only(false, Bounds.SHARE.one("threshold", threshold));
    }

    /** Sets the most rounds of the search, by default 100. Only for {@code predictPerNode}. */
    @CheckReturnValue
    public LinkPrediction maxIterations(int maxIterations) {
        return only(true, Bounds.POSITIVE.one("maxIterations", maxIterations));
    }

    /** Sets the share of changed partners below which the search stops, by default 0.001. Only for {@code predictPerNode}. */
    @CheckReturnValue
    public LinkPrediction deltaThreshold(double deltaThreshold) {
        return only(true, Bounds.SHARE.one("deltaThreshold", deltaThreshold));
    }

    /** Sets how many random partners a node tries in each round, by default 10. Only for {@code predictPerNode}. */
    @CheckReturnValue
    public LinkPrediction randomJoins(int randomJoins) {
        return only(true, Bounds.NOT_NEGATIVE.one("randomJoins", randomJoins));
    }

    /** Sets how the first partners are drawn, by default uniformly. Only for {@code predictPerNode}. */
    @CheckReturnValue
    public LinkPrediction initialSampler(KnnSampler initialSampler) {
        return only(true, Options.of("initialSampler", initialSampler));
    }

    /** Sets the seed of the search, which GDS takes only with a concurrency of 1. Only for {@code predictPerNode}. */
    @CheckReturnValue
    public LinkPrediction randomSeed(long randomSeed) {
        return only(true, Options.of("randomSeed", randomSeed));
    }

    @Override
    public Class<Row> rowType() {
        return Row.class;
    }

    @Override
    public Class<MutateSummary> mutateSummaryType() {
        return MutateSummary.class;
    }

    @Override
    Map<String, Object> trainedLabels() {
        Map<String, Object> labels = new HashMap<>(model().pipeline().options());
        labels.keySet().retainAll(Set.of("sourceNodeLabel", "targetNodeLabel"));
        return labels;
    }

    private static AlgorithmSpec specOf(Map<String, Object> own) {
        return new AlgorithmSpec(
                "gds.beta.pipeline.linkPrediction.predict",
                COLUMNS,
                isPerNode(own) ? Set.of(Trait.NEEDS_UNDIRECTED, Trait.TOP_K_PER_NODE) : Set.of(Trait.NEEDS_UNDIRECTED),
                Set.of());
    }

    private static boolean isPerNode(Map<String, Object> own) {
        return own.containsKey("topK");
    }

    private LinkPrediction only(boolean perNode, Map<String, Object> option) {
        if (perNode != isPerNode(own())) {
            throw new InvalidOptionException("Option %s is only for the model's %s"
                    .formatted(option.keySet(), perNode ? "predictPerNode" : "predict"));
        }
        return with(option);
    }

    /**
     * A proposed relationship.
     *
     * @param node1 one end
     * @param node2 the other
     * @param probability how likely they belong together
     */
    public record Row(StoredNode node1, StoredNode node2, double probability) {}

    /**
     * What mutate added.
     *
     * @param relationshipsWritten twice the number of pairs, since they are undirected
     * @param probabilityDistribution their probabilities
     * @param samplingStats how the pairs were searched
     * @param computeMillis the time spent on steps and prediction
     * @param mutateMillis the time spent adding to the projected graph
     */
    public record MutateSummary(
            long relationshipsWritten,
            Distribution probabilityDistribution,
            Map<String, Object> samplingStats,
            long computeMillis,
            long mutateMillis) {}
}
