package io.github.gdsspring.pipeline;

/**
 * How the best candidate did by one metric.
 *
 * @param test on the examples that had no part in training or selection: the figure to quote
 * @param train on the examples that the final model was trained on
 * @param validation in cross-validation, on the part that was held out
 */
public record Scores(double test, double train, Folds validation) {

    /**
     * A metric over the folds of cross-validation.
     *
     * @param mean its mean
     * @param min its least value
     * @param max its greatest value
     */
    public record Folds(double mean, double min, double max) {}
}
