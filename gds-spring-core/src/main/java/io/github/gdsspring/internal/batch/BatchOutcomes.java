package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.internal.engine.ProgressWatch;
import io.github.gdsspring.internal.store.WorkItem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of each transaction of a plan. Once the run is stopped no commit can begin, so the report stays true. */
final class BatchOutcomes {

    private final Plan plan;
    private final long items;
    private final long startedAt = System.nanoTime();
    private final IdentityHashMap<List<WorkItem>, State> states = new IdentityHashMap<>();
    private final List<BatchReport.Failure> failures = new ArrayList<>();

    private volatile @Nullable RuntimeException stopCause;
    private long committedTransactions;
    private long committedItems;
    private long deletedItems;
    private double reportedPercent = -1;

    BatchOutcomes(Plan plan) {
        this.plan = plan;
        this.items = plan.transactions().mapToLong(List::size).sum();
    }

    /** Stops the run, and tells whether this cause is the first. */
    synchronized boolean stop(RuntimeException cause) {
        if (stopCause != null) {
            return false;
        }
        stopCause = cause;
        return true;
    }

    @Nullable
    RuntimeException stopCause() {
        return stopCause;
    }

    /** Throws if the run has been stopped, unless this transaction's commit has already begun. */
    synchronized void requireRunning(List<WorkItem> transaction) {
        RuntimeException cause = stopCause;
        if (cause != null && !isCommitting(transaction)) {
            throw cause;
        }
    }

    synchronized void beginCommit(List<WorkItem> transaction) {
        requireRunning(transaction);
        states.put(transaction, State.COMMITTING);
    }

    synchronized boolean isCommitting(List<WorkItem> transaction) {
        return states.get(transaction) == State.COMMITTING;
    }

    synchronized void committed(List<WorkItem> transaction, int deleted) {
        states.put(transaction, State.SETTLED);
        committedTransactions++;
        committedItems += transaction.size() - deleted;
        deletedItems += deleted;
    }

    synchronized void failed(List<WorkItem> transaction, Exception cause) {
        states.put(transaction, State.SETTLED);
        failures.add(
                new BatchReport.Failure(transaction.stream().map(WorkItem::key).toList(), cause));
    }

    /** Reports the share of items that are done, if it has grown. Only the thread that began the run calls this. */
    void reportProgress(ProgressWatch progress) {
        double percent = percentDone();
        if (percent > reportedPercent) {
            reportedPercent = percent;
            progress.report("Running batches", percent, startedAt);
        }
    }

    private synchronized double percentDone() {
        return 100.0 * (committedItems + deletedItems) / items;
    }

    synchronized BatchReport report(Duration elapsed) {
        return new BatchReport(
                items,
                plan.components(),
                plan.largestComponent(),
                plan.splitComponents(),
                committedTransactions,
                committedItems,
                deletedItems,
                failures,
                keysIn(State.WAITING),
                keysIn(State.COMMITTING),
                elapsed);
    }

    private List<Object> keysIn(State state) {
        return plan.transactions()
                .filter(transaction -> states.getOrDefault(transaction, State.WAITING) == state)
                .flatMap(List::stream)
                .map(WorkItem::key)
                .toList();
    }

    private enum State {
        WAITING,
        COMMITTING,
        SETTLED
    }
}
