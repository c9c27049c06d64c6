package io.github.gdsspring.pipeline;

import java.util.Map;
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

    AbstractPipeline(PipelineSpec spec) {
        this.spec = spec;
    }

    abstract P copy(PipelineSpec changed);

    final P with(Map<String, Object> changes) {
        return copy(spec.with(changes));
    }

    /** Returns everything that was set. */
    public final PipelineSpec spec() {
        return spec;
    }

    /** Sets the number of threads on the server. {@link #reproducible()} overrides it. */
    @CheckReturnValue
    public final P concurrency(int concurrency) {
        return with(Bounds.POSITIVE.one("concurrency", concurrency));
    }

    /** Sets the seed of the training's random choices. */
    @CheckReturnValue
    public final P randomSeed(long randomSeed) {
        return with(Options.of("randomSeed", randomSeed));
    }

    /** Makes each training on the same graph give the same model: one thread, and a fixed seed if you set none. */
    @CheckReturnValue
    public final P reproducible() {
        return copy(spec.madeReproducible());
    }

    /** Sets an option of the training by its name in GDS, for those that have no step of their own. */
    @CheckReturnValue
    public final P option(String key, Object value) {
        return with(Options.free(key, value));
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
