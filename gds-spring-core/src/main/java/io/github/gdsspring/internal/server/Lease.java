package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.LeaseLostException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.AsyncTransaction;
import org.neo4j.driver.async.ResultCursor;
import org.springframework.dao.TransientDataAccessResourceException;

/**
 * An open transaction that stands for a graph. While it is open the server reuses no node id, every instance can read
 * its claim on memory, and it vanishes with this process. It begins with the first heartbeat.
 */
public final class Lease {

    private static final String HEARTBEAT = """
            WITH $data AS data, datetime.realtime().epochMillis AS now
            CALL tx.setMetaData(data {.*, since: datetime.transaction().epochMillis, heartbeat: now, expires: now + $millis})""";

    private final Server server;
    private final Transactions.Holder holder;
    private final Duration timeout;
    private final AsyncSession session;

    private @Nullable CompletableFuture<AsyncTransaction> transaction;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private @Nullable CompletableFuture<?> queued;
    private long reservedBytes;
    private long wantedBytes;
    private long freshAt;
    private boolean established;
    private @Nullable Throwable breakage;
    private @Nullable CompletableFuture<?> closing;

    public Lease(Server server, Scope scope, Transactions.Holder holder, Duration timeout) {
        this.server = server;
        this.holder = holder;
        this.timeout = timeout;
        // WRITE, so that with a routing driver it is held on the member that hands out ids.
        this.session = server.session(server.config(scope, AccessMode.WRITE));
    }

    /** Sets the claim that the next heartbeat publishes, and tells whether it is a new one. */
    public synchronized boolean claim(long reserved, long wanted) {
        boolean changed = reserved != reservedBytes || wanted != wantedBytes;
        reservedBytes = reserved;
        wantedBytes = wanted;
        return changed;
    }

    /** Tells whether the server ever had this lease. Nothing is projected before it has. */
    public synchronized boolean wasEstablished() {
        return established;
    }

    public synchronized boolean isLive() {
        noteSilence();
        return breakage == null;
    }

    /** Proves that the lease has been open until now, and publishes its claim. */
    public void confirm(Runnable watch) {
        Waits.await(beat(), () -> {
            watch.run();
            requireLive();
        });
        requireLive();
    }

    /** Sends a heartbeat without waiting for it, if the lease has begun. */
    public synchronized void renew() {
        if (transaction != null) {
            var unused = beat();
        }
    }

    /** Throws if the lease is known to be lost, without asking the server. */
    public synchronized void requireLive() {
        noteSilence();
        if (breakage == null) {
            return;
        }
        if (!established) {
            throw Errors.translate(breakage);
        }
        throw new LeaseLostException(
                "The lease of graph %s was terminated, lost its connection or missed its heartbeat, so its node ids can no longer be trusted. Project the graph again."
                        .formatted(holder.graph()),
                Errors.translate(breakage));
    }

    public synchronized CompletableFuture<?> close() {
        if (closing == null) {
            closing = last.thenCompose(ignored -> session.closeAsync());
        }
        return closing;
    }

    /** Queues a heartbeat behind the one under way. Callers share one that has not been sent yet. Never fails. */
    private synchronized CompletableFuture<?> beat() {
        if (queued != null) {
            return queued;
        }
        if (closing != null) {
            return last;
        }
        if (transaction == null) {
            freshAt = System.nanoTime();
            TransactionConfig config = TransactionConfig.builder()
                    .withTimeout(Duration.ZERO)
                    .withMetadata(holder.metadata(Transactions.LEASE))
                    .build();
            transaction = session.beginTransactionAsync(config).toCompletableFuture();
        }
        CompletableFuture<AsyncTransaction> open = transaction;
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        CompletableFuture<?> previous = last;
        CompletableFuture<?> beat = turn.thenCompose(ignored -> previous)
                .thenCompose(ignored -> open)
                .thenCompose(this::send)
                .handle(this::finish);
        queued = beat;
        last = beat;
        turn.complete(true);
        return beat;
    }

    private synchronized CompletionStage<Long> send(AsyncTransaction open) {
        queued = null;
        noteSilence();
        if (breakage != null) {
            return CompletableFuture.failedStage(breakage);
        }
        Map<String, Object> data = holder.metadata(Transactions.LEASE);
        data.put("reservedBytes", reservedBytes);
        data.put("wantedBytes", wantedBytes);
        long sentAt = System.nanoTime();
        return open.runAsync(HEARTBEAT, Map.of("data", data, "millis", timeout.toMillis()))
                .thenCompose(ResultCursor::consumeAsync)
                .thenApply(summary -> sentAt);
    }

    private synchronized boolean finish(@Nullable Long sentAt, @Nullable Throwable failure) {
        if (sentAt != null) {
            freshAt = sentAt;
            established = true;
        } else if (breakage == null) {
            server.noteFailure(failure);
            breakage = failure;
        }
        return breakage == null;
    }

    private void noteSilence() {
        if (breakage == null && transaction != null && Waits.since(freshAt).compareTo(timeout) > 0) {
            breakage = new TransientDataAccessResourceException(
                    "No heartbeat has reached the server for %d seconds.".formatted(timeout.toSeconds()));
        }
    }
}
