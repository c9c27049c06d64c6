package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.GraphSchema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;

/** Stores what a graph already holds, by GDS's own write and under the rules of {@link Publisher#write}. */
public final class CatalogWriter {

    private final LoadedGraph graph;
    private final Publisher publisher;

    private CatalogWriter(LoadedGraph graph, Publisher publisher) {
        this.graph = graph;
        this.publisher = publisher;
    }

    /** Throws if the graph may not store anything. */
    public static CatalogWriter of(LoadedGraph graph, Conversions conversions) {
        Publisher publisher = new Publisher(graph, conversions);
        publisher.requireMayPublish();
        return new CatalogWriter(graph, publisher);
    }

    public long nodeProperties(List<String> labels, List<String> properties, List<String> storedNames) {
        storedNames.forEach(Identifiers::quote);
        BusinessData.requireOverwritable(graph, storedNames, List.of());
        if (labels.isEmpty()) {
            return 0;
        }
        List<Map<String, String>> names = IntStream.range(0, properties.size())
                .mapToObj(index -> Map.of(properties.get(index), storedNames.get(index)))
                .toList();
        return write(Statement.of(
                        "CALL gds.graph.nodeProperties.write($graph, $names, $labels, $configuration) YIELD propertiesWritten")
                .with("names", names)
                .with("labels", labels));
    }

    public long relationships(String type, List<String> properties) {
        if (type.equals(GraphSchema.UNNAMED) || graph.facts().reads().types().contains(type)) {
            throw new PublishRefusedException(
                    "The relationships '%s' came from the database, so writing them would copy the stored ones. Nothing was written. Write a type that mutate added."
                            .formatted(type));
        }
        if (Objects.requireNonNull(graph.schema().types().get(type)).undirected()) {
            throw new PublishRefusedException(
                    "The relationships '%s' are undirected, and GDS would store each of them twice. Nothing was written. Stream them, and store one of each pair as Computed.relationships."
                            .formatted(type));
        }
        publisher.requireUnwritten(new Layer(type, properties, Set.of()), () -> new Scopes(graph).all());
        // The fourth argument has no default on the LTS line.
        String call = properties.isEmpty()
                ? "gds.graph.relationship.write($graph, $type, '', $configuration)"
                : "gds.graph.relationshipProperties.write($graph, $type, $properties, $configuration)";
        return write(Statement.of("CALL " + call + " YIELD relationshipsWritten")
                .with("type", type)
                .with("properties", properties));
    }

    /** GDS commits as it goes, so the lease is proved on both sides. */
    private long write(Statement statement) {
        HeldGraph held = graph.held();
        int threads = held.instance().concurrency(held.offer());
        try (Reservation.Hold hold = held.reservation().hold(0, "Writing from '" + held.prefix() + "'")) {
            held.confirmMayWrite();
            List<Record> rows = held.run(
                    "Writing",
                    hold,
                    true,
                    jobId -> statement
                            .with("graph", graph.name())
                            .with("configuration", Map.of("concurrency", threads, "jobId", jobId)));
            held.confirmLease();
            return rows.get(0).get(0).asLong();
        }
    }
}
