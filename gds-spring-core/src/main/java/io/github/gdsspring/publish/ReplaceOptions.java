package io.github.gdsspring.publish;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * The scope of a {@code replace}, and the gates that its result must pass before anything is written.
 *
 * <pre>{@code
 * graph.replace(peers, "SIMILAR_TO", "score", ReplaceOptions.defaults().minCoverage(0.8).maxCountChange(0.5));
 * }</pre>
 *
 * @param scopeLabels labels whose nodes are all in scope, projected or not
 * @param limits the limit of each gate that is set
 * @param allowsEmpty whether something may be replaced with nothing
 * @param batchSize about how many nodes or relationships one transaction writes
 */
@CheckReturnValue
public record ReplaceOptions(List<String> scopeLabels, Map<Gate, Double> limits, boolean allowsEmpty, int batchSize) {

    public ReplaceOptions {
        scopeLabels = List.copyOf(scopeLabels);
        limits = Map.copyOf(limits);
        Assert.isTrue(batchSize > 0, "batchSize must be positive");
    }

    /** Covers the algorithm's source nodes, and refuses only to replace something with nothing. */
    public static ReplaceOptions defaults() {
        return new ReplaceOptions(List.of(), Map.of(), false, 10_000);
    }

    /** Widens the scope to every node with one of these labels, so that those left out of the projection are cleared. */
    public ReplaceOptions scope(String... labels) {
        if (labels.length == 0) {
            throw new InvalidOptionException("The scope has no labels. Name one, or leave the scope out.");
        }
        return new ReplaceOptions(List.of(labels), limits, allowsEmpty, batchSize);
    }

    /** Lets an empty result clear the layer. */
    public ReplaceOptions allowEmpty() {
        return new ReplaceOptions(scopeLabels, limits, true, batchSize);
    }

    /** Sets the size of a transaction. The relationships of one node are never split. The default is 10,000. */
    public ReplaceOptions batchSize(int size) {
        return new ReplaceOptions(scopeLabels, limits, allowsEmpty, size);
    }

    /** Refuses a result with fewer relationships, or fewer nodes with a value. */
    public ReplaceOptions minCount(long count) {
        return limit(Gate.MIN_COUNT, (double) count, 0, Double.MAX_VALUE);
    }

    /** Refuses a result with more relationships, or more nodes with a value. */
    public ReplaceOptions maxCount(long count) {
        return limit(Gate.MAX_COUNT, (double) count, 0, Double.MAX_VALUE);
    }

    /** Refuses a count that differs from the last run's by more than this share of it. A first run passes. */
    public ReplaceOptions maxCountChange(double share) {
        return limit(Gate.MAX_COUNT_CHANGE, share, 0, Double.MAX_VALUE);
    }

    /** Refuses a result with a lower mean score. */
    public ReplaceOptions minMeanScore(double score) {
        return limit(Gate.MIN_MEAN_SCORE, score, -Double.MAX_VALUE, Double.MAX_VALUE);
    }

    /** Refuses a result with a higher mean score. */
    public ReplaceOptions maxMeanScore(double score) {
        return limit(Gate.MAX_MEAN_SCORE, score, -Double.MAX_VALUE, Double.MAX_VALUE);
    }

    /** Refuses a result that covers a smaller share of the nodes in scope. */
    public ReplaceOptions minCoverage(double share) {
        return limit(Gate.MIN_COVERAGE, share, 0, 1);
    }

    /** Refuses a result with fewer communities. */
    public ReplaceOptions minCommunities(long count) {
        return limit(Gate.MIN_COMMUNITIES, (double) count, 0, Double.MAX_VALUE);
    }

    private ReplaceOptions limit(Gate gate, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new InvalidOptionException(
                    "%s is out of range for the gate %s. Counts are not negative, and a share of 80%% is 0.8."
                            .formatted(value, gate));
        }
        Map<Gate, Double> all = new HashMap<>(limits);
        all.put(gate, value);
        return new ReplaceOptions(scopeLabels, all, allowsEmpty, batchSize);
    }

    /** The gates. */
    public enum Gate {
        MIN_COUNT,
        MAX_COUNT,
        MAX_COUNT_CHANGE,
        MIN_MEAN_SCORE,
        MAX_MEAN_SCORE,
        MIN_COVERAGE,
        MIN_COMMUNITIES
    }
}
