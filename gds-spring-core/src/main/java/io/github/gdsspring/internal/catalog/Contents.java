package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.run.CatalogCall;
import io.github.gdsspring.internal.server.GraphSchema;
import java.util.ArrayList;
import java.util.List;

/** Builds the calls that stream a graph's own contents, with a column named after each property. */
public record Contents(LoadedGraph graph) {

    private static final long BYTES_PER_GROUPED_VALUE = 160;

    /** GDS gives a row for each property, and parallel relationships in the same order for each. */
    private static final String BY_RELATIONSHIP = """
            WITH sourceNodeId, targetNodeId, relationshipProperty, collect(propertyValue) AS values
            WITH sourceNodeId, targetNodeId, collect([relationshipProperty, values]) AS pairs
            UNWIND range(0, size(pairs[0][1]) - 1) AS parallel""";

    public CatalogCall nodeProperties(List<String> properties) {
        Names names = new Names(graph);
        List<String> labels = names.labelsWith(properties);
        List<Column> columns = new ArrayList<>(List.of(Column.of("nodeId", Kind.NODE, Role.SOURCE)));
        boolean pivots = properties.size() > 1;
        StringBuilder values = new StringBuilder();
        for (int i = 0; i < properties.size(); i++) {
            GraphSchema.ValueKind kind = names.schema().kindOf(properties.get(i));
            boolean isList = kind != null && kind.isList();
            columns.add(column(properties.get(i), i == 0 && !isList, columns));
            String value = pivots ? picked(i) : "propertyValue";
            values.append(", %s AS %s".formatted(isList ? value : orNull(value), Identifiers.quote(properties.get(i))));
        }
        // gds.util.nodeProperty would spare the grouping, but turns integers into floats.
        Statement rows = Statement.of("""
                UNWIND $labelSets AS labels
                CALL gds.graph.nodeProperties.stream($graph, $properties, labels, {concurrency: 1})
                YIELD nodeId, nodeProperty, propertyValue %s
                WITH nodeId%s""".formatted(
                                pivots ? "WITH nodeId, collect([nodeProperty, propertyValue]) AS pairs" : "", values))
                .with("labelSets", labels.isEmpty() ? List.of() : List.of(labels))
                .with("properties", properties);
        long bytes = pivots ? graph.size().nodeCount() * (1 + properties.size()) * BYTES_PER_GROUPED_VALUE : 0;
        return streaming("gds.graph.nodeProperties.stream", columns, rows, bytes);
    }

    public CatalogCall relationships(String type, List<String> properties) {
        boolean exists = new Names(graph).hasType(type, properties);
        List<Column> columns = new ArrayList<>(List.of(
                Column.of("sourceNodeId", Kind.NODE, Role.SOURCE), Column.of("targetNodeId", Kind.NODE, Role.TARGET)));
        boolean pivots = properties.size() > 1;
        StringBuilder values = new StringBuilder();
        for (int i = 0; i < properties.size(); i++) {
            columns.add(column(properties.get(i), i == 0, columns));
            String value = pivots ? picked(i) + "[parallel]" : "propertyValue";
            values.append(", %s AS %s".formatted(orNull(value), Identifiers.quote(properties.get(i))));
        }
        String procedure =
                properties.isEmpty() ? "gds.graph.relationships.stream" : "gds.graph.relationshipProperties.stream";
        String call = properties.isEmpty()
                ? "($graph, [type], {concurrency: 1}) YIELD sourceNodeId, targetNodeId"
                : "($graph, $properties, [type], {concurrency: 1}) YIELD sourceNodeId, targetNodeId, relationshipProperty, propertyValue";
        Statement rows = Statement.of("UNWIND $types AS type CALL %s%s %s WITH sourceNodeId, targetNodeId%s"
                        .formatted(procedure, call, pivots ? BY_RELATIONSHIP : "", values))
                .with("types", exists ? List.of(Names.asFilter(type)) : List.of())
                .with("properties", properties);
        long bytes =
                pivots ? graph.size().relationshipCount() * (1 + 2L * properties.size()) * BYTES_PER_GROUPED_VALUE : 0;
        return streaming(procedure, columns, rows, bytes);
    }

    private static String picked(int property) {
        return "[pair IN pairs WHERE pair[0] = $properties[" + property + "]][0][1]";
    }

    private CatalogCall streaming(String procedure, List<Column> columns, Statement rows, long bytes) {
        return CatalogCall.streaming(
                procedure, columns, rows.with("graph", graph.name()).with("missing", Long.MIN_VALUE), bytes);
    }

    private static Column column(String property, boolean orders, List<Column> others) {
        if (others.stream().anyMatch(other -> other.name().equals(property))) {
            throw new InvalidOptionException(
                    "There would be two columns '%s'. Name the property once, or project it under another name."
                            .formatted(property));
        }
        return orders ? Column.of(property, Kind.OTHER, Role.SCORE) : Column.of(property, Kind.OTHER);
    }

    /** GDS keeps a missing value as NaN, or as the least integer. */
    private static String orNull(String value) {
        return "CASE WHEN %1$s = %1$s AND %1$s <> $missing THEN %1$s END".formatted(value);
    }
}
