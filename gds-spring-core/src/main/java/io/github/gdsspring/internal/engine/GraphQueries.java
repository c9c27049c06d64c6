package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.GdsErrors;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.projection.GraphSize;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Questions about the values in a graph. Labels and types are given as procedures' filters take them. */
public record GraphQueries(EngineGraph graph) {

    /** The task under which the questions that take long report their progress. */
    public static final String TASK = "Checking values";

    /** Enough that a node's random vector is all zero by chance about twice in a million. */
    private static final long PROBE_DIMENSION = 32;

    private static final Set<String> PROBE_OPTIONS = Set.of(
            "nodeLabels",
            "relationshipTypes",
            "iterationWeights",
            "nodeSelfInfluence",
            "relationshipWeightProperty",
            "concurrency");

    /** A* reckons in nautical miles on a sphere of 6,371 km, and Cypher in metres on one of 6,378.14 km. */
    private static final double NAUTICAL_MILES_PER_METRE = 6371 / 6378.14 / 1852;

    /** GDS's streams of relationships take no labels, so their ends are looked up in this list. */
    private static final String WITH_NODES_OF_LABELS = """
            WITH COLLECT { CALL gds.degree.stream($gdsGraph, {nodeLabels: $labels, relationshipTypes: [], concurrency: 1, logProgress: false})
              YIELD nodeId RETURN nodeId } AS nodes
            """;

    public InvalidValueCounts invalidNodeValues(String label, String property) {
        return invalidValues("nodeProperty", GraphSchema.asFilter(label), property);
    }

    public InvalidValueCounts invalidWeights(String type, String property) {
        return invalidValues("relationshipProperty", type, property);
    }

    /** Returns the length of the first list in a node property. */
    public long listLength(String property, List<String> labels) {
        return first(Statement.of("""
                CALL gds.graph.nodeProperty.stream($gdsGraph, $property, $labels) YIELD propertyValue
                WITH propertyValue LIMIT 1 RETURN coalesce(max(size(propertyValue)), 0)""").with("property", property).with("labels", labels))
                .get(0)
                .asLong();
    }

    /** Adds up the weights above 0 or, without a weight, counts the arcs. */
    public double sumOfWeights(List<String> labels, List<String> types, @Nullable String weight) {
        Map<String, Object> configuration = new HashMap<>(
                Map.of("nodeLabels", labels, "relationshipTypes", types, "concurrency", 1, "logProgress", false));
        if (weight != null) {
            configuration.put("relationshipWeightProperty", weight);
        }
        Statement degrees = EngineGraph.call("gds.degree.stream", configuration);
        return first(degrees.followedBy(" YIELD score RETURN sum(score)"))
                .get(0)
                .asDouble();
    }

    /** Streams the weights, and returns a node at which an infinite one starts. */
    public Optional<Long> findInfiniteWeight(List<String> types, String weight) {
        Statement statement = Statement.of("""
                CALL gds.graph.relationshipProperty.stream($gdsGraph, $weight, $types, {concurrency: 1})
                YIELD sourceNodeId, propertyValue WHERE abs(propertyValue) > $largest
                RETURN min(sourceNodeId)""");
        Value node = first(statement.with(Map.of("types", types, "weight", weight, "largest", Double.MAX_VALUE)))
                .get(0);
        return node.isNull() ? Optional.empty() : Optional.of(node.asLong());
    }

    /** Returns those of the nodes that have one of these labels in the graph. */
    public List<Long> present(Collection<Long> nodes, List<String> labels) {
        Statement statement = Statement.of("""
                CALL gds.degree.stream($gdsGraph, {nodeLabels: $labels, relationshipTypes: [], concurrency: 1, logProgress: false})
                YIELD nodeId WHERE nodeId IN $nodes RETURN collect(nodeId)""");
        return first(statement.with("nodes", List.copyOf(nodes)).with("labels", labels))
                .get(0)
                .asList(Value::asLong);
    }

    /** Returns a number that is above 0 if relationships of several of these types end at one node. */
    public long countSharedTargets(List<String> labels, List<String> types) {
        Statement statement = Statement.of("""
                UNWIND $types AS type
                CALL gds.degree.stream($gdsGraph, {nodeLabels: $labels, relationshipTypes: [type], orientation: 'REVERSE',
                  concurrency: 1, logProgress: false}) YIELD nodeId, score WHERE score > 0
                RETURN count(*) - count(DISTINCT nodeId)""");
        return first(statement.with("labels", labels).with("types", types))
                .get(0)
                .asLong();
    }

