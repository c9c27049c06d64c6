package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;

/**
 * A graph that is put together from the contents of others, since GDS cannot add to one graph what another holds. The nodes
 * keep their order, so that seeded algorithms give what they gave before.
 *
 * @param nodesOf the graph whose nodes and labels it gets
 * @param asStored whether the nodes are passed as stored ones, without which GDS cannot write. Deleted ones are then left out.
 */
public record Assembly(
        String nodesOf, Set<String> labels, List<NodeProperty> properties, List<Type> types, boolean asStored) {

    private static final String NODES = """
            CALL () {
              UNWIND ['*'] + $labels AS label
              CALL gds.degree.stream($nodesOf, {nodeLabels: [label], relationshipTypes: [], concurrency: 1, logProgress: false}) YIELD nodeId
              RETURN nodeId, CASE WHEN label <> '*' THEN label END AS name, null AS pair
              UNION ALL UNWIND $properties AS property
              CALL gds.graph.nodeProperty.stream(property.graph, property.name, CASE property.graph WHEN $nodesOf THEN property.labels ELSE ['*'] END, {concurrency: 1}) YIELD nodeId, propertyValue
              RETURN nodeId, null AS name, [property.name, propertyValue] AS pair
            }
            WITH nodeId, collect(name) AS labels, collect(pair) AS pairs
            RETURN nodeId AS source, null AS target, labels, %s AS nodeValues, null AS type, null AS values""";

    /** For a boxed number and its place in a growing list. */
    static final long BYTES_PER_LISTED_VALUE = 48;

    /** GDS streams one property at a time, always in the same order. Only several have to be held in lists. */
    private static final String ARCS = """
            CALL (type) {
              UNWIND CASE size(type.properties) WHEN 0 THEN [1] END AS once
              CALL gds.graph.relationships.stream(type.graph, [type.name], {concurrency: 1}) YIELD sourceNodeId, targetNodeId
              RETURN sourceNodeId AS source, targetNodeId AS target, [] AS values
              UNION ALL UNWIND CASE size(type.properties) WHEN 1 THEN type.properties END AS name
              CALL gds.graph.relationshipProperty.stream(type.graph, name, [type.name], {concurrency: 1}) YIELD sourceNodeId, targetNodeId, propertyValue
              RETURN sourceNodeId AS source, targetNodeId AS target, [propertyValue] AS values
              UNION ALL UNWIND CASE WHEN size(type.properties) > 1 THEN [1] END AS once
              CALL gds.graph.relationshipProperty.stream(type.graph, type.properties[0], [type.name], {concurrency: 1}) YIELD sourceNodeId, targetNodeId
              WITH collect(sourceNodeId) AS sources, collect(targetNodeId) AS targets WHERE size(sources) > 0
              CALL (type) {
                UNWIND type.properties AS name
                CALL (type, name) {
                  CALL gds.graph.relationshipProperty.stream(type.graph, name, [type.name], {concurrency: 1}) YIELD propertyValue
                  RETURN collect(propertyValue) AS column
                }
                RETURN collect(column) AS columns
              }
              UNWIND range(0, size(sources) - 1) AS i
              RETURN sources[i] AS source, targets[i] AS target, [column IN columns | column[i]] AS values
            }""";

    /** An undirected relationship is streamed as two arcs, and so is one from a node to itself. */
    private static final String WHOLE = """
            CALL () {
            %1$s
            UNION ALL UNWIND $types AS type %2$s
            WITH * WHERE NOT type.undirected OR source < target
            RETURN source, target, null AS labels, null AS nodeValues, type, values
            UNION ALL UNWIND [each IN $types WHERE each.undirected] AS type %2$s
            WITH * WHERE source = target WITH source, target, type, values, count(*) AS arcs UNWIND range(1, (arcs + 1) / 2) AS loop
            RETURN source, target, null AS labels, null AS nodeValues, type, values
            }
            WITH %3$s AS source, CASE WHEN target IS NOT NULL THEN %4$s END AS target, labels, nodeValues, type, values
            WHERE source IS NOT NULL AND (type IS NULL OR target IS NOT NULL)
            WITH gds.graph.project($gdsGraph, source, target,
              {sourceNodeLabels: labels, targetNodeLabels: null, sourceNodeProperties: nodeValues, targetNodeProperties: null,
               relationshipType: type.newName, relationshipProperties: %5$s},
              {readConcurrency: 1, jobId: $gdsJob, undirectedRelationshipTypes: $undirected, inverseIndexedRelationshipTypes: $indexed}) AS graph
            RETURN graph.nodeCount AS nodeCount, graph.relationshipCount AS relationshipCount""";

    /** GDS refuses to hear of an undirected or indexed type that has no relationships. */
    private static final String POPULATED = """
            CALL gds.graph.list($nodesOf) YIELD configuration UNWIND $types AS type
            CALL (type) { CALL gds.graph.relationships.stream(type.graph, [type.name], {concurrency: 1}) YIELD sourceNodeId, targetNodeId
              WHERE %s IS NOT NULL AND %s IS NOT NULL RETURN 1 AS one LIMIT 1 }
            RETURN type.newName, type.undirected, coalesce(configuration.relationshipProjection[type.name].indexInverse,
              any(name IN configuration.inverseIndexedRelationshipTypes WHERE name IN ['*', type.name]), false)""";

    /** Returns the memory that it takes to build a graph like this one, beside that of its node properties. */
    public static long bytes(GraphSchema schema) {
        long nodes = schema.size().nodeCount();
        long arcs = schema.size().relationshipCount();
        long nodeValues = 1
                + schema.labels().values().stream()
                        .mapToLong(values -> 1 + values.size())
                        .max()
                        .orElse(0);
        int weights = schema.types().values().stream()
                .mapToInt(type -> type.properties().size())
                .max()
                .orElse(0);
        return Footprint.ofCypherNodes(nodes).loadingBytes()
                + schema.relationshipFootprint(false).loadingBytes()
                + CatalogStatements.BYTES_PER_GROUPED_VALUE * nodes * nodeValues
                + BYTES_PER_LISTED_VALUE * (weights > 1 ? arcs * (2L + weights) : 0);
    }

    /** Builds the graph under the target's name. */
    public GraphSize into(EngineGraph target, MemoryHold hold) {
        List<List<String>> shapes =
                types.stream().map(Type::properties).distinct().toList();
        Map<String, Object> parameters = Map.of(
                "nodesOf", nodesOf,
                "labels",
                        labels.stream()
                                .filter(label -> !label.equals(GraphSchema.UNNAMED))
                                .toList(),
                "properties", properties.stream().map(NodeProperty::asMap).toList(),
                "types",
                        types.stream()
                                .map(type -> type.asMap(shapes.indexOf(type.properties())))
                                .toList());
        String node = asStored ? "gds.util.asNode(%s)" : "%s";
        List<Record> populated = target.read(
                Statement.of(POPULATED.formatted(node.formatted("sourceNodeId"), node.formatted("targetNodeId")))
                        .with(parameters));
        IntFunction<List<String>> flagged = column -> populated.stream()
                .filter(row -> row.get(column).asBoolean())
                .map(row -> row.get(0).asString())
                .distinct()
                .toList();

        String values = IntStream.range(0, shapes.size())
                .mapToObj(shape -> " WHEN %d THEN %s".formatted(shape, map(shapes.get(shape), "values[%d]")))
                .collect(Collectors.joining("", "CASE type.shape WHEN -1 THEN null", " END"));
        List<List<String>> nodeShapes = nodeShapes();

        Statement statement = Statement.of(WHOLE.formatted(
                        NODES.formatted(nodeValues(nodeShapes)),
                        ARCS,
                        node.formatted("source"),
                        node.formatted("target"),
                        values))
                .with(parameters)
                .with(Map.of("nodeShapes", nodeShapes, "undirected", flagged.apply(1), "indexed", flagged.apply(2)));
        return ProjectionStatements.sizeOrEmpty(
                target, target.run(CatalogStatements.COPYING, hold, statement).get(0));
    }

    /** Returns the sets of properties that the labels have, each once. */
    private List<List<String>> nodeShapes() {
        return labels.stream()
                .map(label -> properties.stream()
                        .filter(property -> property.labels().contains(label)
                                || property.labels().contains(Projection.ALL))
                        .map(NodeProperty::name)
                        .toList())
                .distinct()
                .toList();
    }

    /** GDS gives a label every key in its nodes' maps, even one whose value is null, and Cypher cannot build a map from keys. */
    private String nodeValues(List<List<String>> shapes) {
        String ofSeveralLabels = map(
                properties.stream().map(NodeProperty::name).toList(),
                "[pair IN pairs WHERE pair[0] = $properties[%d].name][0][1]");
        return IntStream.range(0, shapes.size())
                .mapToObj(shape ->
                        " WHEN $nodeShapes[%d] THEN %s".formatted(shape, map(shapes.get(shape), "pairs[%d][1]")))
                .collect(Collectors.joining(
                        "", "CASE [pair IN pairs | pair[0]] WHEN [] THEN null", " ELSE " + ofSeveralLabels + " END"));
    }

    private static String map(List<String> keys, String valueAtIndex) {
        return keys.isEmpty()
                ? "null"
                : IntStream.range(0, keys.size())
                        .mapToObj(index -> Identifiers.quote(keys.get(index)) + ": " + valueAtIndex.formatted(index))
                        .collect(Collectors.joining(", ", "{", "}"));
    }

    /** A node property of some graph, with the labels that have it in the first. Another graph has it on all its nodes. */
    public record NodeProperty(String graph, String name, List<String> labels) {

        /** Returns all node properties of a graph. */
        public static List<NodeProperty> of(String graph, GraphSchema schema) {
            return schema.nodeProperties().stream()
                    .map(name -> new NodeProperty(graph, name, schema.labelsWith(name)))
                    .toList();
        }

        private Map<String, Object> asMap() {
            return Map.of("graph", graph, "name", name, "labels", labels);
        }
    }

    /** A relationship type of some graph. Several may get the same new name, if they have the same properties. */
    public record Type(String graph, String name, String newName, boolean undirected, List<String> properties) {

        /** Returns all types of a graph, as they are. */
        public static List<Type> of(String graph, GraphSchema schema) {
            return new TreeMap<>(schema.types())
                    .entrySet().stream()
                            .map(type -> new Type(
                                    graph,
                                    type.getKey(),
                                    type.getKey(),
                                    type.getValue().undirected(),
                                    type.getValue().properties().stream()
                                            .sorted()
                                            .toList()))
                            .toList();
        }

        private Map<String, Object> asMap(int shape) {
            return Map.of(
                    "graph",
                    graph,
                    "name",
                    name,
                    "newName",
                    newName,
                    "undirected",
                    undirected,
                    "properties",
                    properties,
                    "shape",
                    shape);
        }
    }
}
