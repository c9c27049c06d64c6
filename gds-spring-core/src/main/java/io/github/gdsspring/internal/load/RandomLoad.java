package io.github.gdsspring.internal.load;

import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.ProjectionStatements;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.NodeKeys;
import io.github.gdsspring.projection.GraphSize;
import java.util.HashMap;
import java.util.Map;

/** Generates a random graph. */
public record RandomLoad(RandomGraph random, EngineGraph graph) implements Load<LoadedGraph> {

    /** Far beyond any heap, and small enough that pricing it does not overflow. */
    private static final long MOST_PRICED = 1L << 48;

    @Override
    public String describe(EngineGraph generated) {
        return generated.describe("Generating");
    }

    @Override
    public long price() {
        // Degrees that are drawn at random can add up to more than their average says.
        double spread = "UNIFORM".equals(random.options().get("relationshipDistribution")) ? 1 : 1.25;
        int directions = "UNDIRECTED".equals(random.options().get("orientation")) ? 2 : 1;
        double arcs = spread * random.nodeCount() * random.averageDegree() * directions;
        return footprint((long) Math.min(arcs, MOST_PRICED)).loadingBytes();
    }

    @Override
    public LoadedGraph load(MemoryHold hold) {
        Map<String, Object> configuration = new HashMap<>(random.options());
        configuration.put("readConcurrency", 1);
        graph.run(
                "Generating",
                hold,
                ProjectionStatements.ofRandomGraph(random.nodeCount(), random.averageDegree(), configuration));
        return new LoadedGraph(
                graph, new GraphSize(0, 0), GraphFacts.ofUnstored(Map.of()), NodeKeys.numbers(random.nodeCount()));
    }

    @Override
    public Verdict verify(LoadedGraph loaded, MemoryHold hold) {
        return new Keep(
                loaded, footprint(loaded.refresh().size().relationshipCount()).keptBytes());
    }

    /** The number of nodes is known from the start, so the lists are laid out like those of a native projection. */
    private Footprint footprint(long arcs) {
        long nodes = Math.min(random.nodeCount(), MOST_PRICED);
        int properties = random.options().containsKey("relationshipProperty") ? 1 : 0;
        return Footprint.ofCypherNodes(nodes).plus(Footprint.ofType(nodes, arcs, properties, 1, true));
    }
}
