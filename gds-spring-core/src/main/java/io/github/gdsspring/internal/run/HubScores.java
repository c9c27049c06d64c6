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

/** Mends a mutate of HITS. Some servers give each node its authority score as its hub score, though they stream the right one. */
record HubScores(LoadedGraph graph, CheckedRequest mutated) {

    void mend(MemoryHold hold) {
        Map<String, Object> configuration = new HashMap<>(mutated.configuration());
        Object suffix = configuration.remove(Mutation.PROPERTY);
        String hub = configuration.getOrDefault("hubProperty", "hub").toString();
        String authority = configuration.getOrDefault("authProperty", "auth").toString();
        List<String> labels = Subgraph.of(graph, mutated.request().filters()).labelFilter();
        if (!graph.queries().areEqual(hub + suffix, authority + suffix, labels)) {
            return;
        }
        EngineGraph engine = graph.engineGraph();
        EngineGraph scores = engine.newScratch();
        long bytes = Rebuild.price(graph)
                + Footprint.ofCypherNodes(graph.size().nodeCount()).loadingBytes();
        try (MemoryHold more = engine.reserve(bytes, "Adding hub scores to")) {
            Statement stream = EngineGraph.call(mutated.request().name() + "." + Mode.STREAM, configuration);
            engine.run(
                    mutated.request().procedure(),
                    hold,
                    CatalogStatements.projectValue(stream, scores.name(), hub, hub + suffix));
            new Rebuild(graph, more)
                    .adding(List.of(new Assembly.NodeProperty(scores.name(), hub + suffix, labels)), List.of(), 0);
        } finally {
            engine.dropScratch(scores);
        }
    }
}
