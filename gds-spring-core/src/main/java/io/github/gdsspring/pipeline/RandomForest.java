package io.github.gdsspring.pipeline;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;

/** Decision trees that vote, each grown on a sample of the examples. */
public final class RandomForest extends AbstractCandidate<RandomForest>
        implements Candidate.Classifier, Candidate.Regressor {

    RandomForest(Map<String, Object> parameters) {
        super(Method.RANDOM_FOREST, parameters);
    }

    /** Sets the number of trees, by default 100. */
    @CheckReturnValue
    public RandomForest numberOfDecisionTrees(int numberOfDecisionTrees) {
        return with(Bounds.POSITIVE.one("numberOfDecisionTrees", numberOfDecisionTrees));
    }

    /** Tunes {@link #numberOfDecisionTrees(int)}. */
    @CheckReturnValue
    public RandomForest numberOfDecisionTrees(int from, int below) {
        return with(Bounds.POSITIVE.range("numberOfDecisionTrees", from, below));
    }

    /** Sets the greatest depth of a tree, by default unlimited. */
    @CheckReturnValue
    public RandomForest maxDepth(int maxDepth) {
        return with(Bounds.POSITIVE.one("maxDepth", maxDepth));
    }

    /** Tunes {@link #maxDepth(int)}. */
    @CheckReturnValue
    public RandomForest maxDepth(int from, int below) {
        return with(Bounds.POSITIVE.range("maxDepth", from, below));
    }

    /** Sets the fewest examples in a leaf, by default 1, which must be below {@code minSplitSize}. */
    @CheckReturnValue
    public RandomForest minLeafSize(int minLeafSize) {
        return with(Bounds.POSITIVE.one("minLeafSize", minLeafSize));
    }

    /** Tunes {@link #minLeafSize(int)}. */
    @CheckReturnValue
    public RandomForest minLeafSize(int from, int below) {
        return with(Bounds.POSITIVE.range("minLeafSize", from, below));
    }

    /** Sets the fewest examples that are divided further, by default 2. */
    @CheckReturnValue
    public RandomForest minSplitSize(int minSplitSize) {
        return with(Bounds.SEVERAL.one("minSplitSize", minSplitSize));
    }

    /** Tunes {@link #minSplitSize(int)}. */
    @CheckReturnValue
    public RandomForest minSplitSize(int from, int below) {
        return with(Bounds.SEVERAL.range("minSplitSize", from, below));
    }

    /** Sets the share of the features that a split considers, by default one over the root of their number. */
    @CheckReturnValue
    public RandomForest maxFeaturesRatio(double maxFeaturesRatio) {
        return with(Bounds.POSITIVE_SHARE.one("maxFeaturesRatio", maxFeaturesRatio));
    }

    /** Tunes {@link #maxFeaturesRatio(double)}. */
    @CheckReturnValue
    public RandomForest maxFeaturesRatio(double from, double below) {
        return with(Bounds.POSITIVE_SHARE.range("maxFeaturesRatio", from, below));
    }

    /** Sets the size of a tree's sample as a share of the examples, by default 1; with 0 it takes them as they are. */
    @CheckReturnValue
    public RandomForest numberOfSamplesRatio(double numberOfSamplesRatio) {
        return with(Bounds.SHARE.one("numberOfSamplesRatio", numberOfSamplesRatio));
    }

    /** Tunes {@link #numberOfSamplesRatio(double)}. */
    @CheckReturnValue
    public RandomForest numberOfSamplesRatio(double from, double below) {
        return with(Bounds.SHARE.range("numberOfSamplesRatio", from, below));
    }

    /** Sets how a classifier judges a split, by default by Gini impurity. */
    @CheckReturnValue
    public RandomForest criterion(Criterion criterion) {
        return with(Options.of("criterion", criterion));
    }

    @Override
    RandomForest copy(Map<String, Object> changed) {
        return new RandomForest(changed);
    }

    void requireUsable(boolean forRegression) {
        if (forRegression && parameters().containsKey("criterion")) {
            throw new InvalidOptionException("Option 'criterion' is for classifiers: do not set it for a regression");
        }
        long leaf = end("minLeafSize", 1, 1);
        long split = end("minSplitSize", 0, 2);
        if (leaf >= split) {
            throw new InvalidOptionException(
                    "Option 'minLeafSize' must be below 'minSplitSize', but they can be %d and %d"
                            .formatted(leaf, split));
        }
    }

    /** Returns a parameter's value, or the start (0) or end (1) of its range. */
    private long end(String key, int which, long byDefault) {
        Object value = parameters().get(key);
        if (value instanceof Map<?, ?> tuned && tuned.get("range") instanceof List<?> range) {
            value = range.get(which);
        }
        return value instanceof Number number ? number.longValue() : byDefault;
    }

    /** How mixed the classes on one side of a split are. */
    public enum Criterion {
        /** Gini impurity. */
        GINI,
        /** Shannon entropy. */
        ENTROPY
    }
}
