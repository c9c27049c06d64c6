package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.List;
import java.util.Map;

/** The options with which GDS fails, harms the server or is wrong. They are changed where that gives a right result, and else refused. */
final class OptionFaults {

    private static final double DEFAULT_DELTA = 2;
    private static final long BUCKETS_FOR_ANY_GRAPH = 1 << 20;

    private OptionFaults() {}

    static void refuse(LoadedGraph graph, Request request) {
        if (request.has(Trait.NEEDS_TWO_NODES) && graph.size().nodeCount() == 1) {
            throw new InvalidValuesException(
                    "%s needs at least two nodes, but the graph '%s' has one. Project more, or skip it for such a graph."
                            .formatted(request.name(), graph.prefix()));
        }
        Map<String, Object> options = request.options();
        if (Boolean.TRUE.equals(options.get("computeSilhouette"))
                && Pricing.number(options, "numberOfRestarts", 1) > 1) {
            throw new InvalidOptionException(
                    "%s cannot compute silhouettes with several restarts. Leave out computeSilhouette or numberOfRestarts."
                            .formatted(request.name()));
        }
        if (request.mode() == Mode.WRITE
                && Boolean.TRUE.equals(options.get("includeIntermediateCommunities"))
                && options.containsKey("minCommunitySize")) {
            throw new InvalidOptionException(
                    "%s would ignore minCommunitySize beside includeIntermediateCommunities. Use replace, which keeps to both."
                            .formatted(request.procedure()));
        }
    }

    static void avoid(LoadedGraph graph, Request request, Map<String, Object> configuration) {
        long arcs = graph.size().relationshipCount();
        if (arcs == 0 || List.of().equals(configuration.get(Subgraph.TYPES))) {
            // Betweenness samples by degree, and fails without relationships. Every score is 0 anyway.
            configuration.remove("samplingSize");
        }
        if (request.has(Trait.NEEDS_NO_PROGRESS_LOG) && request.mode() == Mode.MUTATE) {
            configuration.put("logProgress", false);
        }
        if (request.has(Trait.ONE_LEVEL_FROM_SEEDS)
                && configuration.get(Request.SEED) instanceof String seed
                && request.nodeProperties().contains(seed)) {
            List<String> labels = Subgraph.of(graph, request.filters()).labelFilter();
            if (graph.survey(
                    List.of(seed, "shared", labels),
                    Boolean.class,
                    () -> graph.queries().hasSharedValue(seed, labels))) {
                configuration.put("maxLevels", 1L);
            }
        }
        if (request.has(Trait.BUCKETS_COSTS)) {
            // No path costs more than all weights together.
            double highestCost = configuration.get(Request.WEIGHT) instanceof String weight
                    ? WeightChecks.sum(graph, Subgraph.of(graph, request.filters()), weight)
                    : (double) arcs;
            double least = Math.min(highestCost, Double.MAX_VALUE) / (double) Math.max(arcs, BUCKETS_FOR_ANY_GRAPH);
            if (least > (configuration.get("delta") instanceof Number given ? given.doubleValue() : DEFAULT_DELTA)) {
                configuration.put("delta", least);
            }
        }
    }
}
