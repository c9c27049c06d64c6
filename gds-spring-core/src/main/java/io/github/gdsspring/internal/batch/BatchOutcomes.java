package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.internal.column.LazyList;
import io.github.gdsspring.internal.engine.ProgressWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of each transaction of a plan. Once the run is stopped no commit can begin, so the report stays true. */
final class BatchOutcomes {

    /** A report copies up to so many keys, since a lazy list would keep those of all items alive. */
    private static final int MOST_COPIED_KEYS = 10_000;

    private final Plan plan;
    private final List<Object> keys;
    private final long startedAt = System.nanoTime();
    private final BitSet waiting = new BitSet();
    private final BitSet committing = new BitSet();
    private final List<BatchReport.Failure> failures = new ArrayList<>();

    private volatile @Nullable RuntimeException stopCause;
    private long committedTransactions;
    private long committedItems;
    private long deletedItems;
    private double reportedPercent = -1;

    BatchOutcomes(Plan plan, List<Object> keys) {
        this.plan = plan;
        this.keys = keys;
        waiting.set(0, plan.transactions());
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

    void requireRunning() {
        RuntimeException cause = stopCause;
        if (cause != null) {
            throw cause;
        }
    }

    /** Throws if the run has been stopped, unless this transaction's commit has already begun. */
    synchronized void requireRunning(int transaction) {
        if (!isCommitting(transaction)) {
            requireRunning();
        }
    }

    synchronized void beginCommit(int transaction) {
        requireRunning(transaction);
        waiting.clear(transaction);
        committing.set(transaction);
    }

    synchronized boolean isCommitting(int transaction) {
        return committing.get(transaction);
    }

    synchronized void rolledBack(int transaction) {
        committing.clear(transaction);
        waiting.set(transaction);
    }

    synchronized void committed(int transaction, int deleted) {
        committing.clear(transaction);
        committedTransactions++;
        committedItems += plan.size(transaction) - deleted;
        deletedItems += deleted;
    }

    synchronized void failed(int transaction, Exception cause) {
        waiting.clear(transaction);
        committing.clear(transaction);
        failures.add(new BatchReport.Failure(plan.select(transaction, transaction + 1, keys::get), cause));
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
        return 100.0 * (committedItems + deletedItems) / plan.items();
    }

    synchronized BatchReport report(Duration elapsed) {
        return new BatchReport(
                plan.items(),
                plan.components(),
                plan.largestComponent(),
                plan.splitComponents(),
                committedTransactions,
                committedItems,
                deletedItems,
                failures.stream()
                        .map(failure -> new BatchReport.Failure(copyIfFew(failure.items()), failure.cause()))
                        .toList(),
                keysIn(waiting),
                keysIn(committing),
                elapsed);
    }

    private List<Object> keysIn(BitSet transactions) {
        List<List<Object>> ranges = new ArrayList<>();
        for (int from = transactions.nextSetBit(0); from >= 0; ) {
            int to = transactions.nextClearBit(from);
            ranges.add(plan.select(from, to, keys::get));
            from = transactions.nextSetBit(to);
        }
        return copyIfFew(LazyList.concat(ranges));
    }

    private List<Object> copyIfFew(List<Object> some) {
        return plan.items() - committedItems - deletedItems <= MOST_COPIED_KEYS ? List.copyOf(some) : some;
    }
}
