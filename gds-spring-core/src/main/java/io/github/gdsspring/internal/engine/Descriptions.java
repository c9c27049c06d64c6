package io.github.gdsspring.internal.engine;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.neo4j.driver.Record;

/** Describes graphs without measuring them or counting their degrees, both of which walk the graph. */
public final class Descriptions {

    private static final String COLUMNS =
            " YIELD graphName, database, nodeCount, relationshipCount, schemaWithOrientation, density, creationTime, modificationTime";

    private Descriptions() {}

    public static List<GraphDescription> all(Calls calls) {
        return here(calls, Statement.of("CALL gds.graph.list()" + COLUMNS));
    }

    public static Optional<GraphDescription> of(Calls calls, String name) {
        return here(calls, Statement.of("CALL gds.graph.list($graph)" + COLUMNS).with("graph", name)).stream()
                .findFirst();
    }

    public static GraphDescription of(EngineGraph graph) {
        return of(graph.calls(), graph.name())
                .orElseThrow(() -> new GraphGoneException(
                        "Graph %s was dropped from outside, or the server restarted. Project it again."
                                .formatted(graph.name())));
    }

    /** Returns the description with the node properties that this schema gives each label. */
    public static GraphDescription withLabelsOf(GraphSchema schema, GraphDescription graph) {
        return new GraphDescription(
                graph.name(),
                graph.database(),
                graph.size(),
                labelsIn(schema),
                graph.types(),
                graph.density(),
                graph.created(),
                graph.modified());
    }

    private static Map<String, Set<String>> labelsIn(GraphSchema schema) {
        Map<String, Set<String>> labels = new TreeMap<>();
        schema.labels().forEach((label, properties) -> labels.put(label, Set.copyOf(properties.keySet())));
        return Collections.unmodifiableMap(labels);
    }

    /** GDS lists the user's graphs of all databases. */
    private static List<GraphDescription> here(Calls calls, Statement listing) {
        String text =
                "CALL db.info() YIELD name " + listing.text() + " WHERE database = name RETURN * ORDER BY graphName";
        return calls.list(new Statement(text, listing.parameters())).stream()
                .map(Descriptions::read)
                .toList();
    }

    private static GraphDescription read(Record row) {
        GraphSchema schema = GraphSchema.of(row);
        Map<String, GraphDescription.Type> types = new TreeMap<>();
        schema.types()
                .forEach((name, type) ->
                        types.put(name, new GraphDescription.Type(type.undirected(), Set.copyOf(type.properties()))));
        return new GraphDescription(
                row.get("graphName").asString(),
                row.get("database").asString(),
                schema.size(),
                labelsIn(schema),
                Collections.unmodifiableMap(types),
                row.get("density").asDouble(),
                row.get("creationTime").asZonedDateTime().toInstant(),
                row.get("modificationTime").asZonedDateTime().toInstant());
    }
}
