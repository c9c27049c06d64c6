package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.LeaseLostException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.TransientDataAccessResourceException;

/**
 * The two open transactions that stand for a graph or model. They begin with the first renewal and vanish with this
 * process. One is the store's guard of the node ids; the other is a {@link Heartbeat}, on which the engine shows its claim.
 */
public final class Lease {

    private final Database database;
    private final String name;
    private final Duration timeout;
    private final HeldTransaction guard;
    private final Heartbeat heartbeat;

    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private boolean queued;
    private int holders = 1;
    private boolean begun;
    private long publishedAt;
    private boolean established;
    private @Nullable Throwable breakage;
    private @Nullable CompletableFuture<?> closing;

    /** The lease is lost once no heartbeat has reached the server for the timeout. */
    public Lease(Database database, Transactions.Owner owner, Duration timeout, HeldTransaction guard) {
        this.database = database;
        this.name = owner.graph();
        this.timeout = timeout;
        this.guard = guard;
        this.heartbeat = new Heartbeat(database, owner.metadata(Transactions.Kind.HEARTBEAT, timeout));
    }

    /** Sets figures for the next heartbeat to show, and tells whether any is new. */
    public boolean show(Map<String, Long> figures) {
        return heartbeat.show(figures);
    }

    /** Tells whether the server ever had this lease. Nothing is projected before it has. */
    public synchronized boolean wasEstablished() {
        return established;
    }

    public synchronized boolean isLive() {
        noteSilence();
        return breakage == null;
    }

    /** Begins the lease or proves that it has been open until now, and publishes what it shows. */
    public void confirm(Cancellation cancellation) {
        Cancellation orLost = cancellation.or(this::requireLive);
        Waits.await(beginOrRenew(), orLost);
        orLost.check();
    }

    /** The same without waiting, and only if the lease has begun. */
    public synchronized void renew() {
        if (begun) {
            var unused = beginOrRenew();
        }
    }

    /** Throws if the lease is known to be lost, without asking the server. */
    public synchronized void requireLive() {
        noteSilence();
        if (breakage == null) {
            return;
        }
        if (!established) {
            throw ServerErrors.translate(breakage);
        }
        throw new LeaseLostException(
                "The lease of graph %s was terminated, lost its connection or missed its heartbeat, so its node ids can no longer be trusted. Project the graph again."
                        .formatted(name),
                ServerErrors.translate(breakage));
    }

    /** Keeps the lease open for one more graph, which has to close it too. */
    public synchronized void share() {
        if (closing != null) {
            throw new GraphGoneException(
                    "Graph %s has been closed, so nothing can be derived from it.".formatted(name));
        }
        holders++;
    }

    /** Ends the lease or, while other graphs share it, renews it. */
    public synchronized CompletableFuture<?> close() {
        if (--holders > 0) {
            renew();
            return last;
        }
        if (closing == null) {
            closing = last.thenCompose(ignored -> CompletableFuture.allOf(guard.close(), heartbeat.close()));
        }
        return closing;
    }

    /** Queues a renewal behind the one under way. Callers share one that has not been sent yet. Never fails. */
    public synchronized CompletableFuture<?> beginOrRenew() {
        if (queued || closing != null) {
            return last;
        }
        if (!begun) {
            begun = true;
            publishedAt = System.nanoTime();
        }
        queued = true;
        last = last.thenCompose(ignored -> send()).handle(this::finish);
        return last;
    }

    /** Answers with the time of the latest heartbeat. */
    private synchronized CompletionStage<Long> send() {
        queued = false;
        noteSilence();
        if (breakage != null) {
            return CompletableFuture.failedStage(breakage);
        }
        long before = publishedAt;
        long now = System.nanoTime();
        boolean isDue = Waits.since(before).compareTo(timeout.dividedBy(12)) > 0;
        return guard.proveOpen().thenCombine(heartbeat.send(isDue), (held, published) -> published ? now : before);
    }

    private synchronized boolean finish(@Nullable Long heartbeatAt, @Nullable Throwable failure) {
        if (heartbeatAt != null) {
            publishedAt = heartbeatAt;
            established = true;
        } else if (breakage == null) {
            database.server().noteFailure(failure);
            breakage = failure;
        }
        return breakage == null;
    }

    private void noteSilence() {
        if (breakage == null && begun && Waits.since(publishedAt).compareTo(timeout) > 0) {
            breakage = new TransientDataAccessResourceException(
                    "No heartbeat has reached the server for %d seconds.".formatted(timeout.toSeconds()));
        }
    }
}
