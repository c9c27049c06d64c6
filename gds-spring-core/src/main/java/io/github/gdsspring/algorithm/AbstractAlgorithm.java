package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.Option.Meaning;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * The steps that every algorithm has. Each returns a changed copy, and checks its value at once.
 *
 * <p>Only this package can extend it. It is public because Java infers it for {@code List.of(wcc(), pageRank())}.
 *
 * @param <A> the algorithm's own type
 */
public abstract class AbstractAlgorithm<A extends AbstractAlgorithm<A>> implements Algorithm {

    private final Settings settings;

    AbstractAlgorithm(Settings settings) {
        this.settings = settings;
    }

    abstract A copy(Settings changed);

    final Settings settings() {
        return settings;
    }

    /** Runs on the nodes with any of these labels, instead of all nodes of the projected graph. */
    @CheckReturnValue
    public final A nodeLabels(String... nodeLabels) {
        return option("nodeLabels", nodeLabels);
    }

    /** Runs on the nodes with any of these labels, instead of all nodes of the projected graph. */
    @CheckReturnValue
    public final A nodeLabels(Collection<String> nodeLabels) {
        return option("nodeLabels", nodeLabels);
    }

    /** Runs on these relationship types, instead of all, which include those that an earlier mutate added. */
    @CheckReturnValue
    public final A relationshipTypes(String... relationshipTypes) {
        return option("relationshipTypes", relationshipTypes);
    }

    /** Runs on these relationship types, instead of all, which include those that an earlier mutate added. */
    @CheckReturnValue
    public final A relationshipTypes(Collection<String> relationshipTypes) {
        return option("relationshipTypes", relationshipTypes);
    }

    /** Sets the number of threads on the server. {@link #reproducible()} overrides it. */
    @CheckReturnValue
    public final A concurrency(int concurrency) {
        return option("concurrency", concurrency);
    }

    /** Sets whether the server logs the algorithm's progress, which it does by default. */
    @CheckReturnValue
    public final A logProgress(boolean logProgress) {
        return option("logProgress", logProgress);
    }

    /**
     * Makes each run on the same graph give the same result: one thread, and a fixed seed if the algorithm takes one
     * and you set none. It holds whether other steps come before or after it.
     */
    @CheckReturnValue
    public final A reproducible() {
        return copy(settings.madeReproducible());
    }

    /**
     * Sets an option by its name in GDS, for those that have no step of their own.
     *
     * @param value a number, text, boolean, enum or {@link NodeRef}, or a list, array or map of those
     * @throws InvalidOptionException for a value that the option does not take, for {@code sudo}, and for the options
     *     that the verbs of {@code ProjectedGraph} set, such as {@code writeProperty}
     */
    @CheckReturnValue
    public final A option(String key, Object value) {
        return copy(settings.with(key, value));
    }

    @Override
    public final AlgorithmSpec spec() {
        return settings.definition().spec();
    }

    @Override
    public final Map<String, Object> options() {
        return settings.options();
    }

    @Override
    public final Map<String, Object> options(Mode mode) {
        return settings.options(mode);
    }

    @Override
    public final Set<String> nodeProperties() {
        return settings.names(Meaning.NODE_PROPERTY);
    }

    @Override
    public final Set<String> relationshipProperties() {
        return settings.names(Meaning.RELATIONSHIP_PROPERTY);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AbstractAlgorithm<?> that
                && getClass() == that.getClass()
                && settings.equals(that.settings);
    }

    @Override
    public final int hashCode() {
        return settings.hashCode();
    }

    @Override
    public final String toString() {
        return spec().procedure() + options();
    }
}
