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

/** Looks for the relationships with which an algorithm would fail, or succeed but give a meaningless result. */
record ValueChecks(RequestChecks checks, CheckedRequest checked, MemoryHold hold) {

    void apply() {
        Request request = checked.request();
        if (checks.graph().size().relationshipCount() == 0) {
            return;
        }
        if (request.has(Trait.PROPAGATES_VECTORS)) {
            requireNonZeroEmbeddings();
        }
        if (request.has(Trait.WEIGHTS_ARE_DISTANCES) && !subgraph().types().isEmpty()) {
            requireWeightsAreDistances();
        }
        if (request.has(Trait.NEEDS_NO_CYCLE) && !subgraph().types().isEmpty()) {
            requireNoCycle();
        }
        if ((request.has(Trait.NEEDS_NO_CYCLE) || request.has(Trait.NEEDS_NO_LOOP))
                && !subgraph().types().isEmpty()) {
            requireNoLoop();
        }
    }

    /** This takes a trial run, so that mutate and write are refused before they have stored anything. */
    private void requireNonZeroEmbeddings() {
        LoadedGraph graph = checks.graph();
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
        LoadedGraph graph = checks.graph();
        Subgraph part = subgraph();
        Map<String, Object> properties = new HashMap<>(checked.configuration());
        properties.keySet().removeIf(key -> !key.endsWith("Property"));
        long tooLight = graph.remember(
                List.of("distances", part, properties),
                () -> graph.queries().countLighterThanDistance(part.labelFilter(), part.types(), properties, hold));
        if (tooLight > 0) {
            throw new InvalidValuesException(
                    "A* is right only if no weight is less than the distance between its nodes in nautical miles, but %d are. Use dijkstra, which takes any weights that are not negative."
                            .formatted(tooLight));
        }
    }

    /** On a cycle GDS repeats or leaves out the nodes that it cannot order, and reports nothing. */
    private void requireNoCycle() {
        if (checks.graph()
                .queries()
                .hasCycle(subgraph().labelFilter(), subgraph().types(), hold)) {
            throw new InvalidValuesException(
                    "%s needs a graph without cycles, but this one has some. Leave out a relationship of each; scc() finds them, as its components of several nodes."
                            .formatted(name()));
        }
    }

    private void requireNoLoop() {
        checks.graph()
                .queries()
                .findLoop(subgraph().labelFilter(), subgraph().types(), hold)
                .ifPresent(node -> {
                    throw new InvalidValuesException(
                            "%s needs a graph without %s, but %s has a relationship to itself. Leave those out, as with Projection.cypher and WHERE source <> target."
                                    .formatted(
                                            name(),
                                            checked.request().has(Trait.NEEDS_NO_CYCLE) ? "cycles" : "loops",
                                            checks.describe(node)));
                });
    }

    private Subgraph subgraph() {
        return Subgraph.of(checks.graph(), checked.request().filters());
    }

    private String name() {
        return checked.request().name();
    }
}
