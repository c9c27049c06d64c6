package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;

/** Removes parts of a graph. Each verb returns the bytes that it gave back to the reservation. */
public record Drops(LoadedGraph graph) {

    public long nodeProperties(List<String> properties) {
        Names names = new Names(graph);
        names.requireNodeProperties(properties);
        List<String> loaded = properties.stream()
                .filter(property -> names.schema().kindOf(property) != null)
                .toList();
        long leastBytes = loaded.size()
                * Footprint.ofNodeProperty(graph.size().nodeCount(), 0, 0).keptBytes();
        long freed = loaded.isEmpty()
                ? 0
                : drop(
                        Statement.of("CALL gds.graph.nodeProperties.drop($graph, $names, {concurrency: 1})")
                                .with("names", loaded),
                        leastBytes);
        graph.forget(graph.facts().withoutNodeProperties(properties));
        properties.forEach(graph.mutatedProperties()::remove);
        return freed;
    }

    public long relationships(String type) {
        Names names = new Names(graph);
        boolean loaded = names.hasType(type, List.of());
        if (loaded && names.schema().types().size() == 1) {
            throw new InvalidOptionException(
                    "'%s' is the graph's last relationship type, which GDS cannot drop. Close the graph, or filter it."
                            .formatted(type));
        }
        long freed = loaded
                ? drop(
                        Statement.of("CALL gds.graph.relationships.drop($graph, $type)")
                                .with("type", type),
                        0)
                : 0;
        graph.forget(graph.facts().withTypes(types -> types.remove(type)));
        graph.mutatedTypes().remove(type);
        return freed;
    }

    /** The reservation is one sum, so what is left is measured. Where GDS cannot do that, the counts decide. */
    private long drop(Statement statement, long leastBytes) {
        HeldGraph held = graph.held();
        // Ending the hold publishes the smaller claim.
        try (Reservation.Hold hold = held.reservation().hold(0, "Dropping part of '" + held.prefix() + "'")) {
            long keptBytes = held.reservation().keptBytes();
            long arcsBefore = graph.size().relationshipCount();
            held.run("Dropping", hold, false, jobId -> statement.with("graph", graph.name()));
            GraphSize size = graph.refresh().size();
            long arcs = arcsBefore - size.relationshipCount();
            long byCounts = leastBytes
                    + (arcs > 0
                            ? Footprint.ofType(size.nodeCount(), arcs, 0, 1, true)
                                    .keptBytes()
                            : 0);
            long left = held.catalog()
                    .measure(graph.name(), size, held::check, unknown -> Math.max(0, keptBytes - byCounts));
            long freed = Math.max(0, keptBytes - left);
            held.reservation().keep(-freed);
            return freed;
        }
    }
}
