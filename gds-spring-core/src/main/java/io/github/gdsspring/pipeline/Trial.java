package io.github.gdsspring.pipeline;

import java.util.Map;

/**
 * One candidate with one value for each parameter, and how it did by the metric that picks the best.
 *
 * @param method the kind of model
 * @param parameters all its parameters, with the server's defaults
 * @param train on the folds that it was trained on
 * @param validation on the fold that was held out
 */
public record Trial(
        Candidate.Method method, Map<String, Object> parameters, Scores.Folds train, Scores.Folds validation) {

    public Trial {
        parameters = Map.copyOf(parameters);
    }
}
