package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.Map;

/**
 * A kind of model with its parameters, as an immutable value. A numeric parameter takes one value, or two: a range that
 * auto-tuning draws from, which includes its start and not its end.
 */
public sealed interface Candidate {

    static LogisticRegression logisticRegression() {
        return LogisticRegression.of();
    }

    @Preview(Preview.Tier.ALPHA)
    static LinearRegression linearRegression() {
        return LinearRegression.of();
    }

    static RandomForest randomForest() {
        return RandomForest.of();
    }

    @Preview(Preview.Tier.ALPHA)
    static Mlp mlp() {
        return Mlp.of();
    }

    Method method();

    /** Returns the parameters that were set, under the names that GDS gives them. */
    Map<String, Object> parameters();

    /** The kinds of model. */
    enum Method {
        LOGISTIC_REGRESSION,
        LINEAR_REGRESSION,
        RANDOM_FOREST,
        MLP
    }

    /** A candidate for link prediction and node classification. */
    sealed interface Classifier extends Candidate permits LogisticRegression, RandomForest, Mlp {}

    /** A candidate for node regression. */
    sealed interface Regressor extends Candidate permits LinearRegression, RandomForest {}
}
