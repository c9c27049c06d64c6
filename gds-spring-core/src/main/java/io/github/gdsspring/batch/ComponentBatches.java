package io.github.gdsspring.batch;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.projection.Projection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * Says how to divide work between parallel transactions so that no two share a weakly connected component, and so none
 * waits for another's locks or reads its half-done work. Immutable: each step returns a new one.
 *
 * <pre>{@code
 * var batches = ComponentBatches.of(
 *         Projection.nodes("Account", "Payment").relationships("FROM", "TO"),
 *         WorkItems.of("Payment").where("item.booked IS NULL").orderBy("timestamp"));
 *
 * BatchReport report = graphs.runBatches("payments", batches, BatchWork.cypher("""
 *         MATCH (payer)<-[:FROM]-(item)-[:TO]->(payee)
 *         SET payer.balance = payer.balance - item.amount, payee.balance = payee.balance + item.amount, item.booked = true"""));
 * }</pre>
 *
 * @param projection the nodes and relationships that the work reads or writes
 * @param items the nodes to work on
 * @param waivedTypes relationship types that may join components, since the work never follows them
 * @param batchSize the most items in one transaction
 * @param parallelism the most transactions at a time; null for the concurrency of algorithms
 */
@CheckReturnValue
public record ComponentBatches(
        Projection projection,
        WorkItems items,
        Set<String> waivedTypes,
        int batchSize,
        @Nullable Integer parallelism) {

    public ComponentBatches {
        waivedTypes = Set.copyOf(waivedTypes);
        if (waivedTypes.contains(Projection.ALL)) {
            throw new InvalidOptionException("Relationship types are waived by name, not all at once.");
        }
        if (batchSize < 1) {
            throw new InvalidOptionException("batchSize is %d, but must be at least 1.".formatted(batchSize));
        }
        if (parallelism != null && parallelism < 1) {
            throw new InvalidOptionException("parallelism is %d, but must be at least 1.".formatted(parallelism));
        }
    }

    /** Works on all nodes of a label, in no particular order. */
    public static ComponentBatches of(Projection projection, String label) {
        return of(projection, WorkItems.of(label));
    }

    /** Works on these items, divided by the components of the projection. */
    public static ComponentBatches of(Projection projection, WorkItems items) {
        return new ComponentBatches(projection, items, Set.of(), 1_000, null);
    }

    /** Promises that the work never follows, creates or deletes relationships of these types, so they may join components. */
    public ComponentBatches waive(String... types) {
        Set<String> all = new HashSet<>(waivedTypes);
        all.addAll(List.of(types));
        return new ComponentBatches(projection, items, all, batchSize, parallelism);
    }

    /** Sets the most items in one transaction. The default is 1,000. */
    public ComponentBatches batchSize(int size) {
        return new ComponentBatches(projection, items, waivedTypes, size, parallelism);
    }

    /**
     * Sets the most transactions at a time. To spare the connection pool, all runs together never have more than
     * {@code analytics.gds.max-open-graphs}.
     */
    public ComponentBatches parallelism(int transactions) {
        return new ComponentBatches(projection, items, waivedTypes, batchSize, transactions);
    }

    /**
     * Limits these batches to the items that an earlier run of them left unfinished. Their components are found anew.
     *
     * @throws InvalidOptionException if it is unknown whether some of the items committed
     */
    public ComponentBatches unfinishedIn(BatchReport report) {
        if (!report.inDoubt().isEmpty()) {
            throw new InvalidOptionException(
                    "It is unknown whether %d items committed, so a rerun might do them twice. Look at inDoubt(), and choose the items with where(...)."
                            .formatted(report.inDoubt().size()));
        }
        return new ComponentBatches(
                projection, items.limitedTo(report.unfinished()), waivedTypes, batchSize, parallelism);
    }
}
