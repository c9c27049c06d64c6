package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.internal.catalog.Descriptions;
import io.github.gdsspring.internal.catalog.RandomLoad;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.Instance;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.Conversions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

record DefaultServerCatalog(
        Instance instance,
        Conversions conversions,
        @Nullable Duration timeout) implements ServerCatalog {

    @Override
    public List<GraphDescription> list() {
        return instance.events().observe("gds.graph.list", "list", "", () -> Descriptions.all(instance.calls(timeout)));
    }

    @Override
    public Optional<GraphDescription> describe(String name) {
        Assert.hasText(name, "A graph's name must not be empty");
        return instance.events()
                .observe("gds.graph.list", "describe", name, () -> Descriptions.of(instance.calls(timeout), name));
    }

    @Override
    public ProjectedGraph generate(String prefix, RandomGraph graph) {
        return open("gds.graph.generate", prefix, held -> RandomLoad.into(held, graph));
    }

    /** Opens a graph in the current scope, whatever transaction the caller is in. */
    ProjectedGraph open(String procedure, String prefix, Function<HeldGraph, LoadedGraph> loader) {
        String name = instance.settings().newName(prefix);
        return instance.events().observe(procedure, "project", name, () -> {
            HeldGraph held =
                    instance.hold(prefix, name, instance.settings().scope().get(), timeout);
            return new DefaultProjectedGraph(held.load(loader), conversions);
        });
    }
}
