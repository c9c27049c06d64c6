package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements that derive a graph from another, and that stream, store or drop what a graph holds. */
public final class CatalogStatements {

    /** The task under which a copy reports its progress. */
    public static final String COPYING = "Copying";

    /** What the server holds for each value while it groups those of a node or a relationship into one row. */
    public static final long BYTES_PER_GROUPED_VALUE = 160;

    /** GDS gives a row for each property, and parallel relationships in the same order for each. */
    private static final String BY_RELATIONSHIP = """
            WITH sourceNodeId, targetNodeId, relationshipProperty, collect(propertyValue) AS values
            WITH sourceNodeId, targetNodeId, collect([relationshipProperty, values]) AS pairs
            UNWIND range(0, size(pairs[0][1]) - 1) AS parallel""";

    private CatalogStatements() {}

    /** Copies what matches two expressions of GDS's filter language. */
    public static Statement filter(
            String parent, String nodes, String relationships, Map<String, ? extends @Nullable Object> values) {
        return Statement.of("""
                CALL gds.graph.filter($gdsGraph, $parent, $nodes, $relationships, {parameters: $values, concurrency: 1, jobId: $gdsJob})
                YIELD nodeCount""")
                .with(Map.of("parent", parent, "nodes", nodes, "relationships", relationships, "values", values));
    }

    /** Copies the nodes of these labels, and the relationships between them. */
    public static Statement filter(String parent, List<String> labels) {
        String nodes =
                labels.stream().map(label -> "n:" + Identifiers.quote(label)).collect(Collectors.joining(" OR "));
        return filter(parent, nodes, Projection.ALL, Map.of());
    }

    /** Puts a copy of another graph in the graph's place. GDS cannot rename one. */
    public static Statement replaceBy(String other) {
        Statement copy = filter(other, Projection.ALL, Projection.ALL, Map.of());
        return new Statement(
                "CALL gds.graph.drop($gdsGraph) YIELD graphName " + copy.text() + " RETURN nodeCount",
                copy.parameters());
    }

    /** Continues a call whose rows have named values, and makes a graph of their nodes with one value as a property. */
    public static Statement projectValue(Statement call, String graph, String key, String property) {
        return call.followedBy("""
                        \nYIELD nodeId, values
                        WITH gds.graph.project($into, nodeId, null, {sourceNodeProperties: {%s: values[$key]}, targetNodeProperties: null},
                          {readConcurrency: 1}) AS graph RETURN graph.nodeCount""".formatted(Identifiers.quote(property))).with(Map.of("into", graph, "key", key));
    }

    public static Statement sample(String parent, String procedure, Map<String, Object> configuration) {
        return Statement.of("CALL %s($gdsGraph, $parent, $gdsConfiguration) YIELD nodeCount"
                        .formatted(Identifiers.procedure(procedure)))
                .with(Map.of("parent", parent, EngineGraph.CONFIGURATION, configuration));
    }

    /** Replaces a directed type by an undirected one. */
    public static Statement toUndirected(String type, String undirectedType, Aggregation aggregation) {
        return Statement.of("""
                CALL gds.graph.relationships.toUndirected($gdsGraph,
                  {relationshipType: $filter, mutateRelationshipType: $to, aggregation: $how, concurrency: 1, jobId: $gdsJob})
                YIELD relationshipsWritten
                CALL gds.graph.relationships.drop($gdsGraph, $type) YIELD deletedRelationships RETURN 1""")
                .with(Map.of(
                        "filter",
                        GraphSchema.asFilter(type),
                        "type",
                        type,
                        "to",
                        undirectedType,
                        "how",
                        aggregation.name()));
    }

