package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.internal.engine.Descriptions;
import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.load.RandomLoad;
import io.github.gdsspring.internal.run.RunDefaults;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.Assert;

record DefaultServerCatalog(Supplier<Projector> projector, RunDefaults defaults, Events events)
        implements ServerCatalog {

    @Override
    public List<GraphDescription> list() {
        return events.observe(
                "gds.graph.list",
                "list",
                "",
                () -> Descriptions.all(projector.get().callsWithoutGraph()));
    }

    @Override
    public Optional<GraphDescription> describe(String name) {
        Assert.hasText(name, "A graph's name must not be empty");
        return events.observe(
                "gds.graph.list",
                "describe",
                name,
                () -> Descriptions.of(projector.get().callsWithoutGraph(), name));
    }

    @Override
    public ProjectedGraph generate(String prefix, RandomGraph random) {
        return projector
                .get()
                .project(
                        "gds.graph.generate",
                        prefix,
                        graph -> new RandomLoad(defaults.applyTo(random), graph.engine()));
    }
}
