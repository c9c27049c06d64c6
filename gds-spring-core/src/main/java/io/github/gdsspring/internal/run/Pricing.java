package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Capabilities;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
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
    static long onGraph(LoadedGraph graph, Algorithm algorithm, String procedure, Map<String, Object> configuration) {
        HeldGraph held = graph.held();
        if (!held.offer().has(procedure + ".estimate")) {
            return withoutEstimate(graph.size()) + iterations(algorithm);
        }
        Map<String, Object> alike = new HashMap<>(configuration);
        alike.keySet().removeAll(Set.of("sourceNode", "targetNode"));
        return graph.remember(
                List.of(procedure, alike),
                () -> estimate(held.calls(), procedure, graph.name(), configuration) + iterations(algorithm));
    }

    /** Prices an algorithm on a graph of which only the size is known. */
    public static long beforeLoading(
            Calls calls, Capabilities.Offer offer, Algorithm algorithm, GraphSize size, int concurrency) {
        Algorithm.Mode mode = modeToPrice(algorithm, offer);
        String procedure = algorithm.spec().procedure(mode);
        offer.columns(procedure);
        if (size.nodeCount() == 0 || !offer.has(procedure + ".estimate")) {
            return withoutEstimate(size) + iterations(algorithm);
        }
        Map<String, Object> configuration = new HashMap<>(standInNames(algorithm, mode));
        algorithm
                .options(mode)
                .forEach((key, value) -> configuration.put(key, AlgorithmCall.replaceNodes(value, node -> 0L)));
        configuration.putIfAbsent("concurrency", concurrency);
        Map<String, Object> counts =
                Map.of("nodeCount", size.nodeCount(), "relationshipCount", size.relationshipCount());
        Map<String, Object> graph = new HashMap<>(counts);
        graph.put("nodeProjection", Projection.ALL);
        graph.put("relationshipProjection", Projection.ALL);
        // Asked this way, GDS adds its own price for loading the graph.
        long graphAlone = calls.single(Statement.of("CALL gds.graph.project.estimate('*', '*', $counts) YIELD bytesMax")
                        .with("counts", counts))
                .get(0)
                .asLong();
        return Math.max(0, estimate(calls, procedure, graph, configuration) - graphAlone) + iterations(algorithm);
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
    public static Algorithm.Mode modeToPrice(Algorithm algorithm, Capabilities.Offer offer) {
        return Stream.of(Algorithm.Mode.values())
                .filter(mode -> offer.has(algorithm.spec().procedure(mode)))
                .findFirst()
                .orElse(Algorithm.Mode.STREAM);
    }

    /** Returns names for a result, without which the modes that store one cannot be priced. */
    public static Map<String, Object> standInNames(Algorithm algorithm, Algorithm.Mode mode) {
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

    public static long topK(Map<String, Object> options) {
        return number(options, "topK", number(options, "bottomK", 10));
    }

    public static long number(Map<String, Object> options, String key, long otherwise) {
        return options.get(key) instanceof Number number ? number.longValue() : otherwise;
    }

    private static long estimate(Calls calls, String procedure, Object graph, Map<String, Object> configuration) {
        Statement statement = Statement.of(
                "CALL %s.estimate($graph, $configuration) YIELD bytesMax".formatted(Identifiers.procedure(procedure)));
        return calls.single(statement.with("graph", graph).with("configuration", configuration))
                .get(0)
                .asLong();
    }

    /** An algorithm that GDS cannot price is given a few dozen numbers for each node and a copy of the relationships. */
    private static long withoutEstimate(GraphSize size) {
        return 256 * size.nodeCount() + 16 * size.relationshipCount();
    }

    private static long iterations(Algorithm algorithm) {
        boolean hasLevels = algorithm.spec().columns().stream()
                .anyMatch(column -> column.roles().contains(Role.COMMUNITY));
        Map<String, Object> options = algorithm.options();
        if (!options.containsKey("maxIterations") && !options.containsKey("maxLevels")) {
            return 0;
        }
        double tasks = (double) number(options, "maxIterations", 10)
                * number(options, "maxLevels", hasLevels ? DEFAULT_LEVELS : 1);
        return (long) Math.min(BYTES_PER_ITERATION * tasks, 0x1p60);
    }
}
