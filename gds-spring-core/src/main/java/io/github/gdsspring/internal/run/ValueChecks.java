package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.internal.engine.GraphQueries;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Looks for the relationships with which an algorithm would fail, or succeed but give a meaningless result. */
record ValueChecks(RequestChecks checks, CheckedRequest checked, MemoryHold hold) {

    /** Returns the memory that the checks need. They end before the algorithm starts, and so share its hold. */
    static long price(LoadedGraph graph, Request request) {
        return mayDropWeights(graph, request) ? GraphQueries.bytesToFindParallel(graph.size()) : 0;
    }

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
        if (mayDropWeights(checks.graph(), request)) {
            requireNoParallel();
        }
    }

    /** Of several relationships to one neighbour, GDS takes the weight of whichever comes first. */
    private static boolean mayDropWeights(LoadedGraph graph, Request request) {
        if (!request.has(Trait.COMPARES_NEIGHBOURS) || request.weights().isEmpty()) {
            return false;
        }
        List<String> types = Subgraph.of(graph, request.filters()).types();
        return types.size() > 1
                || types.stream().map(graph.facts().types()::get).anyMatch(type -> type == null || !type.merged());
    }

    private void requireNoParallel() {
        LoadedGraph graph = checks.graph();
        Subgraph part = subgraph();
        String weight = String.valueOf(checked.request().options().get(Request.WEIGHT));
        List<?> pair = graph.survey(
                List.of(weight, "parallel", part),
                List.class,
                () -> graph.queries()
                        .findParallel(part.labelFilter(), part.types(), hold)
                        .orElse(List.of()));
        if (!pair.isEmpty()) {
            throw new InvalidValuesException(
                    "%1$s would use only one '%2$s' of the relationships from %3$s to %4$s. Merge parallel relationships, as with sum(\"%2$s\") or max(\"%2$s\") in the projection. To merge those of different types, use relationships(Projection.ALL, r -> r.sum(\"%2$s\")), or aggregate them in a query."
                            .formatted(name(), weight, checks.describe((Long) pair.get(0)), checks.describe((Long)
                                    pair.get(1))));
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
