package io.github.gdsspring;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.internal.batch.BatchRunner;
import io.github.gdsspring.internal.engine.GraphName;
import io.github.gdsspring.internal.engine.LinkFunctions;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.link.LinkScorer;
import io.github.gdsspring.internal.load.EdgeLoad;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.load.RawLoad;
import io.github.gdsspring.internal.mapping.ClientMapper;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.types.TypeSystem;

record DefaultGdsGraphs(
        Components components,
        GdsOperations operations,
        @Nullable Duration timeout,
        boolean committedDataMeant) implements GdsGraphs {

    private static final String PROJECT = "gds.graph.project";

    @Override
    public ProjectedGraph project(String prefix, Projection projection) {
        Projection toLoad = components.defaults().applyTo(projection);
        return fromDatabase(prefix, graph -> Load.plan(toLoad, graph.engine(), graph.store()));
    }

    @Override
    public ProjectedGraph projectCypher(String prefix, String query, Map<String, ?> parameters) {
        return fromDatabase(prefix, graph -> RawLoad.plan(query, parameters, graph.engine(), graph.store()));
    }

    @Override
    public ProjectedGraph project(String prefix, Edges<?> edges) {
        return fromEdges(prefix, edges);
    }

    @Override
    public BatchReport runBatches(String prefix, ComponentBatches batches, BatchWork work) {
        GraphName name = components.names().next(prefix);
        return components.events().observe("gds.wcc", "batches", name.unique(), () -> {
            try (OpenGraph graph =
                    components.graphs().open(name, components.servers().currentEngine(), timeout)) {
                return new BatchRunner(
                                graph,
                                components.defaults(),
                                components.conversions(),
                                components.batchConnections(),
                                components.background())
                        .run(batches, work);
            }
        });
    }

    @Override
    public List<LinkScore> scoreLinks(LinkMeasure measure, Collection<NodePair> pairs) {
        requireCommittedData("Links scored", "Score");
        return components.events().observe("gds.linkprediction." + measure.function(), "stream", "", () -> {
            Calls calls = projector().callsWithoutGraph();
            return new LinkScorer(new LinkFunctions(calls), new Store(calls), measure).score(List.copyOf(pairs));
        });
    }

    @Override
    public ServerCatalog catalog() {
        return new DefaultServerCatalog(this::projector, components.defaults(), components.events());
    }

    @Override
    public GdsGraphs onCommittedData() {
        return new DefaultGdsGraphs(components, operations, timeout, true);
    }

    @Override
    public GdsGraphs withTimeout(Duration limit) {
        return new DefaultGdsGraphs(
                components, operations, GdsGraphsBuilder.requirePositive(limit, "timeout"), committedDataMeant);
    }

    @Override
    public <T extends java.lang.Record> BiFunction<TypeSystem, Record, T> mapper(Class<T> type) {
        return new ClientMapper<>(type, components.conversions());
    }

    @Override
    public GdsMemoryGuard guard() {
        return new DefaultMemoryGuard(
                this::projector, components.graphs()::limits, components.defaults(), components.events());
    }

    @Override
    public void close() {
        components.graphs().close();
    }

    private ProjectedGraph fromDatabase(String prefix, Function<OpenGraph, Load<?>> plan) {
        requireCommittedData("A graph projected", "Project");
        return projector().project(PROJECT, prefix, plan);
    }

    /** The stream may hold a connection to another database, so it is closed even if it is never read. */
    private <E> ProjectedGraph fromEdges(String prefix, Edges<E> edges) {
        try (Stream<? extends E> all = edges.edges().get()) {
            return projector().project(PROJECT, prefix, graph -> EdgeLoad.plan(edges, all, graph.engine()));
        }
    }

    private void requireCommittedData(String result, String verb) {
        if (!committedDataMeant && components.servers().isCallerWriting()) {
            throw new CallerTransactionException(
                    "%s inside a writable Neo4j transaction would silently miss that transaction's changes. %s outside @Transactional, make it readOnly, or use onCommittedData() if that is meant."
                            .formatted(result, verb));
        }
    }

    private Projector projector() {
        return new Projector(components, components.servers().currentEngine(), timeout);
    }
}
