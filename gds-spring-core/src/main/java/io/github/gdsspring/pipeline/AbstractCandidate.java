package io.github.gdsspring.pipeline;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * What all candidates have.
 *
 * @param <C> the candidate's own type
 */
public abstract sealed class AbstractCandidate<C extends AbstractCandidate<C>> permits GradientDescent, RandomForest {

    private final Candidate.Method method;
    private final Map<String, Object> parameters;

    AbstractCandidate(Candidate.Method method, Map<String, Object> parameters) {
        this.method = method;
        this.parameters = parameters;
    }

    abstract C copy(Map<String, Object> changed);

    final C with(Map<String, Object> changes) {
        return copy(Options.merge(parameters, changes));
    }

    public final Candidate.Method method() {
        return method;
    }

    /** Returns the parameters that were set, under the names that GDS gives them. */
    public final Map<String, Object> parameters() {
        return parameters;
    }

    /** Sets a parameter by its name in GDS, for those that have no step of their own. */
    @CheckReturnValue
    public final C option(String key, Object value) {
        return with(Options.of(key, value));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AbstractCandidate<?> that
                && method == that.method
                && parameters.equals(that.parameters);
    }

    @Override
    public final int hashCode() {
        return Objects.hash(method, parameters);
    }

    @Override
    public final String toString() {
        return method.name() + parameters;
    }
}
