package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.Settings;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * The settings that every training has.
 *
 * @param <P> the pipeline's own type
 */
public abstract sealed class AbstractPipeline<P extends AbstractPipeline<P>>
        permits SupervisedPipeline, GraphSagePipeline {

    private final PipelineSpec.Kind kind;
    private final Settings settings;

    /** The steps, features and candidates, in the order in which they were added. */
    private final List<Object> parts;

    private final Copy<P> copy;

    AbstractPipeline(PipelineSpec.Kind kind, Settings settings, List<Object> parts, Copy<P> copy) {
        this.kind = kind;
        this.settings = settings;
        this.parts = parts;
        this.copy = copy;
    }

    /** Returns everything that was set. */
    public final PipelineSpec spec() {
        return new DefaultPipelineSpec(
                kind,
                parts(DefaultStep.class)
                        .map(step -> settings.reproducible() ? step.madeReproducible() : step)
                        .toList(),
                parts(PipelineSpec.Feature.class).toList(),
                parts(Candidate.class).toList(),
                settings.options(option -> option.calls().contains("split")),
                settings.options(option -> option.calls().contains("tuning")),
                settings.options(option -> option.calls().isEmpty()),
                settings.reproducible());
    }

    /** Sets the number of threads on the server. {@link #reproducible()} overrides it. */
    @CheckReturnValue
    public final P concurrency(int concurrency) {
        return option("concurrency", concurrency);
    }

    /** Sets the seed of the training's random choices. */
    @CheckReturnValue
    public final P randomSeed(long randomSeed) {
        return option("randomSeed", randomSeed);
    }

    /** Makes each training on the same graph give the same model: one thread, and a fixed seed if you set none. */
    @CheckReturnValue
    public final P reproducible() {
        return copy.of(kind, settings.madeReproducible(), parts);
    }

    /** Sets an option of the training by its name in GDS, for those that have no step of their own. */
    @CheckReturnValue
    public final P option(String key, Object value) {
        P changed = copy.of(kind, settings.with(key, value).requireNoMisspeltKey(), parts);
        PipelineChecks.requireOneSourceOfNegatives(changed.spec());
        return changed;
    }

    // pipelines.yaml says which pipelines have a public step that calls each of the following.

    final P addStep(Algorithm.MutatesProperty<?> algorithm, String property) {
        return addStep(algorithm, property, UnaryOperator.identity());
    }

    final P addStep(Algorithm.MutatesProperty<?> algorithm, String property, UnaryOperator<Step> customizer) {
        Step step = customizer.apply(new DefaultStep(algorithm, property, List.of(), List.of()));
        PipelineChecks.requireFits(spec(), step);
        return plus(step);
    }

    final P addFeature(String[] nodeProperties) {
        return addFeature(null, nodeProperties);
    }

    final P addFeature(@Nullable LinkFeature combiner, String[] nodeProperties) {
        List<String> names = Option.acceptNames(combiner == null ? "features" : "feature", nodeProperties);
        PipelineChecks.requireNoTarget(spec(), names);
        return plus(new PipelineSpec.Feature(combiner, names));
    }

    final P addCandidate(Candidate candidate) {
        if (candidate instanceof RandomForest forest) {
            PipelineChecks.requireFits(spec(), forest);
        }
        return plus(candidate);
    }

    final P setMetric(ClassificationMetric metric) {
        return option("metrics", List.of(metric.name()));
    }

    final P setMetric(RegressionMetric metric) {
        return option("metrics", List.of(metric));
    }

    private P plus(Object part) {
        return copy.of(
                kind, settings, Stream.concat(parts.stream(), Stream.of(part)).toList());
    }

    private <T> Stream<T> parts(Class<T> type) {
        return parts.stream().filter(type::isInstance).map(type::cast);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AbstractPipeline<?> that && spec().equals(that.spec());
    }

    @Override
    public final int hashCode() {
        return spec().hashCode();
    }

    @Override
    public final String toString() {
        return kind.namespace() + settings.options() + parts;
    }

    /** The constructor of a kind of pipeline, by which each step makes its copy. */
    interface Copy<P> {

        P of(PipelineSpec.Kind kind, Settings settings, List<Object> parts);
    }
}
