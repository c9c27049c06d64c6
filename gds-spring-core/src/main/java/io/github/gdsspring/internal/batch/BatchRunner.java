package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchDeadlockException;
import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.BatchesFailedException;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.load.GraphLoader;
import io.github.gdsspring.internal.load.ProjectionPlanner;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.run.RequestChecks;
import io.github.gdsspring.internal.run.RunDefaults;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.WorkItemReader;
import io.github.gdsspring.internal.store.WorkItemTable;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Runs component batches under one graph's lease: reads the items, partitions them, and works through the partition. */
public record BatchRunner(OpenGraph graph, RunDefaults defaults, Conversions conversions, Connections connections) {

    private static final Log log = LogFactory.getLog(BatchRunner.class);

    public BatchReport run(ComponentBatches batches, BatchWork work) {
        long start = System.nanoTime();
        graph.requireNoCallerTransaction();
        // The lease must be older than the first id that is read.
        graph.lease().confirm();
        WorkItemTable items;
        Plan plan;
        // Once the columns are filled they count as heap in use, so the reservation need not last through the run.
        try (ClientMemory memory = memory("Running the batches")) {
            // Items come before the projection, so that it has them all, whatever is added meanwhile.
            items = WorkItemReader.read(batches.items(), graph.writer(), memory, () -> memory("Comparing the keys"));
            plan = items.size() == 0 ? Plan.empty() : plan(batches, items, memory);
        }
        int wanted = Objects.requireNonNullElseGet(batches.parallelism(), this::threads);
        int parallelism = Math.min(wanted, connections.count());
        if (plan.splitComponents() > 0 && (long) plan.largestComponent() * parallelism > items.size()) {
            log.warn(
                    "One component of '%s' has %d of the %d work items. Its transactions run one after another, which limits the speed-up."
                            .formatted(graph.engineGraph().prefix(), plan.largestComponent(), items.size()));
        }
        BatchOutcomes outcomes = new BatchOutcomes(plan, items.keys());
        new Workers(
                        plan,
                        items.ids(),
                        graph.writer(),
                        graph.lease(),
                        connections.permits(),
                        outcomes,
                        work,
                        conversions)
                .run(parallelism, graph.background(), graph.engineGraph().progress());
        return conclude(outcomes.report(Waits.since(start)), outcomes.stopCause());
    }

    private Plan plan(ComponentBatches batches, WorkItemTable items, ClientMemory memory) {
        LoadedGraph loaded = GraphLoader.load(graph, new ProjectionPlanner(inParallel(batches.projection())));
        AlgorithmRunner runner =
                new AlgorithmRunner(loaded, new RequestChecks(loaded, graph.store(), defaults), graph.lease());
        long nodes = loaded.size().nodeCount();
        memory.reserve(Partition.estimate(items.ids(), nodes, graph.store().nodeCount())
                + Plan.estimate(items.size(), batches.batchSize()));
        Partition partition = Partition.of(runner, new RowStreams(loaded, graph.store(), graph.lease()), items);
        memory.reserve(partition.bytesBeyondEstimate(nodes));
        new JoinSearch(graph.writer(), partition, memory).requireNone(batches);
        return Plan.of(items.size(), partition.count(), partition::componentOfItem, batches.batchSize());
    }

    private ClientMemory memory(String work) {
        return new ClientMemory(
                "%s of '%s'".formatted(work, graph.engineGraph().prefix()),
                "take fewer items at a time with where(...), project fewer nodes, or use shorter keys");
    }

    /** Components do not depend on the order of loading, and without properties more threads cost next to no memory. */
    private Projection inParallel(Projection projection) {
        return projection instanceof StoreProjection store
                        && store.readConcurrency() == 1
                        && store.relationshipSelections().stream()
                                .allMatch(type -> type.properties().isEmpty())
                ? store.readConcurrency(threads())
                : projection;
    }

    private int threads() {
        return defaults.threads(graph.engineGraph().capabilities());
    }

    private static BatchReport conclude(BatchReport report, @Nullable RuntimeException stopCause) {
        if (stopCause != null && ServerErrors.isDeadlock(stopCause)) {
            throw new BatchDeadlockException(
                    "A batch deadlocked, which is a sign of a wrong partition: the work reaches beyond its component, by a waived type or by looking up or merging a shared node, unless another writer got in its way. Nothing was retried. Widen the projection, and check what committed. "
                            + report,
                    report,
                    stopCause);
        }
        if (stopCause != null) {
            // It keeps its type, by which schedulers and metrics know a cancel or a timeout.
            stopCause.addSuppressed(new BatchesFailedException(report.toString(), report, null));
            throw stopCause;
        }
        if (!report.isComplete()) {
            if (report.failures().isEmpty()) {
                throw new BatchesFailedException(report.toString(), report, null);
            }
            Exception first = report.failures().get(0).cause();
            // The type says something only where the work's own code threw.
            String cause = first instanceof DataAccessException ? first.getMessage() : first.toString();
            throw new BatchesFailedException(report + " The first failure: " + cause, report, first);
        }
        return report;
    }

    /** Limits the batch transactions of all graphs together to what the connection pool has room for. */
    public record Connections(int count, Semaphore permits) {

        public Connections(int count) {
            this(count, new Semaphore(count, true));
        }
    }
}
