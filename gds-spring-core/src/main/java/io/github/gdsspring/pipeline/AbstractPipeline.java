package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.OptionValues;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * The settings that every training has.
 *
 * @param <P> the pipeline's own type
 */
public abstract sealed class AbstractPipeline<P extends AbstractPipeline<P>>
        permits SupervisedPipeline, GraphSagePipeline {

    private final PipelineSpec spec;
    private final Function<PipelineSpec, P> copy;

    AbstractPipeline(PipelineSpec spec, Function<PipelineSpec, P> copy) {
        this.spec = spec;
        this.copy = copy;
    }

    /** Returns everything that was set. */
    public final PipelineSpec spec() {
        return spec;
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
        return copy.apply(spec.madeReproducible());
    }

    /** Sets an option of the training by its name in GDS, for those that have no step of their own. */
    @CheckReturnValue
    public final P option(String key, Object value) {
        return copy.apply(spec.with(key, value));
    }

    // The spec says which pipelines have a public step that calls each of the following.

    final P addStep(Algorithm.MutatesProperty<?> algorithm, String property) {
        return addStep(algorithm, property, UnaryOperator.identity());
    }

    final P addStep(Algorithm.MutatesProperty<?> algorithm, String property, UnaryOperator<Step> customizer) {
        return copy.apply(spec.plus(customizer.apply(Step.of(algorithm, property))));
    }

    final P addFeature(String[] nodeProperties) {
        return addFeature(null, nodeProperties);
    }

    final P addFeature(@Nullable LinkFeature combiner, String[] nodeProperties) {
        Object names = Option.names(combiner == null ? "features" : "feature").accept(nodeProperties);
        return copy.apply(spec.plus(new PipelineSpec.Feature(combiner, OptionValues.names(names))));
    }

    final P addCandidate(Candidate candidate) {
        return copy.apply(spec.plus(candidate));
    }

    final P setMetric(ClassificationMetric metric) {
        return option("metrics", List.of(metric.name()));
    }

    final P setMetric(RegressionMetric metric) {
        return option("metrics", List.of(metric));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AbstractPipeline<?> that && spec.equals(that.spec);
    }

    @Override
    public final int hashCode() {
        return spec.hashCode();
    }

    @Override
    public final String toString() {
        return spec.toString();
    }
}