    /** Leaves {@code nodeId} and a variable named after each property. Without labels there are no rows. */
    public static Statement streamNodeProperties(
            List<String> labels, List<String> properties, Predicate<String> isList) {
        boolean pivots = properties.size() > 1;
        StringBuilder values = new StringBuilder();
        for (int i = 0; i < properties.size(); i++) {
            String value = pivots ? picked(i) : "propertyValue";
            values.append(", %s AS %s"
                    .formatted(
                            isList.test(properties.get(i)) ? value : orNull(value),
                            Identifiers.quote(properties.get(i))));
        }
        // gds.util.nodeProperty would spare the grouping, but turns integers into floats.
        return Statement.of("""
                UNWIND $labelSets AS labels
                CALL gds.graph.nodeProperties.stream($gdsGraph, $properties, labels, {concurrency: 1})
                YIELD nodeId, nodeProperty, propertyValue %s
                WITH nodeId%s""".formatted(
                                pivots ? "WITH nodeId, collect([nodeProperty, propertyValue]) AS pairs" : "", values))
                .with("labelSets", labels.isEmpty() ? List.of() : List.of(labels))
                .with(Map.of("properties", properties, "missing", Long.MIN_VALUE));
    }

    /** Leaves {@code sourceNodeId}, {@code targetNodeId} and a variable named after each property. */
    public static Statement streamRelationships(List<String> types, List<String> properties) {
        boolean pivots = properties.size() > 1;
        StringBuilder values = new StringBuilder();
        for (int i = 0; i < properties.size(); i++) {
            String value = pivots ? picked(i) + "[parallel]" : "propertyValue";
            values.append(", %s AS %s".formatted(orNull(value), Identifiers.quote(properties.get(i))));
        }
        String call = properties.isEmpty()
                ? "gds.graph.relationships.stream($gdsGraph, [type], {concurrency: 1}) YIELD sourceNodeId, targetNodeId"
                : "gds.graph.relationshipProperties.stream($gdsGraph, $properties, [type], {concurrency: 1}) YIELD sourceNodeId, targetNodeId, relationshipProperty, propertyValue";
        return Statement.of("UNWIND $types AS type CALL %s %s WITH sourceNodeId, targetNodeId%s"
                        .formatted(call, pivots ? BY_RELATIONSHIP : "", values))
                .with(Map.of("types", types, "properties", properties, "missing", Long.MIN_VALUE));
    }

    /** Returns the expression for a property of the stored node {@code n} in the graph. It would turn an integer into a float. */
    public static Statement nodeProperty(String graph, String property) {
        return Statement.of("gds.util.nodeProperty($gdsGraph, id(n), $gdsProperty)")
                .with(Map.of("gdsGraph", graph, "gdsProperty", property));
    }

    /** Each of the names maps a property of the graph to the one that it is stored as. */
    public static Statement writeNodeProperties(List<String> labels, List<Map<String, String>> names, int threads) {
        return Statement.of(
                        "CALL gds.graph.nodeProperties.write($gdsGraph, $names, $labels, $gdsConfiguration) YIELD propertiesWritten")
                .with(Map.of(
                        "names", names, "labels", labels, EngineGraph.CONFIGURATION, Map.of("concurrency", threads)));
    }

    public static Statement writeRelationships(String type, List<String> properties, int threads) {
        // The fourth argument has no default on the LTS line.
        String call = properties.isEmpty()
                ? "gds.graph.relationship.write($gdsGraph, $type, '', $gdsConfiguration)"
                : "gds.graph.relationshipProperties.write($gdsGraph, $type, $properties, $gdsConfiguration)";
        return Statement.of("CALL " + call + " YIELD relationshipsWritten")
                .with(Map.of(
                        "type",
                        type,
                        "properties",
                        properties,
                        EngineGraph.CONFIGURATION,
                        Map.of("concurrency", threads)));
    }

    public static Statement dropNodeProperties(List<String> properties) {
        return Statement.of("CALL gds.graph.nodeProperties.drop($gdsGraph, $names, {concurrency: 1})")
                .with("names", properties);
    }

    public static Statement dropRelationships(String type) {
        return Statement.of("CALL gds.graph.relationships.drop($gdsGraph, $type) YIELD graphName")
                .with("type", type);
    }

    private static String picked(int property) {
        return "[pair IN pairs WHERE pair[0] = $properties[" + property + "]][0][1]";
    }

    /** GDS keeps a missing value as NaN, or as the least integer. */
    private static String orNull(String value) {
        return "CASE WHEN %1$s = %1$s AND %1$s <> $missing THEN %1$s END".formatted(value);
    }
}
