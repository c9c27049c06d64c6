package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.RowSource;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.publish.Shape;
import io.github.gdsspring.result.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Streams a graph's own contents, with a column named after each property. */
public record CatalogStreams(LoadedGraph graph) {

    public RowSource<Columns> nodeProperties(List<String> properties) {
        NameChecks names = NameChecks.of(graph);
        List<String> labels = names.labelsWith(properties);
        Predicate<String> isList = property -> {
            ValueKind kind = names.schema().kindOf(property);
            return kind != null && kind.isList();
        };
        long values = properties.size() > 1 ? graph.size().nodeCount() * (1 + properties.size()) : 0;
        return new Contents(
                graph,
                "gds.graph.nodeProperties.stream",
                columns(properties, isList, Column.of("nodeId", AlgorithmSpec.Kind.NODE, Role.SOURCE)),
                CatalogStatements.streamNodeProperties(labels, properties, isList),
                values);
    }

    public RowSource<Columns> relationships(String type, List<String> properties) {
        List<String> types = NameChecks.of(graph).hasType(type, properties) ? List.of(type) : List.of();
        long values = properties.size() > 1 ? graph.size().relationshipCount() * (1 + 2L * properties.size()) : 0;
        return new Contents(
                graph,
                properties.isEmpty() ? "gds.graph.relationships.stream" : "gds.graph.relationshipProperties.stream",
                columns(
                        properties,
                        property -> false,
                        Column.of("sourceNodeId", AlgorithmSpec.Kind.NODE, Role.SOURCE),
                        Column.of("targetNodeId", AlgorithmSpec.Kind.NODE, Role.TARGET)),
                CatalogStatements.streamRelationships(types, properties),
                values);
    }

    /** The first property is the one that {@code top} orders by. */
    private static StreamColumns columns(List<String> properties, Predicate<String> isList, Column... nodes) {
        List<Column> columns = new ArrayList<>(List.of(nodes));
        for (String property : properties) {
            if (columns.stream().anyMatch(other -> other.name().equals(property))) {
                throw new InvalidOptionException(
                        "There would be two columns '%s'. Name the property once, or project it under another name."
                                .formatted(property));
            }
            columns.add(
                    columns.size() == nodes.length && !isList.test(property)
                            ? Column.of(property, AlgorithmSpec.Kind.OTHER, Role.SCORE)
                            : Column.of(property, AlgorithmSpec.Kind.OTHER));
        }
        return new StreamColumns(columns);
    }

    /** There is nothing to configure, so it is its own call. */
    private record Contents(
            LoadedGraph graph, String procedure, StreamColumns columns, Statement rows, long groupedValues)
            implements RowSource<Columns>, RowCall {

        @Override
        public String name() {
            return procedure;
        }

        @Override
        public Class<Columns> rowType() {
            return Columns.class;
        }

        @Override
        public RowCall check() {
            graph.engineGraph().cancellation().check();
            graph.engineGraph().capabilities().require(procedure);
            return this;
        }

        @Override
        public Shape shape() {
            return Shape.UNKNOWN;
        }

        @Override
        public boolean isEmpty() {
            return graph.size().nodeCount() == 0;
        }

        @Override
        public Subgraph subgraph() {
            return Subgraph.of(graph, Map.of());
        }

        @Override
        public MemoryHold reserve() {
            return graph.engineGraph()
                    .reserve(groupedValues * CatalogStatements.BYTES_PER_GROUPED_VALUE, "Running " + procedure + " on");
        }

        @Override
        public Statement yielding(String aliases) {
            return rows.followedBy("\nWITH " + aliases);
        }
    }
}
