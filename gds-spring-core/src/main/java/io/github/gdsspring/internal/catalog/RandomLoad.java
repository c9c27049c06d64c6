package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.InstanceSettings;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.NodeKeys;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.GraphSize;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Generates a random graph. */
public final class RandomLoad {

    /** Far beyond any heap, and small enough that pricing it does not overflow. */
    private static final long MOST_PRICED = 1L << 48;

    private RandomLoad() {}

    public static LoadedGraph into(HeldGraph graph, RandomGraph random) {
        // Degrees that are drawn at random can add up to more than their average says.
        double spread = random.distribution() == RandomGraph.DegreeDistribution.UNIFORM ? 1 : 1.25;
        double arcs = spread * random.nodeCount() * random.averageDegree() * (random.isUndirected() ? 2 : 1);
        Footprint most = footprint(random, (long) Math.min(arcs, MOST_PRICED));
        try (Reservation.Hold hold =
                graph.reservation().hold(most.loadingBytes(), "Generating '" + graph.prefix() + "'")) {
            graph.run(
                    "Generating",
                    hold,
                    false,
                    jobId -> Statement.of(
                                    "CALL gds.graph.generate($graph, $nodes, $degree, $configuration) YIELD nodes")
                            .with("graph", graph.name())
                            .with("nodes", random.nodeCount())
                            .with("degree", random.averageDegree())
                            .with("configuration", configuration(random, graph, jobId)));
            GraphFacts facts = new GraphFacts(Map.of(), Map.of(), new GraphFacts.Reads(Set.of(), Set.of()), false);
            LoadedGraph loaded =
                    new LoadedGraph(graph, new GraphSize(0, 0), facts, NodeKeys.numbers(random.nodeCount()));
            graph.reservation()
                    .keep(footprint(random, loaded.refresh().size().relationshipCount())
                            .keptBytes());
            return loaded;
        }
    }

    /** The number of nodes is known from the start, so the lists are laid out like those of a native projection. */
    private static Footprint footprint(RandomGraph random, long arcs) {
        long nodes = Math.min(random.nodeCount(), MOST_PRICED);
        return Footprint.ofCypherNodes(nodes)
                .plus(Footprint.ofType(nodes, arcs, random.weight() == null ? 0 : 1, 1, true));
    }

    private static Map<String, Object> configuration(RandomGraph random, HeldGraph graph, String jobId) {
        Map<String, Object> configuration = new HashMap<>(Map.of(
                "jobId",
                jobId,
                "readConcurrency",
                1,
                "relationshipDistribution",
                random.distribution().name(),
                "orientation",
                random.isUndirected() ? "UNDIRECTED" : "NATURAL",
                "allowSelfLoops",
                random.allowsSelfLoops(),
                "aggregation",
                random.aggregation().name()));
        Long seed = random.randomSeed();
        if (seed != null) {
            configuration.put("relationshipSeed", seed);
        } else if (graph.instance().settings().reproducible()) {
            configuration.put("relationshipSeed", InstanceSettings.SEED);
        }
        RandomGraph.Weight weight = random.weight();
        if (weight != null) {
            configuration.put(
                    "relationshipProperty",
                    weight.min() < weight.max()
                            ? Map.of("name", weight.name(), "type", "RANDOM", "min", weight.min(), "max", weight.max())
                            : Map.of("name", weight.name(), "type", "FIXED", "value", weight.min()));
        }
        return configuration;
    }
}
