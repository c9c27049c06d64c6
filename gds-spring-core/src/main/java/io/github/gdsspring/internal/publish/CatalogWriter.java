package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Stores what a graph already holds, by GDS's own write and under the rules of {@link Publisher#write}. */
public final class CatalogWriter {

    private final LoadedGraph graph;
    private final Publisher publisher;

    private CatalogWriter(LoadedGraph graph, Publisher publisher) {
        this.graph = graph;
        this.publisher = publisher;
    }

    /** Throws if the graph may not store anything. */
    public static CatalogWriter of(Publisher publisher) {
        publisher.requireMayPublish();
        return new CatalogWriter(publisher.graph(), publisher);
    }

    public long nodeProperties(List<String> labels, List<String> properties, List<String> storedNames) {
        storedNames.forEach(Identifiers::quote);
        BusinessData.requireOverwritable(graph, publisher.open(), storedNames, List.of());
        if (labels.isEmpty()) {
            return 0;
        }
        List<Map<String, String>> names = IntStream.range(0, properties.size())
                .mapToObj(index -> Map.of(properties.get(index), storedNames.get(index)))
                .toList();
        return write(CatalogStatements.writeNodeProperties(labels, names, threads()));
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
        publisher.requireUnwritten(
                new Layer(type, properties, Set.of()), () -> publisher.scopes().all());
        return write(CatalogStatements.writeRelationships(type, properties, threads()));
    }

    private int threads() {
        return publisher
                .runner()
                .checks()
                .defaults()
                .threads(graph.engineGraph().capabilities());
    }

    private long write(Statement statement) {
        try (MemoryHold hold = graph.engineGraph().reserve(0, "Writing from")) {
            return publisher
                    .runner()
                    .write("Writing", hold, statement)
                    .get(0)
                    .get(0)
                    .asLong();
        }
    }
}
