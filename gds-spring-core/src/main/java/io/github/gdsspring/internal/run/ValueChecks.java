package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.GraphSchema;
import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.neo4j.driver.Record;

/** Looks for the values in a graph on which an algorithm would succeed and mean nothing. */
final class ValueChecks {

    private static final Log log = LogFactory.getLog(ValueChecks.class);

    /** Enough that a node's random vector is all zero by chance about twice in a million. */
    private static final long PROBE_DIMENSION = 32;

    /** A* reckons in nautical miles on a sphere of 6,371 km, and Cypher in metres on one of 6,378.14 km. */
    private static final double NAUTICAL_MILES_PER_METRE = 6371 / 6378.14 / 1852;

    private final AlgorithmCall call;
    private final Reservation.Hold hold;
    private final LoadedGraph graph;
    private final Map<String, Object> configuration;

    ValueChecks(AlgorithmCall call, Reservation.Hold hold) {
        this.call = call;
        this.hold = hold;
        this.graph = call.graph();
        this.configuration = call.configuration();
    }

    /** Runs the algorithm in a few dimensions, so that every mode is refused before it has stored anything. */
    void requireNonZeroEmbeddings() {
        if (!has(Trait.PROPAGATES_VECTORS) || graph.size().relationshipCount() == 0) {
            return;
        }
        List<String> directed = call.subgraph().types().stream()
                .filter(type -> !Objects.requireNonNull(graph.schema().types().get(type))
                        .undirected())
                .toList();
        if (directed.isEmpty()) {
            return;
        }
        Map<String, Object> probe = new HashMap<>(configuration);
        probe.keySet()
                .retainAll(Set.of(
                        Subgraph.LABELS,
                        Subgraph.TYPES,
                        "iterationWeights",
                        "nodeSelfInfluence",
                        "relationshipWeightProperty",
                        "concurrency"));
        probe.put("embeddingDimension", PROBE_DIMENSION);
        probe.put("randomSeed", 1);
        String text =
                "CALL %s.stream($graph, $probe) YIELD embedding WHERE any(x IN embedding WHERE x <> 0) RETURN 1 LIMIT 1"
                        .formatted(Identifiers.procedure(call.algorithm().spec().procedure()));
        if (run(Statement.of(text).with("probe", probe)).isEmpty()) {
            throw new UndirectedRequiredException(
                    "Every embedding of %s would be zero, since the directed relationships %s lead nowhere after the first step. Project them with undirected()."
                            .formatted(call.algorithm().spec().procedure(), directed));
        }
    }

    /** Counts the nodes whose vectors are all zero, where they are all compared by cosine. */
    long countZeroVectors() {
        Object compared = configuration.get("nodeProperties");
        if (!has(Trait.COMPARES_VECTORS) || compared == null || !isAllCosine(compared)) {
            return 0;
        }
        Set<String> properties = call.algorithm().nodeProperties();
        long count = run(Statement.of("""
                                CALL gds.graph.nodeProperties.stream($graph, $properties, $labels) YIELD nodeId, propertyValue
                                WHERE all(x IN propertyValue WHERE x = 0)
                                WITH nodeId, count(*) AS zeros WHERE zeros = size($properties) RETURN count(*)""")
                        .with("properties", List.copyOf(properties))
                        .with("labels", call.subgraph().labelFilter()))
                .get(0)
                .get(0)
                .asLong();
        if (count > 0) {
            log.info("%d nodes of graph %s have a zero vector, and get no cosine neighbours"
                    .formatted(count, graph.name()));
        }
        return count;
    }

    /** Finding a 0 takes a stream of all weights, so it is left until an algorithm would be misled by one. */
    void requireStoredCosts() {
        if (!has(Trait.WEIGHTS_ARE_COSTS)) {
            return;
        }
        for (String weight : call.algorithm().relationshipProperties()) {
            for (String type : call.subgraph().types()) {
                String stored = graph.weightFlaws(type, weight).summed();
                if (stored != null && hasUnexplainedZero(type, weight, stored)) {
                    throw new GraphGoneException(
                            "A '%s' relationship has been deleted, and is in the graph at a cost of 0, which would make %s wrong. Project the graph again. Any filter on the type rules it out, such as where(Filter.atLeast(\"%s\", 0)) if no weight is negative."
                                    .formatted(type, call.algorithm().spec().procedure(), stored));
                }
            }
        }
    }

