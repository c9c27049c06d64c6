package io.github.gdsspring.batch;

import io.github.gdsspring.internal.column.LazyList;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a run of {@link ComponentBatches} committed and what it did not. Items are given by their key, or else by their
 * element id. Long lists make each key when it is asked for, so iterate over them rather than copy them.
 *
 * @param items all work items
 * @param components the components that hold an item
 * @param largestComponent the items of the largest of them
 * @param splitComponents the components that took several consecutive transactions
 * @param committedTransactions the transactions that committed
 * @param committedItems their items
 * @param deletedItems items that were deleted before their turn, and left out
 * @param failures the transactions that failed and were rolled back
 * @param notRun items that were held back by a failure earlier in their component, or because the run stopped
 * @param inDoubt items whose commit was under way when the run stopped or the connection broke
 * @param elapsed the time of the whole run, the projection included
 */
public record BatchReport(
        long items,
        long components,
        long largestComponent,
        long splitComponents,
        long committedTransactions,
        long committedItems,
        long deletedItems,
        List<Failure> failures,
        List<Object> notRun,
        List<Object> inDoubt,
        Duration elapsed) {

    public BatchReport {
        failures = List.copyOf(failures);
        notRun = LazyList.copyOf(notRun);
        inDoubt = LazyList.copyOf(inDoubt);
    }

    /**
     * Returns the report of a run that threw, whether it failed, was cancelled, timed out or lost its lease. There is
     * none if it ended before any transaction began.
     */
    public static Optional<BatchReport> of(Throwable thrown) {
        return Stream.concat(Stream.of(thrown), Stream.of(thrown.getSuppressed()))
                .filter(BatchesFailedException.class::isInstance)
                .map(failure -> ((BatchesFailedException) failure).getReport())
                .findFirst();
    }

    /** Tells whether nothing is left to do. */
    public boolean isComplete() {
        return committedItems + deletedItems == items;
    }

    /** Returns the items that are known not to have committed. */
    public List<Object> unfinished() {
        return LazyList.concat(Stream.concat(failures.stream().map(Failure::items), Stream.of(notRun))
                .toList());
    }

    /** Returns the most that parallelism can gain if all items cost the same, since a component is worked on in turn. */
    public double maxSpeedUp() {
        return items == 0 ? 1 : (double) items / largestComponent;
    }

    @Override
    public String toString() {
        String text = "Committed %d of %d items in %d transactions, from %d components."
                .formatted(committedItems, items, committedTransactions, components);
        if (deletedItems > 0) {
            text += " %d had been deleted.".formatted(deletedItems);
        }
        if (!isComplete()) {
            text += " %d failed, %d did not run and %d are in doubt."
                    .formatted(unfinished().size() - notRun.size(), notRun.size(), inDoubt.size());
        }
        if (splitComponents > 0) {
            text += String.format(
                    Locale.ROOT,
                    " A component of %d items was split into consecutive transactions, which limits the speed-up to %.1f.",
                    largestComponent,
                    maxSpeedUp());
        }
        return text;
    }

    /**
     * A transaction that was rolled back.
     *
     * @param items all its items, of which any may be the one at fault
     * @param cause what the work or the server threw
     */
    public record Failure(List<Object> items, Exception cause) {

        public Failure {
            items = LazyList.copyOf(items);
        }
    }
}
