package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.internal.catalog.Descriptions;
import io.github.gdsspring.internal.catalog.EdgeLoad;
import io.github.gdsspring.internal.catalog.RandomLoad;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.Instance;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.Edges;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

record DefaultServerCatalog(
        Instance instance,
        Conversions conversions,
        @Nullable Duration timeout) implements ServerCatalog {

    @Override
    public List<GraphDescription> list() {
        return instance.events().observe("gds.graph.list", "list", "", () -> Descriptions.all(calls()));
    }

    @Override
    public Optional<GraphDescription> describe(String name) {
        Assert.hasText(name, "A graph's name must not be empty");
        return instance.events().observe("gds.graph.list", "describe", name, () -> Descriptions.of(calls(), name));
    }

    @Override
    public ProjectedGraph generate(String prefix, RandomGraph graph) {
        return open("gds.graph.generate", prefix, held -> RandomLoad.into(held, graph));
    }

    /** The stream may hold a connection to another database, so it is closed even if it is never read. */
    <E> ProjectedGraph build(String prefix, Edges<E> edges) {
        try (Stream<? extends E> all = edges.edges().get()) {
            return open("gds.graph.project", prefix, held -> new EdgeLoad<>(held, edges).load(all));
        }
    }

    /** Opens a graph that reads nothing from the database, so that the caller's transaction does not matter. */
    private ProjectedGraph open(String procedure, String prefix, Function<HeldGraph, LoadedGraph> loader) {
        String name = instance.settings().newName(prefix);
        return instance.events().observe(procedure, "project", name, () -> {
            HeldGraph held =
                    instance.hold(prefix, name, instance.settings().scope().get(), timeout);
            return new DefaultProjectedGraph(held.load(loader), conversions);
        });
    }

    private Calls calls() {
        Calls calls = instance.calls(instance.settings().scope().get(), timeout);
        // A missing plugin or a routing driver gets its own error.
        instance.capabilities().of(calls.scope(), calls::check);
        return calls;
    }
}
