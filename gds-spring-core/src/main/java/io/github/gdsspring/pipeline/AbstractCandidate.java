package io.github.gdsspring.pipeline;

import io.github.gdsspring.internal.option.Settings;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * What all candidates have.
 *
 * @param <C> the candidate's own type
 */
public abstract sealed class AbstractCandidate<C extends AbstractCandidate<C>> permits GradientDescent, RandomForest {

    private final Candidate.Method method;
    private final Settings settings;
    private final BiFunction<Candidate.Method, Settings, C> copy;

    AbstractCandidate(Candidate.Method method, Settings settings, BiFunction<Candidate.Method, Settings, C> copy) {
        this.method = method;
        this.settings = settings;
        this.copy = copy;
    }

    public final Candidate.Method method() {
        return method;
    }

    /** Returns the parameters that were set, under the names that GDS gives them. */
    public final Map<String, Object> parameters() {
        return settings.options();
    }

    /** Sets a parameter by its name in GDS, for those that have no step of their own. */
    @CheckReturnValue
    public final C option(String key, Object value) {
        return copy.apply(method, settings.with(key, value));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AbstractCandidate<?> that && method == that.method && settings.equals(that.settings);
    }

    @Override
    public final int hashCode() {
        return Objects.hash(method, parameters());
    }

    @Override
    public final String toString() {
        return method.name() + parameters();
    }
}
