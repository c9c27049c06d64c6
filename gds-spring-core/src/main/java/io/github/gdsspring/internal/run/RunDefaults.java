package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.option.Reproducibility;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instance's settings for work that does not say otherwise. This is the one place that applies them.
 *
 * @param concurrency null for the least of the server's cores and its licence's cap
 * @param reproducible whether all work gets one thread and a seed, whatever it asks for
 */
public record RunDefaults(@Nullable Integer concurrency, boolean reproducible) {

    public int threads(ServerCapabilities server) {
        return Objects.requireNonNullElseGet(concurrency, server::defaultConcurrency);
    }

    public Projection applyTo(Projection projection) {
        return reproducible && projection instanceof StoreProjection store ? store.readConcurrency(1) : projection;
    }

    public PipelineSpec applyTo(Pipeline<?> pipeline) {
        return (reproducible ? pipeline.reproducible() : pipeline).spec();
    }

    public Sampling applyTo(Sampling sampling) {
        return reproducible ? sampling.reproducible() : sampling;
    }

    public RandomGraph applyTo(RandomGraph graph) {
        return reproducible ? graph.reproducible() : graph;
    }

    Map<String, Object> optionsOf(Algorithm algorithm, Algorithm.Mode mode) {
        return reproducible
                ? Reproducibility.withOneWriter(algorithm.reproducible().options(mode))
                : algorithm.options(mode);
    }
}
