package io.github.gdsspring.algorithm;

import io.github.gdsspring.internal.option.Option.Meaning;
import io.github.gdsspring.internal.option.Settings;
import java.util.Collection;
import java.util.Set;
import java.util.function.BiFunction;
import org.springframework.lang.CheckReturnValue;

/**
 * The steps that every algorithm has. Each returns a changed copy, and checks its value at once.
 *
 * <p>Only this package can extend it. It is public because Java infers it for {@code List.of(wcc(), pageRank())}.
 *
 * @param <A> the algorithm's own type
 */
public abstract class AbstractAlgorithm<A extends AbstractAlgorithm<A>> extends AlgorithmSupport<A> {

    AbstractAlgorithm(AlgorithmSpec spec, Settings settings, BiFunction<AlgorithmSpec, Settings, A> copy) {
        super(spec, settings, copy);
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

    /** Sets whether the server logs the algorithm's progress, which it does by default. */
    @CheckReturnValue
    public final A logProgress(boolean logProgress) {
        return option("logProgress", logProgress);
    }

    @Override
    public final Set<String> nodeProperties() {
        return settings().names(Meaning.NODE_PROPERTY);
    }

    @Override
    public final Set<String> relationshipProperties() {
        return settings().names(Meaning.RELATIONSHIP_PROPERTY);
    }
}
