package io.github.gdsspring;

import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphName;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.graph.OpenModel;
import io.github.gdsspring.internal.load.GraphLoader;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.server.Calls;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes graphs in one database and under one time limit, whatever transaction the caller is in. */
record Projector(
        Components components, Engine engine, @Nullable Duration timeout) {

    /** Opens a graph and loads it. The procedure names the work in metrics. */
    ProjectedGraph project(String procedure, String prefix, Function<OpenGraph, Load<?>> plan) {
        GraphName name = components.names().next(prefix);
        return components.events().observe(procedure, "project", name.unique(), () -> {
            OpenGraph open = components.graphs().open(name, engine, timeout);
            LoadedGraph loaded = GraphLoader.load(open, () -> plan.apply(open));
            return new DefaultProjectedGraph(open, loaded, this);
        });
    }

    OpenModel openModel(EngineGraph graph) {
        return components.graphs().openModel(graph, engine);
    }

    Calls callsWithoutGraph() {
        return components.graphs().callsWithoutGraph(engine, timeout);
    }
}