    /** Tells whether two nodes have the same value of an integer property. */
    public boolean hasSharedValue(String property, List<String> labels) {
        Statement statement = Statement.of("""
                CALL gds.graph.nodeProperty.stream($gdsGraph, $property, $labels, {concurrency: 1}) YIELD propertyValue AS value
                WHERE value <> $missing RETURN count(value) > count(DISTINCT value)""");
        return first(statement.with(Map.of("property", property, "labels", labels, "missing", Long.MIN_VALUE)))
                .get(0)
                .asBoolean();
    }

    /** Tells whether two float properties are equal on every node of these labels. */
    public boolean areEqual(String property, String other, List<String> labels) {
        Statement statement = Statement.of("""
                CALL gds.graph.nodeProperty.stream($gdsGraph, $property, $labels, {concurrency: 1}) YIELD nodeId, propertyValue
                WHERE propertyValue <> gds.util.nodeProperty($gdsGraph, nodeId, $other) RETURN 1 LIMIT 1""");
        return graph.read(statement.with(Map.of("property", property, "other", other, "labels", labels)))
                .isEmpty();
    }

    public long countUndirected(String type) {
        Statement arcs = Statement.of(
                "CALL gds.degree.stream($gdsGraph, {relationshipTypes: [$type], concurrency: 1}) YIELD score RETURN toInteger(sum(score))");
        return first(arcs.with("type", type)).get(0).asLong() / 2;
    }

    /** Returns a row with the number of the property's values and, if they are wanted, the distinct ones. */
    public Record countValues(String property, List<String> labels, boolean withDistinct) {
        return first(Statement.of("""
                CALL gds.graph.nodeProperty.stream($gdsGraph, $property, $labels) YIELD propertyValue
                RETURN count(*), collect(DISTINCT CASE WHEN $distinct THEN propertyValue END)""")
                .with("property", property)
                .with("labels", labels)
                .with("distinct", withDistinct));
    }

    /** Counts the nodes whose lists in these properties hold nothing but zeros. */
    public long countZeroVectors(Set<String> properties, List<String> labels) {
        Statement statement = Statement.of("""
                CALL gds.graph.nodeProperties.stream($gdsGraph, $properties, $labels) YIELD nodeId, propertyValue
                WHERE all(x IN propertyValue WHERE x = 0)
                WITH nodeId, count(*) AS zeros WHERE zeros = size($properties) RETURN count(*)""");
        return first(statement.with("properties", List.copyOf(properties)).with("labels", labels))
                .get(0)
                .asLong();
    }

    /** Runs an embedding algorithm in a few dimensions, and tells whether any element is not zero. */
    public boolean hasNonZeroEmbedding(String algorithm, Map<String, Object> configuration, MemoryHold hold) {
        Map<String, Object> probe = new HashMap<>(configuration);
        probe.keySet().retainAll(PROBE_OPTIONS);
        probe.put("embeddingDimension", PROBE_DIMENSION);
        probe.put("randomSeed", 1);
        Statement statement = EngineGraph.call(algorithm + ".stream", probe)
                .followedBy(" YIELD embedding WHERE any(x IN embedding WHERE x <> 0) RETURN 1 LIMIT 1");
        return !graph.run(TASK, hold, statement).isEmpty();
    }

    /** Counts the relationships that weigh less than the distance between their nodes, under A*'s configuration. */
    public long countLighterThanDistance(
            List<String> labels, List<String> types, Map<String, Object> configuration, MemoryHold hold) {
        Object weight = configuration.get("relationshipWeightProperty");
        String relationships = weight == null
                ? "gds.graph.relationships.stream($gdsGraph, $types) YIELD sourceNodeId, targetNodeId WITH *, 1.0 AS weight"
                : "gds.graph.relationshipProperty.stream($gdsGraph, $weight, $types) YIELD sourceNodeId, targetNodeId, propertyValue AS weight";
        Statement statement = Statement.of(WITH_NODES_OF_LABELS + "CALL " + relationships + """

                WITH *, [id IN [sourceNodeId, targetNodeId] | point({
                  latitude: gds.util.nodeProperty($gdsGraph, id, $latitude),
                  longitude: gds.util.nodeProperty($gdsGraph, id, $longitude)})] AS ends
                WHERE weight < point.distance(ends[0], ends[1]) * $scale
                        WITH * WHERE sourceNodeId IN nodes AND targetNodeId IN nodes RETURN count(*)""")
                .with("labels", labels)
                .with("types", types)
                .with("weight", weight)
                .with("latitude", configuration.get("latitudeProperty"))
                .with("longitude", configuration.get("longitudeProperty"))
                .with("scale", NAUTICAL_MILES_PER_METRE * 0.9999);
        return graph.run(TASK, hold, statement).get(0).get(0).asLong();
    }

