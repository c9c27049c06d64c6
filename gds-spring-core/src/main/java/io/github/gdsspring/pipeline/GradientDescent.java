package io.github.gdsspring.pipeline;

import java.util.Map;
import org.springframework.lang.CheckReturnValue;

/**
 * A candidate whose weights are improved step by step. It learns best from features of like scale. Ranges of
 * {@code penalty}, {@code learningRate} and {@code tolerance} are searched on a logarithmic scale.
 *
 * @param <C> the candidate's own type
 */
public abstract sealed class GradientDescent<C extends GradientDescent<C>> extends AbstractCandidate<C>
        permits GradientClassifier, LinearRegression {

    GradientDescent(Candidate.Method method, Map<String, Object> parameters) {
        super(method, parameters);
    }

    /** Sets how strongly large weights are punished, by default not at all. */
    @CheckReturnValue
    public final C penalty(double penalty) {
        return with(Bounds.NOT_NEGATIVE.one("penalty", penalty));
    }

    /** Tunes {@link #penalty(double)}. */
    @CheckReturnValue
    public final C penalty(double from, double below) {
        return with(Bounds.NOT_NEGATIVE.range("penalty", from, below));
    }

    /** Sets the size of an update, by default 0.001. */
    @CheckReturnValue
    public final C learningRate(double learningRate) {
        return with(Bounds.POSITIVE.one("learningRate", learningRate));
    }

    /** Tunes {@link #learningRate(double)}. */
    @CheckReturnValue
    public final C learningRate(double from, double below) {
        return with(Bounds.POSITIVE.range("learningRate", from, below));
    }

    /** Sets the least improvement that counts as one, by default 0.001. */
    @CheckReturnValue
    public final C tolerance(double tolerance) {
        return with(Bounds.NOT_NEGATIVE.one("tolerance", tolerance));
    }

    /** Tunes {@link #tolerance(double)}. */
    @CheckReturnValue
    public final C tolerance(double from, double below) {
        return with(Bounds.NOT_NEGATIVE.range("tolerance", from, below));
    }

    /** Sets how many epochs without improvement end the training, by default 1. */
    @CheckReturnValue
    public final C patience(int patience) {
        return with(Bounds.POSITIVE.one("patience", patience));
    }

    /** Tunes {@link #patience(int)}. */
    @CheckReturnValue
    public final C patience(int from, int below) {
        return with(Bounds.POSITIVE.range("patience", from, below));
    }

    /** Sets the fewest passes over the examples, by default 1. */
    @CheckReturnValue
    public final C minEpochs(int minEpochs) {
        return with(Bounds.POSITIVE.one("minEpochs", minEpochs));
    }

    /** Tunes {@link #minEpochs(int)}. */
    @CheckReturnValue
    public final C minEpochs(int from, int below) {
        return with(Bounds.POSITIVE.range("minEpochs", from, below));
    }

    /** Sets the most passes over the examples, by default 100. */
    @CheckReturnValue
    public final C maxEpochs(int maxEpochs) {
        return with(Bounds.POSITIVE.one("maxEpochs", maxEpochs));
    }

    /** Tunes {@link #maxEpochs(int)}. */
    @CheckReturnValue
    public final C maxEpochs(int from, int below) {
        return with(Bounds.POSITIVE.range("maxEpochs", from, below));
    }

    /** Sets the number of examples in a batch, by default 100. */
    @CheckReturnValue
    public final C batchSize(int batchSize) {
        return with(Bounds.POSITIVE.one("batchSize", batchSize));
    }

    /** Tunes {@link #batchSize(int)}. */
    @CheckReturnValue
    public final C batchSize(int from, int below) {
        return with(Bounds.POSITIVE.range("batchSize", from, below));
    }
}
