package io.github.gdsspring.pipeline;

/** A measure of a regressor, where less is better. */
public enum RegressionMetric {
    MEAN_SQUARED_ERROR,
    ROOT_MEAN_SQUARED_ERROR,
    MEAN_ABSOLUTE_ERROR
}
