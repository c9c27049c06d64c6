package io.github.gdsspring;

import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.GraphName;
import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.graph.OpenGraphs;
import io.github.gdsspring.internal.graph.Servers;
import io.github.gdsspring.internal.load.GraphLoader;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.publish.PublishSettings;
import io.github.gdsspring.internal.run.RunDefaults;
import io.github.gdsspring.internal.server.Calls;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the graphs of one {@code GdsGraphs} under one time limit, and holds what their verbs share. */
record Projector(
        Servers servers,
        OpenGraphs graphs,
        RunDefaults defaults,
        Events events,
        Conversions conversions,
        PublishSettings publishing,
        @Nullable Duration timeout) {

    /** Opens a graph and loads it, whatever transaction the caller is in. The procedure names the work in metrics. */
    ProjectedGraph project(String procedure, String prefix, Load.Planner planner) {
        return project(name -> graphs.open(name, currentEngine(), timeout), procedure, prefix, planner);
    }

    /** The same for a graph that is derived from another, and so belongs into that one's engine. */
    ProjectedGraph derive(
            OpenGraph parent, boolean inheritsIds, String procedure, String prefix, Load.Planner planner) {
        Function<GraphName, OpenGraph> opener = name -> {
            parent.lease().check();
            return inheritsIds
                    ? graphs.openHeir(name, parent, timeout)
                    : graphs.open(name, parent.engineGraph().engine(), timeout);
        };
        return project(opener, procedure, prefix, planner);
    }

    private ProjectedGraph project(
            Function<GraphName, OpenGraph> opener, String procedure, String prefix, Load.Planner planner) {
        GraphName name = graphs.newName(prefix);
        return events.observeOpening(
                procedure, "project", name.unique(), () -> load(opener.apply(name), planner), ProjectedGraph::close);
    }

    private ProjectedGraph load(OpenGraph open, Load.Planner planner) {
        LoadedGraph loaded = GraphLoader.load(open, planner);
        try {
            return new DefaultProjectedGraph(open, loaded, this);
        } catch (RuntimeException | Error failure) {
            open.close();
            throw failure;
        }
    }

    /** Returns the engine of the database and user that are selected on this thread. */
    Engine currentEngine() {
        return servers.currentEngine();
    }

    Calls callsWithoutGraph() {
        return graphs.callsWithoutGraph(currentEngine(), timeout);
    }

    Projector withTimeout(Duration limit) {
        return new Projector(servers, graphs, defaults, events, conversions, publishing, limit);
    }
}
