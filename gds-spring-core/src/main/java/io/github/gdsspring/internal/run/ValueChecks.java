package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Looks for the values in a graph with which an algorithm would succeed but give a meaningless result. */
record ValueChecks(LoadedGraph graph, CheckedRequest checked, MemoryHold hold) {

    void apply() {
        Request request = checked.request();
        if (request.has(Trait.PROPAGATES_VECTORS) && graph.size().relationshipCount() > 0) {
            requireNonZeroEmbeddings();
        }
        if (request.has(Trait.WEIGHTS_ARE_DISTANCES) && !subgraph().types().isEmpty()) {
            requireWeightsAreDistances();
        }
        if (request.has(Trait.NEEDS_NO_CYCLE) && !subgraph().types().isEmpty()) {
            requireNoCycle();
        }
    }

    /** This takes a trial run, so that mutate and write are refused before they have stored anything. */
    private void requireNonZeroEmbeddings() {
        List<String> directed = subgraph().types().stream()
                .filter(type -> !Objects.requireNonNull(graph.schema().types().get(type))
                        .undirected())
                .toList();
        if (!directed.isEmpty() && !graph.queries().hasNonZeroEmbedding(name(), checked.configuration(), hold)) {
            throw new UndirectedRequiredException(
                    "Every embedding of %s would be zero, since the directed relationships %s lead nowhere after the first step. Project them with undirected()."
                            .formatted(name(), directed));
        }
    }

    private void requireWeightsAreDistances() {
        List<String> types = subgraph().typeFilter();
        Map<String, Object> properties = new HashMap<>(checked.configuration());
        properties.keySet().removeIf(key -> !key.endsWith("Property"));
        long tooLight = graph.remember(
                List.of("distances", types, properties),
                () -> graph.queries().countLighterThanDistance(types, properties, hold));
        if (tooLight > 0) {
            throw new InvalidValuesException(
                    "A* is right only if no weight is less than the distance between its nodes in nautical miles, but %d are. Use dijkstra, which takes any weights that are not negative."
                            .formatted(tooLight));
        }
    }

    /** On a cycle GDS repeats the first node for each one that it cannot order, and reports nothing. */
    private void requireNoCycle() {
        if (graph.queries().hasCycle(subgraph().labelFilter(), subgraph().typeFilter(), hold)) {
            throw new InvalidValuesException(
                    "%s needs a graph without cycles, but this one has some. scc() finds them: they are its components of several nodes, and nodes that point to themselves."
                            .formatted(name()));
        }
    }

    private Subgraph subgraph() {
        return Subgraph.of(graph, checked.request().filters());
    }

    private String name() {
        return checked.request().name();
    }
}
