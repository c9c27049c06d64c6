package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchDeadlockException;
import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.BatchesFailedException;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.Instance;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** One run of component batches, from taking the lease to the report. */
public record BatchRun(ComponentBatches batches, BatchWork work, Conversions conversions) {

    private static final Log log = LogFactory.getLog(BatchRun.class);

    public BatchReport on(Instance instance, String prefix, @Nullable Duration timeout) {
        String name = instance.settings().newName(prefix);
        return instance.events().observe("gds.wcc", "batches", name, () -> {
            HeldGraph graph =
                    instance.hold(prefix, name, instance.settings().scope().get(), timeout);
            try {
                return run(graph);
            } finally {
                graph.close();
            }
        });
    }

    private BatchReport run(HeldGraph graph) {
        long start = System.nanoTime();
        graph.requireNoCallerTransaction();
        // The lease must be older than the first id that is read.
        graph.confirmLease();
        // Items come before the projection, so that it has them all, whatever is added meanwhile.
        List<Item> items = Items.read(batches.items(), graph.writerCalls());
        Plan plan = Plan.of(items.isEmpty() ? List.of() : components(graph, items), batches.batchSize());
        Tally tally = new Tally(plan);
        int parallelism = Math.min(
                Objects.requireNonNullElseGet(
                        batches.parallelism(), () -> graph.instance().concurrency(graph.offer())),
                graph.instance().settings().budget().maxOpenGraphs());
        if (plan.splitComponents() > 0 && (long) plan.largestComponent() * parallelism > items.size()) {
            log.warn(
                    "One component of '%s' has %d of the %d work items. Its transactions run one after another, which limits the speed-up."
                            .formatted(graph.prefix(), plan.largestComponent(), items.size()));
        }
        new Workers(graph, plan, tally, work, conversions).run(parallelism);
        return conclude(tally.report(Waits.since(start)), tally.stopCause());
    }

    private List<List<Item>> components(HeldGraph graph, List<Item> items) {
        Partition partition = new Partition(
                graph.load(held -> Load.of(toLoad(graph), held.calls()).into(held)), items);
        JoinSearch.requireNone(batches, partition, graph.writerCalls());
        return partition.components();
    }

    /** Components do not depend on the order of loading, and without properties more threads cost next to no memory. */
    private Projection toLoad(HeldGraph graph) {
        return batches.projection() instanceof StoreProjection store
                        && store.readConcurrency() == 1
                        && store.relationshipSelections().stream()
                                .allMatch(type -> type.properties().isEmpty())
                ? store.readConcurrency(graph.instance().concurrency(graph.offer()))
                : batches.projection();
    }

    private static BatchReport conclude(BatchReport report, @Nullable RuntimeException stopCause) {
        if (stopCause != null && Errors.isDeadlock(stopCause)) {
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
            Exception first = report.failures().isEmpty()
                    ? null
                    : report.failures().get(0).cause();
            throw new BatchesFailedException(
                    first == null ? report.toString() : report + " The first failure: " + first, report, first);
        }
        return report;
    }
}
