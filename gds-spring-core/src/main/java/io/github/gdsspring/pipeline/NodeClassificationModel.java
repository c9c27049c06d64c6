package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.List;

/** A model that gives each node a class. */
@Preview(Preview.Tier.BETA)
public interface NodeClassificationModel extends SupervisedModel {

    /** Returns the classes in ascending order, which is that of the predicted probabilities. */
    List<Long> classes();

    /** Returns how it did by a metric. */
    Scores scores(ClassificationMetric metric);

    default Scores accuracy() {
        return scores(ClassificationMetric.ACCURACY);
    }

    /** Returns the algorithm that applies it. */
    default NodeClassification predict() {
        return NodeClassification.of(this);
    }
}
