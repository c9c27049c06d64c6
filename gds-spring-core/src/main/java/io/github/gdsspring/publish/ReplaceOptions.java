package io.github.gdsspring.publish;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * The scope of a {@code replace}, and the gates that its result must pass before anything is written.
 *
 * <pre>{@code
 * graph.replace(peers, "SIMILAR_TO", "score", ReplaceOptions.defaults().minCoverage(0.8).maxCountChange(0.5));
 * }</pre>
 *
 * @param scopes the stored nodes that are in scope, projected or not
 * @param onlyLabels the labels to which the result is narrowed; empty for all
 * @param keepsOthers whether nodes outside the graph are meant to keep their values
 * @param limits the limit of each gate that is set
 * @param allowsEmpty whether something may be replaced with nothing
 * @param batchSize about how many nodes or relationships one transaction writes; null lets the library choose
 */
@CheckReturnValue
public record ReplaceOptions(
        List<NodeSelection> scopes,
        List<String> onlyLabels,
        boolean keepsOthers,
        Map<Gate, Double> limits,
        boolean allowsEmpty,
        @Nullable Integer batchSize) {

    public ReplaceOptions {
        scopes = List.copyOf(scopes);
        onlyLabels = List.copyOf(onlyLabels);
        limits = Map.copyOf(limits);
        Assert.isTrue(batchSize == null || batchSize > 0, "batchSize must be positive");
        if (keepsOthers && !scopes.isEmpty()) {
            throw new InvalidOptionException(
                    "scope clears nodes outside the graph, and keepOthers leaves them alone. Use one of the two.");
        }
    }

    /** Covers the algorithm's source nodes, and refuses only to replace something with nothing. */
    public static ReplaceOptions defaults() {
        return new ReplaceOptions(List.of(), List.of(), false, Map.of(), false, null);
    }

    /** Stores the result only on nodes with one of these labels. The algorithm still runs on the whole graph. */
    public ReplaceOptions only(String... labels) {
        return new ReplaceOptions(scopes, requireLabels("only", labels), keepsOthers, limits, allowsEmpty, batchSize);
    }

    /** Adds every stored node with one of these labels to the scope, so that those left out of the graph are cleared. */
    public ReplaceOptions scope(String... labels) {
        return widenedBy(requireLabels("scope", labels), List.of());
    }

    /** Adds the stored nodes that have the label and pass all the filters to the scope, such as those of one tenant. */
    public ReplaceOptions scope(String label, Filter filter, Filter... more) {
        return widenedBy(
                requireLabels("scope", label),
                Stream.concat(Stream.of(filter), Stream.of(more)).toList());
    }

    /** Says that nodes which a filter, a query or a sample left out of the graph keep their values. */
    public ReplaceOptions keepOthers() {
        return new ReplaceOptions(scopes, onlyLabels, true, limits, allowsEmpty, batchSize);
    }

    /** Lets an empty result clear the stored one. */
    public ReplaceOptions allowEmpty() {
        return new ReplaceOptions(scopes, onlyLabels, keepsOthers, limits, true, batchSize);
    }

    /**
     * Sets the size of a transaction. The relationships of one node are never split. The default is 10,000 numbers, fewer
     * long vectors, and few enough relationships that the application's own transactions do not deadlock with them.
     */
    public ReplaceOptions batchSize(int size) {
        return new ReplaceOptions(scopes, onlyLabels, keepsOthers, limits, allowsEmpty, size);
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
        return new ReplaceOptions(scopes, onlyLabels, keepsOthers, all, allowsEmpty, batchSize);
    }

    private ReplaceOptions widenedBy(List<String> labels, List<Filter> filters) {
        List<NodeSelection> all = new ArrayList<>(scopes);
        labels.forEach(label -> all.add(new NodeSelection(label, label, List.of(), filters, false)));
        return new ReplaceOptions(all, onlyLabels, keepsOthers, limits, allowsEmpty, batchSize);
    }

    private static List<String> requireLabels(String step, String... labels) {
        if (labels.length == 0 || !Stream.of(labels).allMatch(StringUtils::hasText)) {
            throw new InvalidOptionException(
                    "%s has no label, or an empty one. Name a label, or leave %1$s out.".formatted(step));
        }
        return List.of(labels);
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
