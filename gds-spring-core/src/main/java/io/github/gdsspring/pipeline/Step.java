package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.OptionValues;
import io.github.gdsspring.internal.option.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * An algorithm that computes a node property for a pipeline, before training and again before each prediction. It runs
 * on the pipeline's labels and types, and on its context.
 */
public final class Step {

    private static final Settings UNSET = new Settings(List.of(
            Option.of("property"), Option.names("contextNodeLabels"), Option.names("contextRelationshipTypes")));

    private final Algorithm.MutatesProperty<?> algorithm;
    private final Settings settings;

    private Step(Algorithm.MutatesProperty<?> algorithm, Settings settings) {
        this.algorithm = algorithm;
        this.settings = settings;
    }

    static Step of(Algorithm.MutatesProperty<?> algorithm, String property) {
        PipelineChecks.requireUsableAsStep(algorithm);
        return new Step(algorithm, UNSET.with("property", property));
    }

    /** Lets the algorithm see the nodes with these labels too. */
    @CheckReturnValue
    public Step contextNodeLabels(String... labels) {
        return new Step(algorithm, settings.with("contextNodeLabels", labels));
    }

    /** Returns the further labels that the algorithm sees, and that the model does not. */
    public List<String> contextNodeLabels() {
        return names("contextNodeLabels");
    }

    /** Lets the algorithm see these relationship types too. */
    @CheckReturnValue
    public Step contextRelationshipTypes(String... types) {
        return new Step(algorithm, settings.with("contextRelationshipTypes", types));
    }

    /** Returns the further types that the algorithm sees. */
    public List<String> contextRelationshipTypes() {
        return names("contextRelationshipTypes");
    }

    public Algorithm.MutatesProperty<?> algorithm() {
        return algorithm;
    }

    /** Returns the name of its result, which is in the graph only while the pipeline runs. */
    public String property() {
        return names("property").get(0);
    }

    /**
     * Returns the algorithm's options, which are reproducible if the pipeline is. They lack the labels and types that a
     * model remembers from its own training.
     */
    public Map<String, Object> options() {
        Algorithm toRun = settings.reproducible() ? algorithm.reproducible() : algorithm;
        Map<String, Object> options = new TreeMap<>(toRun.options(Algorithm.Mode.MUTATE));
        options.keySet().removeAll(Set.of(PipelineSpec.LABELS, PipelineSpec.TYPES));
        return Collections.unmodifiableMap(options);
    }

    Step madeReproducible() {
        return new Step(algorithm, settings.madeReproducible());
    }

    private List<String> names(String key) {
        return OptionValues.names(settings.values().get(key));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Step that && algorithm.equals(that.algorithm) && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return Objects.hash(algorithm, settings.values());
    }

    @Override
    public String toString() {
        return algorithm + " as " + settings.values();
    }
}
