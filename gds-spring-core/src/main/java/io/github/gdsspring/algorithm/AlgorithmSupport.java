package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.option.Settings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * The steps that algorithms and the predictions of models share. Each returns a changed copy, and checks its value at
 * once. Do not extend it: its constructor is for the {@code pipeline} package, and may change in any release.
 *
 * @param <A> the algorithm's own type
 */
public abstract non-sealed class AlgorithmSupport<A extends AlgorithmSupport<A>> implements Algorithm {

    private final AlgorithmSpec spec;
    private final Settings settings;
    private final BiFunction<AlgorithmSpec, Settings, A> copy;

    protected AlgorithmSupport(AlgorithmSpec spec, Settings settings, BiFunction<AlgorithmSpec, Settings, A> copy) {
        this.spec = spec;
        this.settings = settings;
        this.copy = copy;
    }

    protected static AlgorithmSpec specOf(
            String procedure, List<AlgorithmSpec.Column> columns, Set<AlgorithmSpec.Trait> traits) {
        return new Definition.Spec(procedure, columns, traits, List.of(), List.of(), Map.of(), null);
    }

    final Settings settings() {
        return settings;
    }

    /** Sets the number of threads on the server. {@link #reproducible()} overrides it. */
    @CheckReturnValue
    public final A concurrency(int concurrency) {
        return option("concurrency", concurrency);
    }

    @Override
    @CheckReturnValue
    public final A reproducible() {
        return copy.apply(spec, settings.madeReproducible());
    }

    /**
     * Sets an option by its name in GDS, for those that have no step of their own.
     *
     * @param value a number, text, boolean, enum or {@link NodeRef}, or a list, array or map of those
     * @throws InvalidOptionException for a value that the option does not take, for {@code sudo}, and for the options
     *     that the library sets, such as {@code writeProperty}
     */
    @CheckReturnValue
    public final A option(String key, Object value) {
        return copy.apply(spec, settings.with(key, value));
    }

    @Override
    public final AlgorithmSpec spec() {
        return spec;
    }

    @Override
    public Map<String, Object> options() {
        return settings.options();
    }

    @Override
    public Map<String, Object> options(Mode mode) {
        return settings.options(mode.toString(), spec.procedure(mode));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AlgorithmSupport<?> that
                && getClass() == that.getClass()
                && spec.equals(that.spec)
                && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return Objects.hash(spec.procedure(), settings.values());
    }

    @Override
    public final String toString() {
        return spec.procedure() + options();
    }
}
