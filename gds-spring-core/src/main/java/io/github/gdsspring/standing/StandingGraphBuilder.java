package io.github.gdsspring.standing;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Builds a {@link StandingGraph}. */
public final class StandingGraphBuilder {

    private final GdsGraphs graphs;
    private final String prefix;
    private final Projection projection;

    private Duration maxAge = Duration.ofHours(1);
    private @Nullable Duration refreshInterval;
    private Consumer<ProjectedGraph> preparation = graph -> {};
    private List<Algorithm> requests = List.of();

    StandingGraphBuilder(GdsGraphs graphs, String prefix, Projection projection) {
        this.graphs = graphs;
        this.prefix = prefix;
        this.projection = projection;
    }

    /**
     * Sets the age at which a graph is dropped and no longer read, even if every refresh has failed. The default is
     * an hour: its lease keeps the whole database from reusing space.
     */
    public StandingGraphBuilder maxAge(Duration age) {
        Assert.isTrue(age.toMillis() > 0, "maxAge must be positive");
        this.maxAge = age;
        return this;
    }

    /** Sets the age at which a graph is refreshed in the background. The default is half of the maximum age. */
    public StandingGraphBuilder refreshEvery(Duration interval) {
        Assert.isTrue(interval.toMillis() > 0, "refreshEvery must be positive");
        this.refreshInterval = interval;
        return this;
    }

    /** Sets work, such as {@code mutate}, that each new graph gets before any reader sees it. Readers cannot change it. */
    public StandingGraphBuilder prepare(Consumer<ProjectedGraph> work) {
        this.preparation = work;
        return this;
    }

    /**
     * Keeps room for requests like these from the start. It is needed only for those that take much more memory than a
     * search or a centrality, such as wide embeddings.
     */
    public StandingGraphBuilder keepRoomFor(Algorithm... algorithms) {
        this.requests = List.of(algorithms);
        return this;
    }

    public StandingGraph build() {
        Duration interval = Objects.requireNonNullElse(refreshInterval, maxAge.dividedBy(2));
        Assert.isTrue(
                interval.compareTo(maxAge) < 0,
                () -> "refreshEvery (%s) must be less than maxAge (%s). Raise maxAge.".formatted(interval, maxAge));
        return new DefaultStandingGraph(
                new Copies(graphs, prefix, projection, preparation, requests), maxAge, interval);
    }
}
