package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;

/** A model that gives each node a number. */
@Preview(Preview.Tier.ALPHA)
public interface NodeRegressionModel extends SupervisedModel {

    /** Returns how it did by a metric. */
    Scores scores(RegressionMetric metric);

    /** Returns the algorithm that applies it. */
    default NodeRegression predict() {
        return NodeRegression.of(this);
    }
}
