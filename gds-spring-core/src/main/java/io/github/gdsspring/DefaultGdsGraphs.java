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
import io.github.gdsspring.internal.load.ProjectionPlanner;
import io.github.gdsspring.internal.load.RawLoad;
import io.github.gdsspring.internal.mapping.ClientMapper;
import io.github.gdsspring.internal.publish.ResultHistory;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.StoredResults;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.neo4j.driver.Record;
import org.neo4j.driver.types.TypeSystem;

record DefaultGdsGraphs(
        Projector projector,
        GdsOperations operations,
        BatchRunner.Connections batchConnections,
        boolean allowsCallerTransaction,
        boolean isView)
        implements GdsGraphs {

    @Override
    public ProjectedGraph project(String prefix, Projection projection) {
        requireCommittedData("A graph projected", "Project");
        return load(prefix, new ProjectionPlanner(projector.defaults().applyTo(projection)));
    }

    @Override
    public ProjectedGraph projectCypher(String prefix, String query, Map<String, ?> parameters) {
        requireCommittedData("A graph projected", "Project");
        return load(prefix, graph -> RawLoad.plan(query, parameters, graph.engineGraph(), graph.store()));
    }

    @Override
    public ProjectedGraph project(String prefix, Edges<?> edges) {
        return loadEdges(prefix, edges);
    }

    @Override
    public BatchReport runBatches(String prefix, ComponentBatches batches, BatchWork work) {
        GraphName name = projector.graphs().newName(prefix);
        return projector.events().observe("gds.wcc", "batches", name.unique(), () -> {
            try (OpenGraph graph = projector.graphs().open(name, projector.currentEngine(), projector.timeout())) {
                return new BatchRunner(graph, projector.defaults(), projector.conversions(), batchConnections)
                        .run(batches, work);
            }
        });
    }

    @Override
    public List<LinkScore> scoreLinks(LinkMeasure measure, Collection<NodePair> pairs) {
        requireCommittedData("Links scored", "Score");
        return projector.events().observe("gds.linkprediction." + measure.function(), "stream", "", () -> {
            Calls calls = projector.callsWithoutGraph();
            return new LinkScorer(new LinkFunctions(calls), new Store(calls), measure).score(List.copyOf(pairs));
        });
    }

    @Override
    public ServerCatalog catalog() {
        return new DefaultServerCatalog(projector, projector.events());
    }

    @Override
    public GdsGraphs onCommittedData() {
        return new DefaultGdsGraphs(projector, operations, batchConnections, true, true);
    }

    @Override
    public GdsGraphs withTimeout(Duration limit) {
        Projector limited = projector.withTimeout(GdsGraphsBuilder.requirePositive(limit, "timeout"));
        return new DefaultGdsGraphs(limited, operations, batchConnections, allowsCallerTransaction, true);
    }

    @Override
    public <T extends java.lang.Record> BiFunction<TypeSystem, Record, T> mapper(Class<T> type) {
        return new ClientMapper<>(type, projector.conversions());
    }

    @Override
    public StoredResults results() {
        return new ResultHistory(() -> projector.graphs().writerWithoutGraph(projector.timeout()));
    }

    @Override
    public GdsMemoryGuard guard() {
        return new DefaultMemoryGuard(projector);
    }

    @Override
    public void close() {
        if (!isView) {
            projector.graphs().close();
        }
    }

    private ProjectedGraph load(String prefix, Load.Planner planner) {
        return projector.project("gds.graph.project", prefix, planner);
    }

    /** The stream may hold a connection to another database, so it is closed even if it is never read. */
    private <E> ProjectedGraph loadEdges(String prefix, Edges<E> edges) {
        try (Stream<? extends E> all = edges.edges().get()) {
            return load(prefix, graph -> EdgeLoad.plan(edges, all, graph.engineGraph()));
        }
    }

    private void requireCommittedData(String result, String verb) {
        if (!allowsCallerTransaction && projector.servers().isCallerWriting()) {
            throw new CallerTransactionException(
                    "%s inside a writable Neo4j transaction would silently miss that transaction's changes. %s outside @Transactional, make it readOnly, or use onCommittedData() if that is meant."
                            .formatted(result, verb));
        }
    }
}
