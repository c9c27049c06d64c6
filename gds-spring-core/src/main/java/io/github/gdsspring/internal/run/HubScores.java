package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.Assembly;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Mends a mutate of HITS. Some servers give each node its authority score as its hub score, though they stream the right one. */
record HubScores(LoadedGraph graph, CheckedRequest mutated) {

    /** Returns the properties that it adds: the authority's, and then the hub's. */
    static List<String> names(Map<String, Object> configuration) {
        return Stream.of("auth", "hub")
                .map(score -> key(configuration, score) + configuration.get(Mutation.PROPERTY))
                .toList();
    }

    /** Tells whether there was anything to mend. */
    boolean mend() {
        Map<String, Object> configuration = new HashMap<>(mutated.configuration());
        List<String> names = names(configuration);
        String hub = names.get(1);
        List<String> labels = Subgraph.of(graph, mutated.request().filters()).labelFilter();
        if (!graph.queries().areEqual(hub, names.get(0), labels)) {
            return false;
        }
        EngineGraph engine = graph.engineGraph();
        long bytes = Rebuild.price(graph)
                + Footprint.ofCypherNodes(graph.size().nodeCount()).loadingBytes();
        try (MemoryHold hold = engine.reserve(bytes, "Adding hub scores to")) {
            String scores = engine.newScratch(hold).name();
            configuration.remove(Mutation.PROPERTY);
            Statement stream = EngineGraph.call(mutated.request().name() + "." + Mode.STREAM, configuration);
            engine.run(
                    mutated.request().procedure(),
                    hold,
                    CatalogStatements.projectValue(stream, scores, key(configuration, "hub"), hub));
            new Rebuild(graph, hold).adding(List.of(new Assembly.NodeProperty(scores, hub, labels)), List.of(), 0);
        }
        return true;
    }

    private static String key(Map<String, Object> configuration, String score) {
        return configuration.getOrDefault(score + "Property", score).toString();
    }
}