    void requireWeightsAreDistances() {
        if (!has(Trait.WEIGHTS_ARE_DISTANCES) || call.subgraph().types().isEmpty()) {
            return;
        }
        Object weight = configuration.get("relationshipWeightProperty");
        String relationships = weight == null
                ? "gds.graph.relationships.stream($graph, $types) YIELD sourceNodeId, targetNodeId WITH *, 1.0 AS weight"
                : "gds.graph.relationshipProperty.stream($graph, $weight, $types) YIELD sourceNodeId, targetNodeId, propertyValue AS weight";
        Statement statement = Statement.of("CALL " + relationships + """

                        WITH weight, [id IN [sourceNodeId, targetNodeId] | point({
                          latitude: gds.util.nodeProperty($graph, id, $latitude),
                          longitude: gds.util.nodeProperty($graph, id, $longitude)})] AS ends
                        WHERE weight < point.distance(ends[0], ends[1]) * $scale RETURN count(*)""")
                .with("types", call.subgraph().typeFilter())
                .with("weight", weight)
                .with("latitude", configuration.get("latitudeProperty"))
                .with("longitude", configuration.get("longitudeProperty"))
                .with("scale", NAUTICAL_MILES_PER_METRE * 0.9999);
        long tooLight = graph.remember(
                List.of(statement), () -> run(statement).get(0).get(0).asLong());
        if (tooLight > 0) {
            throw new InvalidValuesException(
                    "A* is right only if no weight is less than the distance between its nodes in nautical miles, but %d are. Use dijkstra, which takes any weights that are not negative."
                            .formatted(tooLight));
        }
    }

    /** On a cycle GDS repeats the first node for each one that it cannot order, and reports nothing. */
    void requireNoCycle() {
        if (!has(Trait.NEEDS_NO_CYCLE) || call.subgraph().types().isEmpty()) {
            return;
        }
        Statement statement = Statement.of("""
                        CALL gds.scc.stream($graph, {nodeLabels: $labels, relationshipTypes: $types, concurrency: 1}) YIELD componentId
                        WITH componentId, count(*) AS members WHERE members > 1 RETURN 1 AS cycle LIMIT 1
                        UNION ALL
                        CALL gds.graph.relationships.stream($graph, $types) YIELD sourceNodeId, targetNodeId
                        WHERE sourceNodeId = targetNodeId RETURN 1 AS cycle LIMIT 1""")
                .with("labels", call.subgraph().labelFilter())
                .with("types", call.subgraph().typeFilter());
        if (!run(statement).isEmpty()) {
            throw new InvalidValuesException(
                    "%s needs a graph without cycles, but this one has some. scc() finds them: they are its components of several nodes, and nodes that point to themselves."
                            .formatted(call.algorithm().spec().procedure()));
        }
    }

    private boolean hasUnexplainedZero(String type, String weight, String stored) {
        Statement statement = Statement.of("""
                        CALL gds.graph.relationshipProperty.stream($graph, $weight, [$type], {concurrency: 1})
                        YIELD sourceNodeId, targetNodeId, propertyValue WHERE propertyValue = 0
                        OPTIONAL MATCH (source) WHERE id(source) = sourceNodeId
                        OPTIONAL MATCH (target) WHERE id(target) = targetNodeId
                        WITH source, target WHERE NOT EXISTS { (source)-[r]-(target) WHERE r[$stored] <= 0 }
                        RETURN 1 LIMIT 1""")
                .with("type", type.equals(GraphSchema.UNNAMED) ? Projection.ALL : type)
                .with("weight", weight)
                .with("stored", stored);
        return graph.remember(List.of(statement), () -> run(statement).size()) > 0;
    }

    private boolean isAllCosine(Object compared) {
        if (compared instanceof Collection<?> list) {
            return list.stream().allMatch(this::isAllCosine);
        }
        if (compared instanceof Map<?, ?> metrics) {
            return metrics.values().stream().allMatch(metric -> "COSINE".equalsIgnoreCase(String.valueOf(metric)));
        }
        return graph.schema().kindOf(compared.toString()) == GraphSchema.ValueKind.FLOAT_LIST;
    }

    private boolean has(Trait trait) {
        return call.algorithm().spec().has(trait);
    }

    private List<Record> run(Statement statement) {
        return graph.held().run("Checking values", hold, false, jobId -> statement.with("graph", graph.name()));
    }
}
