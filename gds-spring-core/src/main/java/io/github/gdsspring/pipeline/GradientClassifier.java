package io.github.gdsspring.pipeline;

import java.util.Arrays;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;

/**
 * A classifier that is trained by gradient descent, and can be told which examples matter more.
 *
 * @param <C> the candidate's own type
 */
public abstract sealed class GradientClassifier<C extends GradientClassifier<C>> extends GradientDescent<C>
        permits LogisticRegression, Mlp {

    GradientClassifier(Candidate.Method method, Map<String, Object> parameters) {
        super(method, parameters);
    }

    /** Sets how much more the examples that it gets wrong count, by default no more. */
    @CheckReturnValue
    public final C focusWeight(double focusWeight) {
        return with(Bounds.NOT_NEGATIVE.one("focusWeight", focusWeight));
    }

    /** Tunes {@link #focusWeight(double)}. */
    @CheckReturnValue
    public final C focusWeight(double from, double below) {
        return with(Bounds.NOT_NEGATIVE.range("focusWeight", from, below));
    }

    /** Sets a weight for each class, in ascending order of class. For links: no link, then link. */
    @CheckReturnValue
    public final C classWeights(double... classWeights) {
        return with(Bounds.NOT_NEGATIVE.each(
                "classWeights", Arrays.stream(classWeights).boxed().toList()));
    }
}
