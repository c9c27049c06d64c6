package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;

/** Removes parts of a graph. Their bytes go back to the reservation, and the public verbs return how many. */
public record Drops(LoadedGraph graph) {

    public long nodeProperties(List<String> properties) {
        return graph.change(() -> dropNodeProperties(properties));
    }

    public long relationships(String type) {
        return graph.change(() -> dropRelationships(type));
    }

    private long dropNodeProperties(List<String> properties) {
        NameChecks names = NameChecks.of(graph);
        names.requireNodeProperties(properties);
        List<String> loaded = properties.stream()
                .filter(property -> names.schema().kindOf(property) != null)
                .toList();
        long leastBytes = loaded.size()
                * Footprint.ofNodeProperty(graph.size().nodeCount(), 0, 0).keptBytes();
        long freed = loaded.isEmpty() ? 0 : drop(CatalogStatements.dropNodeProperties(loaded), leastBytes);
        graph.replaceFacts(graph.facts().withoutNodeProperties(properties));
        properties.forEach(graph.mutatedProperties()::remove);
        return freed;
    }

    /** Drops what one mutate added. Its bytes are known, which spares measuring the graph. */
    public void nodeProperties(List<String> properties, long bytes) {
        graph.change(() -> {
            EngineGraph engine = graph.engineGraph();
            try (MemoryHold hold = engine.reserve(0, "Dropping part of")) {
                engine.run("Dropping", hold, CatalogStatements.dropNodeProperties(properties));
                engine.memory().keep(-bytes);
            }
            graph.forget(properties);
            return graph.refresh();
        });
    }

    private long dropRelationships(String type) {
        NameChecks names = NameChecks.of(graph);
        boolean loaded = names.hasType(type, List.of());
        if (loaded && names.schema().types().size() == 1) {
            throw new InvalidOptionException(
                    "'%s' is the graph's last relationship type, which GDS cannot drop. Close the graph, or filter it."
                            .formatted(type));
        }
        long freed = loaded ? drop(CatalogStatements.dropRelationships(type), 0) : 0;
        graph.replaceFacts(graph.facts().withTypes(types -> types.remove(type)));
        graph.mutatedTypes().remove(type);
        return freed;
    }

    /** The reservation does not know each part's share, so the rest is measured, or estimated where GDS cannot measure. */
    private long drop(Statement statement, long leastBytes) {
        EngineGraph engine = graph.engineGraph();
        // Ending the hold publishes the smaller claim.
        try (MemoryHold hold = engine.reserve(0, "Dropping part of")) {
            long keptBytes = engine.memory().keptBytes();
            long arcsBefore = graph.size().relationshipCount();
            engine.run("Dropping", hold, statement);
            GraphSize size = graph.refresh().size();
            long arcs = arcsBefore - size.relationshipCount();
            long byCounts = leastBytes
                    + (arcs > 0
                            ? Footprint.ofType(size.nodeCount(), arcs, 0, 1, true)
                                    .keptBytes()
                            : 0);
            long left = engine.measure(Math.max(0, keptBytes - byCounts));
            long freed = Math.max(0, keptBytes - left);
            engine.memory().keep(-freed);
            return freed;
        }
    }
}
