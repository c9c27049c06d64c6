package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.summary.ResultSummary;

/**
 * The transaction whose metadata shows every instance that a lease's holder is alive, and what it claims.
 *
 * <p>{@code tx.setMetaData} fails, and ends its own transaction, whenever it meets any other transaction of the server
 * that is just closing. This one is then replaced, which is why it cannot also be the one that holds node ids back.
 */
final class Heartbeat {

    private static final Statement PUBLISH = Statement.of("""
            WITH $data AS data, datetime.realtime().epochMillis AS now CALL tx.setMetaData(data {.*, heartbeat: now})""");

    private final Database database;
    private final Map<String, Object> metadata;
    private @Nullable HeldTransaction transaction;
    private boolean changed;
    private boolean closed;

    Heartbeat(Database database, Map<String, Object> metadata) {
        this.database = database;
        this.metadata = metadata;
    }

    /** Sets figures for the next heartbeat to show, and tells whether any is new. */
    synchronized boolean show(Map<String, Long> figures) {
        boolean differs = !metadata.entrySet().containsAll(figures.entrySet());
        metadata.putAll(figures);
        changed |= differs;
        return differs;
    }

    /** Proves that the transaction is open. The answer tells whether a heartbeat was published too, which costs more. */
    synchronized CompletableFuture<Boolean> send(boolean isDue) {
        HeldTransaction used = transaction;
        boolean publishes = isDue || changed;
        changed = false;
        if (used == null) {
            return replace().thenApply(begun -> true);
        }
        // The race can throw another transaction's "terminated", so this one's own is looked for beforehand.
        CompletableFuture<ResultSummary> open = used.proveOpen();
        return (publishes ? open.thenCompose(proven -> publish(used)) : open).thenApply(done -> publishes);
    }

    synchronized CompletableFuture<Boolean> close() {
        closed = true;
        return transaction == null ? CompletableFuture.completedFuture(true) : transaction.close();
    }

    private synchronized CompletableFuture<ResultSummary> publish(HeldTransaction used) {
        return used.run(PUBLISH.with("data", Map.copyOf(metadata)))
                .exceptionallyCompose(failure -> ServerErrors.isMetadataRace(failure)
                        ? used.close().thenCompose(closed -> replace())
                        : CompletableFuture.failedFuture(failure));
    }

    /** A new transaction has its metadata from the start, and its start counts as a heartbeat. */
    private synchronized CompletableFuture<ResultSummary> replace() {
        if (transaction == null || !closed) {
            transaction = new HeldTransaction(database, metadata);
        }
        return transaction.proveOpen();
    }
}