    /** Tells whether there is a cycle through several nodes. */
    public boolean hasCycle(List<String> labels, List<String> types, MemoryHold hold) {
        Statement statement = Statement.of("""
                CALL gds.scc.stream($gdsGraph, {nodeLabels: $labels, relationshipTypes: $types, concurrency: 1}) YIELD componentId
                WITH componentId, count(*) AS members WHERE members > 1 RETURN 1 LIMIT 1""");
        return !graph.run(TASK, hold, statement.with("labels", labels).with("types", types))
                .isEmpty();
    }

    /** Returns a node that has a relationship to itself, if there is one. */
    public Optional<Long> findLoop(List<String> labels, List<String> types, MemoryHold hold) {
        Statement statement = Statement.of("""
                CALL gds.graph.relationships.stream($gdsGraph, $types, {concurrency: 1}) YIELD sourceNodeId, targetNodeId
                WHERE sourceNodeId = targetNodeId RETURN collect(DISTINCT sourceNodeId)""");
        List<Long> loops = graph.run(TASK, hold, statement.with("types", types))
                .get(0)
                .get(0)
                .asList(Value::asLong);
        return loops.isEmpty()
                ? Optional.empty()
                : present(loops, labels).stream().findFirst();
    }

    /** Returns two different nodes that one of these types joins more than once. GDS streams a node's targets in order. */
    public Optional<List<Long>> findParallel(List<String> labels, List<String> types, MemoryHold hold) {
        Statement statement = Statement.of(WITH_NODES_OF_LABELS + """
                UNWIND $types AS type
                CALL (type) {
                  CALL gds.graph.relationships.stream($gdsGraph, [type], {concurrency: 1}) YIELD sourceNodeId AS source, targetNodeId
                  WITH source, collect(targetNodeId) AS targets
                  UNWIND [i IN range(1, size(targets) - 1) WHERE targets[i] = targets[i - 1] | targets[i]] AS target
                  RETURN source, target
                }
                WITH * WHERE source <> target AND source IN nodes AND target IN nodes RETURN [source, target] LIMIT 1""");
        return graph.run(TASK, hold, statement.with("labels", labels).with("types", types)).stream()
                .map(row -> row.get(0).asList(Value::asLong))
                .findFirst();
    }

    /** Returns the memory that {@link #findParallel} takes. */
    public static long bytesToFindParallel(GraphSize size) {
        return CatalogStatements.BYTES_PER_GROUPED_VALUE * size.nodeCount()
                + Assembly.BYTES_PER_LISTED_VALUE * size.relationshipCount();
    }

    /** Tells whether the graph was built from nodes and not from plain numbers. Only a write's checks reveal it. */
    public boolean hasDatabaseIds() {
        try {
            first(Statement.of("CALL gds.degree.write.estimate($gdsGraph, {writeProperty: 'probe'}) YIELD bytesMax"));
            return true;
        } catch (GdsCallFailedException failure) {
            if (GdsErrors.isNotWritable(failure)) {
                return false;
            }
            throw failure;
        }
    }

    private InvalidValueCounts invalidValues(String kind, String owner, String property) {
        Record counts = first(Statement.of("""
                CALL gds.graph.%s.stream($gdsGraph, $property, [$owner]) YIELD propertyValue AS value
                WITH value WHERE NOT coalesce(value IS :: LIST<ANY> NOT NULL OR value >= 0, false)
                RETURN count(*), count(CASE WHEN value < 0 AND value <> $missing THEN 1 END)""".formatted(kind))
                .with("property", property)
                .with("owner", owner)
                .with("missing", Long.MIN_VALUE));
        long negative = counts.get(1).asLong();
        return new InvalidValueCounts(counts.get(0).asLong() - negative, negative);
    }

    private Record first(Statement statement) {
        return graph.read(statement).get(0);
    }
}
