package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.internal.catalog.CatalogStreams;
import io.github.gdsspring.internal.catalog.Derivations;
import io.github.gdsspring.internal.catalog.Drops;
import io.github.gdsspring.internal.catalog.NameChecks;
import io.github.gdsspring.internal.engine.Descriptions;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.publish.GdsWriter;
import io.github.gdsspring.internal.publish.Publisher;
import io.github.gdsspring.internal.rows.DefaultRows;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.run.RowSource;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.Rows;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

record DefaultGraphCatalog(
        OpenGraph open,
        LoadedGraph graph,
        AlgorithmRunner runner,
        RowStreams streams,
        Publisher publisher,
        Projector projector,
        Consumer<String> requireUnshared)
        implements GraphCatalog {

    @Override
    public GraphDescription describe() {
        return observe("gds.graph.list", "describe", () -> {
            GraphDescription listed = Descriptions.of(graph.engineGraph());
            return graph.pinnedLabels().isEmpty() ? listed : Descriptions.withLabelsOf(graph.refresh(), listed);
        });
    }

    @Override
    public ProjectedGraph filter(String prefix, GraphFilter filter) {
        return derive("gds.graph.filter", prefix, plans -> plans.filter(filter));
    }

    @Override
    public ProjectedGraph sample(String prefix, Sampling sampling) {
        Sampling seeded = projector.defaults().applyTo(sampling);
        return derive(sampling.procedure(), prefix, plans -> plans.sample(seeded));
    }

    @Override
    public ProjectedGraph toUndirected(String prefix, String type, String undirectedType, Aggregation aggregation) {
        return derive(
                "gds.graph.relationships.toUndirected",
                prefix,
                plans -> plans.toUndirected(type, undirectedType, aggregation));
    }

    @Override
    public Rows<Columns> nodeProperties(String... properties) {
        return rows(new CatalogStreams(graph).nodeProperties(List.of(properties)));
    }

    @Override
    public Rows<Columns> relationships(String type, String... properties) {
        return rows(new CatalogStreams(graph).relationships(type, List.of(properties)));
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
            publisher.requireMayPublish();
            List<String> names = List.of(properties);
            return NameChecks.of(graph).hasType(type, names) ? new GdsWriter(publisher).relationships(type, names) : 0L;
        });
    }

    @Override
    public void dropNodeProperties(String... properties) {
        requireUnshared.accept("dropNodeProperties");
        observe("gds.graph.nodeProperties", "drop", () -> new Drops(graph).nodeProperties(List.of(properties)));
    }

    @Override
    public void dropRelationships(String type) {
        requireUnshared.accept("dropRelationships");
        observe("gds.graph.relationships", "drop", () -> new Drops(graph).relationships(type));
    }

    private long writing(List<String> properties, List<String> storedNames) {
        return observe("gds.graph.nodeProperties", "write", () -> {
            publisher.requireMayPublish();
            return new GdsWriter(publisher)
                    .nodeProperties(NameChecks.of(graph).labelsWith(properties), properties, storedNames);
        });
    }

    private Rows<Columns> rows(RowSource<Columns> source) {
        return new DefaultRows<>(source, streams, projector.conversions(), projector.events());
    }

    private ProjectedGraph derive(String procedure, String prefix, Function<Derivations, Load<?>> plan) {
        boolean inheritsIds = graph.facts().hasDatabaseIds();
        return projector.derive(open, inheritsIds, procedure, prefix, child -> {
            if (inheritsIds) {
                child.lease().inheritIds(runner.lease());
            }
            return plan.apply(new Derivations(graph, runner, child.engineGraph()));
        });
    }

    private <T> T observe(String procedure, String verb, Supplier<T> work) {
        return projector.events().observe(procedure, verb, graph.name(), work);
    }
}
