package io.github.gdsspring;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.internal.batch.BatchRun;
import io.github.gdsspring.internal.catalog.EdgeLoad;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.Instance;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.link.LinkScorer;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.load.RawLoad;
import io.github.gdsspring.internal.mapping.ClientMapper;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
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
        Instance instance,
        GdsOperations operations,
        Conversions conversions,
        @Nullable Duration timeout,
        boolean committedDataMeant)
        implements GdsGraphs {

    @Override
    public ProjectedGraph project(String prefix, Projection projection) {
        Projection toLoad = instance.settings().reproducible() && projection instanceof StoreProjection store
                ? store.readConcurrency(1)
                : projection;
        return fromDatabase(prefix, held -> Load.of(toLoad, held.calls()).into(held));
    }

    @Override
    public ProjectedGraph projectCypher(String prefix, String query, Map<String, ?> parameters) {
        return fromDatabase(prefix, held -> RawLoad.into(held, query, parameters));
    }

    @Override
    public BatchReport runBatches(String prefix, ComponentBatches batches, BatchWork work) {
        return new BatchRun(batches, work, conversions).on(instance, prefix, timeout);
    }

    @Override
    public ProjectedGraph project(String prefix, Edges<?> edges) {
        return build(prefix, edges);
    }

    @Override
    public List<LinkScore> scoreLinks(LinkMeasure measure, Collection<NodePair> pairs) {
        if (!committedDataMeant && instance.isCallerWriting()) {
            throw new CallerTransactionException(
                    "Links scored inside a writable Neo4j transaction would silently miss that transaction's changes. Score outside @Transactional, make it readOnly, or use onCommittedData() if that is meant.");
        }
        return instance.events()
                .observe(
                        "gds.linkprediction." + measure.function(),
                        "stream",
                        "",
                        () -> new LinkScorer(instance.calls(timeout), measure).score(List.copyOf(pairs)));
    }

    @Override
    public DefaultServerCatalog catalog() {
        return new DefaultServerCatalog(instance, conversions, timeout);
    }

    @Override
    public GdsGraphs onCommittedData() {
        return new DefaultGdsGraphs(instance, operations, conversions, timeout, true);
    }

    @Override
    public GdsGraphs withTimeout(Duration limit) {
        return new DefaultGdsGraphs(
                instance,
                operations,
                conversions,
                GdsGraphsBuilder.requirePositive(limit, "timeout"),
                committedDataMeant);
    }

    @Override
    public <T extends java.lang.Record> BiFunction<TypeSystem, Record, T> mapper(Class<T> type) {
        return new ClientMapper<>(type, conversions);
    }

    @Override
    public GdsMemoryGuard guard() {
        return new DefaultMemoryGuard(instance, timeout);
    }

    @Override
    public void close() {
        instance.close();
    }

    /** The stream may hold a connection to another database, so it is closed even if it is never read. */
    private <E> ProjectedGraph build(String prefix, Edges<E> edges) {
        try (Stream<? extends E> all = edges.edges().get()) {
            return catalog().open("gds.graph.project", prefix, held -> new EdgeLoad<>(held, edges).load(all));
        }
    }

    private ProjectedGraph fromDatabase(String prefix, Function<HeldGraph, LoadedGraph> loader) {
        if (!committedDataMeant && instance.isCallerWriting()) {
            throw new CallerTransactionException(
                    "A graph projected inside a writable Neo4j transaction would silently miss that transaction's changes. Project outside @Transactional, make it readOnly, or use onCommittedData() if that is meant.");
        }
        return catalog().open("gds.graph.project", prefix, loader);
    }
}
