package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.internal.engine.Descriptions;
import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.load.RandomLoad;
import java.util.List;
import java.util.Optional;
import org.springframework.util.Assert;

record DefaultServerCatalog(Projector projector, Events events) implements ServerCatalog {

    @Override
    public List<GraphDescription> list() {
        return events.observe("gds.graph.list", "list", "", () -> Descriptions.all(projector.callsWithoutGraph()));
    }

    @Override
    public Optional<GraphDescription> describe(String name) {
        Assert.hasText(name, "A graph's name must not be empty");
        return events.observe(
                "gds.graph.list", "describe", name, () -> Descriptions.of(projector.callsWithoutGraph(), name));
    }

    @Override
    public ProjectedGraph generate(String prefix, RandomGraph random) {
        RandomGraph seeded = projector.defaults().applyTo(random);
        return projector.project("gds.graph.generate", prefix, graph -> new RandomLoad(seeded, graph.engineGraph()));
    }
}
