package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.Map;

/** A regressor that weighs the features and adds them up. */
@Preview(Preview.Tier.ALPHA)
public final class LinearRegression extends GradientDescent<LinearRegression> implements Candidate.Regressor {

    LinearRegression(Map<String, Object> parameters) {
        super(Method.LINEAR_REGRESSION, parameters);
    }

    @Override
    LinearRegression copy(Map<String, Object> changed) {
        return new LinearRegression(changed);
    }
}
