package io.github.gdsspring.pipeline;

import java.util.Map;

/** A classifier that weighs the features and adds them up. */
public final class LogisticRegression extends GradientClassifier<LogisticRegression> implements Candidate.Classifier {

    LogisticRegression(Map<String, Object> parameters) {
        super(Method.LOGISTIC_REGRESSION, parameters);
    }

    @Override
    LogisticRegression copy(Map<String, Object> changed) {
        return new LogisticRegression(changed);
    }
}
