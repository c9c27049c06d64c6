package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.internal.catalog.Contents;
import io.github.gdsspring.internal.catalog.Derivation;
import io.github.gdsspring.internal.catalog.Descriptions;
import io.github.gdsspring.internal.catalog.Drops;
import io.github.gdsspring.internal.catalog.Names;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.Instance;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.publish.CatalogWriter;
import io.github.gdsspring.internal.rows.DefaultRows;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.Rows;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

record DefaultGraphCatalog(LoadedGraph graph, Conversions conversions) implements GraphCatalog {

    @Override
    public GraphDescription describe() {
        return observe("gds.graph.list", "describe", () -> Descriptions.of(graph));
    }

    @Override
    public ProjectedGraph filter(String prefix, GraphFilter filter) {
        return derive("gds.graph.filter", prefix, derivation -> derivation.filter(filter));
    }

    @Override
    public ProjectedGraph sample(String prefix, Sampling sampling) {
        return derive(sampling.procedure(), prefix, derivation -> derivation.sample(sampling));
    }

    @Override
    public ProjectedGraph toUndirected(String prefix, String type, String undirectedType, Aggregation aggregation) {
        return derive(
                "gds.graph.relationships.toUndirected",
                prefix,
                derivation -> derivation.toUndirected(type, undirectedType, aggregation));
    }

    @Override
    public Rows<Columns> nodeProperties(String... properties) {
        return new DefaultRows<>(graph, new Contents(graph).nodeProperties(List.of(properties)), conversions);
    }

    @Override
    public Rows<Columns> relationships(String type, String... properties) {
        return new DefaultRows<>(graph, new Contents(graph).relationships(type, List.of(properties)), conversions);
    }

    @Override
    public long writeNodeProperties(String... properties) {
        return writing(List.of(properties), List.of(properties));
    }

    @Override
    public long writeNodeProperty(String property, String storedName) {
        return writing(List.of(property), List.of(storedName));
    }

    @Override
    public long writeRelationships(String type, String... properties) {
        return observe("gds.graph.relationship", "write", () -> {
            CatalogWriter writer = CatalogWriter.of(graph, conversions);
            List<String> names = List.of(properties);
            return new Names(graph).hasType(type, names) ? writer.relationships(type, names) : 0L;
        });
    }

    @Override
    public void dropNodeProperties(String... properties) {
        observe("gds.graph.nodeProperties", "drop", () -> new Drops(graph).nodeProperties(List.of(properties)));
    }

    @Override
    public void dropRelationships(String type) {
        observe("gds.graph.relationships", "drop", () -> new Drops(graph).relationships(type));
    }

    private long writing(List<String> properties, List<String> storedNames) {
        return observe("gds.graph.nodeProperties", "write", () -> {
            CatalogWriter writer = CatalogWriter.of(graph, conversions);
            return writer.nodeProperties(new Names(graph).labelsWith(properties), properties, storedNames);
        });
    }

    private ProjectedGraph derive(String procedure, String prefix, Function<Derivation, LoadedGraph> step) {
        Instance instance = graph.held().instance();
        String name = instance.settings().newName(prefix);
        return instance.events().observe(procedure, "project", name, () -> {
            HeldGraph child = graph.held().another(prefix, name);
            return new DefaultProjectedGraph(child.load(held -> step.apply(new Derivation(graph, held))), conversions);
        });
    }

    private <T> T observe(String procedure, String verb, Supplier<T> work) {
        return graph.held().instance().events().observe(procedure, verb, graph.name(), work);
    }
}
