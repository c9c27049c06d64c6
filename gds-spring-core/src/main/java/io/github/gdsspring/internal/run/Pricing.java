package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.internal.engine.Estimates;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.projection.GraphSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The price of running an algorithm: GDS's {@code bytesMax}, and what that leaves out. */
public final class Pricing {

    /** GDS builds its tree of progress tasks beforehand, with several for each iteration of each level. */
    private static final long BYTES_PER_ITERATION = 2048;

    private static final long DEFAULT_LEVELS = 10;

    private Pricing() {}

    /** Prices a call on a graph that is loaded. */
    static long onGraph(LoadedGraph graph, String procedure, Map<String, Object> configuration, boolean hasLevels) {
        Estimates estimates = graph.engineGraph().estimates();
        if (!estimates.existFor(procedure)) {
            return withoutEstimate(graph.size()) + progressBytes(configuration, hasLevels);
        }
        // The ends of a path do not change the estimate, so searches between other nodes share it.
        Map<String, Object> cacheKey = new HashMap<>(configuration);
        cacheKey.keySet().removeAll(Set.of("sourceNode", "targetNode"));
        return graph.remember(
                        List.of(procedure, cacheKey), () -> estimates.onGraph(procedure, graph.name(), configuration))
                + progressBytes(configuration, hasLevels);
    }

    /** Prices an algorithm on a graph of which only the size is known. */
    public static long beforeLoading(Estimates estimates, Algorithm algorithm, GraphSize size, int concurrency) {
        Algorithm.Mode mode = modeToPrice(algorithm, estimates.capabilities());
        String procedure = algorithm.spec().procedure(mode);
        estimates.capabilities().require(procedure);
        long progressBytes = progressBytes(algorithm.options(), hasLevels(algorithm));
        if (size.nodeCount() == 0 || !estimates.existFor(procedure)) {
            return withoutEstimate(size) + progressBytes;
        }
        Map<String, Object> configuration = new HashMap<>(placeholderNames(algorithm, mode));
        algorithm
                .options(mode)
                .forEach((key, value) -> configuration.put(key, RequestChecks.replaceNodes(value, node -> 0L)));
        configuration.putIfAbsent("concurrency", concurrency);
        return estimates.onSize(procedure, size, configuration) + progressBytes;
    }

    /** Prices what an algorithm's mutate mode would leave in a graph of this size. */
    public static long resultBytes(Algorithm algorithm, GraphSize size) {
        long nodes = size.nodeCount();
        if (algorithm instanceof Algorithm.MutatesProperty) {
            long dimension = number(algorithm.options(), "embeddingDimension", 0);
            return Footprint.ofNodeProperty(nodes, dimension == 0 ? 0 : nodes, (dimension + 1) / 2)
                    .keptBytes();
        }
        long perNode = algorithm.spec().has(AlgorithmSpec.Trait.TOP_K_PER_NODE) ? topK(algorithm.options()) : 1;
        return algorithm instanceof Algorithm.Mutates
                ? Footprint.ofType(nodes, nodes * perNode, 1, 4, false).keptBytes()
                : 0;
    }

    /** Returns the first mode that the algorithm has; they differ little in price. */
    static Algorithm.Mode modeToPrice(Algorithm algorithm, ServerCapabilities server) {
        return Stream.of(Algorithm.Mode.values())
                .filter(mode -> server.has(algorithm.spec().procedure(mode)))
                .findFirst()
                .orElse(Algorithm.Mode.STREAM);
    }

    /** Returns names for a result, without which the modes that store one cannot be priced. */
    static Map<String, Object> placeholderNames(Algorithm algorithm, Algorithm.Mode mode) {
        return switch (mode) {
            case MUTATE ->
                Map.of(
                        algorithm instanceof Algorithm.MutatesProperty ? "mutateProperty" : "mutateRelationshipType",
                        "gdsEstimate");
            case WRITE ->
                Map.of(
                        algorithm instanceof Algorithm.WritesProperty ? "writeProperty" : "writeRelationshipType",
                        "gdsEstimate");
            default -> Map.of();
        };
    }

    static long topK(Map<String, Object> options) {
        return number(options, "topK", number(options, "bottomK", 10));
    }

    public static long number(Map<String, Object> options, String key, long otherwise) {
        return options.get(key) instanceof Number number ? number.longValue() : otherwise;
    }

    static boolean hasLevels(Algorithm algorithm) {
        return algorithm.spec().columns().stream()
                .anyMatch(column -> column.roles().contains(Role.COMMUNITY));
    }

    /** An algorithm that GDS cannot price is given a few dozen numbers for each node and a copy of the relationships. */
    private static long withoutEstimate(GraphSize size) {
        return 256 * size.nodeCount() + 16 * size.relationshipCount();
    }

    private static long progressBytes(Map<String, Object> options, boolean hasLevels) {
        if (!options.containsKey("maxIterations") && !options.containsKey("maxLevels")) {
            return 0;
        }
        double tasks = (double) number(options, "maxIterations", 10)
                * number(options, "maxLevels", hasLevels ? DEFAULT_LEVELS : 1);
        return (long) Math.min(BYTES_PER_ITERATION * tasks, 0x1p60);
    }
}
