package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.LeaseLostException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.summary.ResultSummary;
import org.springframework.dao.TransientDataAccessResourceException;

/**
 * The open transactions that stand for a graph. They begin with the first heartbeat and vanish with this process.
 *
 * <p>While the <em>anchor</em> is open, the server reuses no node id. The <em>card</em> shows every instance the graph's
 * claim on memory and its heartbeat. They are two because {@code tx.setMetaData} fails, and takes its transaction with
 * it, whenever it meets any other transaction of the server in the act of closing. A card can be replaced; an anchor
 * cannot.
 */
public final class Lease {

    private static final String HEARTBEAT = """
            WITH $data AS data, datetime.realtime().epochMillis AS now CALL tx.setMetaData(data {.*, heartbeat: now})""";

    private final Server server;
    private final Scope scope;
    private final Transactions.Holder holder;
    private final Duration timeout;

    private @Nullable HeldTransaction anchor;
    private @Nullable HeldTransaction card;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private @Nullable CompletableFuture<?> queued;
    private int graphs = 1;
    private boolean begun;
    private long reservedBytes;
    private long wantedBytes;
    private boolean claimChanged;
    private long freshAt;
    private boolean established;
    private @Nullable Throwable breakage;
    private @Nullable CompletableFuture<?> closing;

    public Lease(Server server, Scope scope, Transactions.Holder holder, Duration timeout) {
        this.server = server;
        this.scope = scope;
        this.holder = holder;
        this.timeout = timeout;
    }

    /** Sets the claim that the next heartbeat publishes, and tells whether it is a new one. */
    public synchronized boolean claim(long reserved, long wanted) {
        boolean changed = reserved != reservedBytes || wanted != wantedBytes;
        claimChanged |= changed;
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
        watch.run();
        requireLive();
    }

    /** Sends a heartbeat without waiting for it, if the lease has begun. */
    public synchronized void renew() {
        if (begun) {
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

    /** Keeps the lease open for one more graph, which has to close it too. */
    public synchronized void share() {
        if (closing != null) {
            throw new GraphGoneException(
                    "Graph %s has been closed, so nothing can be derived from it.".formatted(holder.graph()));
        }
        graphs++;
    }

    /** Ends the lease or, while other graphs share it, publishes its claim. */
    public synchronized CompletableFuture<?> close() {
        if (--graphs > 0) {
            renew();
            return last;
        }
        if (closing == null) {
            closing = last.thenCompose(ignored -> closeBoth());
        }
        return closing;
    }

    /** Queues a heartbeat behind the one under way. Callers share one that has not been sent yet. Never fails. */
    private synchronized CompletableFuture<?> beat() {
        if (queued != null || closing != null) {
            return last;
        }
        if (!begun) {
            begun = true;
            freshAt = System.nanoTime();
        }
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        CompletableFuture<?> previous = last;
        CompletableFuture<?> beat = turn.thenCompose(ignored -> previous)
                .thenCompose(ignored -> send())
                .handle(this::finish);
        queued = beat;
        last = beat;
        turn.complete(true);
        return beat;
    }

    private synchronized CompletionStage<Long> send() {
        queued = null;
        noteSilence();
        if (breakage != null) {
            return CompletableFuture.failedStage(breakage);
        }
        if (anchor == null) {
            anchor = new HeldTransaction(server, scope, metadata(Transactions.Kind.ANCHOR));
        }
        // Most beats only prove that both are open, which is cheaper than publishing.
        boolean publishes = card == null || claimChanged || Waits.since(freshAt).compareTo(timeout.dividedBy(12)) > 0;
        long publishedAt = publishes ? System.nanoTime() : freshAt;
        claimChanged = false;
        return CompletableFuture.allOf(anchor.run("RETURN 1", Map.of()), touchCard(publishes))
                .thenApply(both -> publishedAt);
    }

    private synchronized CompletableFuture<ResultSummary> touchCard(boolean publishes) {
        if (card == null) {
            return newCard();
        }
        HeldTransaction used = card;
        // The race can throw another transaction's "terminated", so the card's own is looked for beforehand.
        CompletableFuture<ResultSummary> alive = used.run("RETURN 1", Map.of());
        return publishes ? alive.thenCompose(open -> beatOrReplace(used)) : alive;
    }

    private synchronized CompletableFuture<ResultSummary> beatOrReplace(HeldTransaction used) {
        return used.run(HEARTBEAT, Map.of("data", cardMetadata()))
                .exceptionallyCompose(failure -> Errors.isMetadataRace(failure)
                        ? used.close().thenCompose(closed -> newCard())
                        : CompletableFuture.failedFuture(failure));
    }

    /** A new card has its claim from the start, and its start stands for a heartbeat. */
    private synchronized CompletableFuture<ResultSummary> newCard() {
        card = new HeldTransaction(server, scope, cardMetadata());
        return card.run("RETURN 1", Map.of());
    }

    private Map<String, Object> cardMetadata() {
        Map<String, Object> data = metadata(Transactions.Kind.LEASE);
        data.put("reservedBytes", reservedBytes);
        data.put("wantedBytes", wantedBytes);
        return data;
    }

    private Map<String, Object> metadata(Transactions.Kind kind) {
        Map<String, Object> data = holder.metadata(kind);
        data.put("timeoutMillis", timeout.toMillis());
        return data;
    }

    private synchronized CompletableFuture<Void> closeBoth() {
        return CompletableFuture.allOf(Stream.of(anchor, card)
                .filter(Objects::nonNull)
                .map(HeldTransaction::close)
                .toArray(CompletableFuture<?>[]::new));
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
        if (breakage == null && begun && Waits.since(freshAt).compareTo(timeout) > 0) {
            breakage = new TransientDataAccessResourceException(
                    "No heartbeat has reached the server for %d seconds.".formatted(timeout.toSeconds()));
        }
    }
}
