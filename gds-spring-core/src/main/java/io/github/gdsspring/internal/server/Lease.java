package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.LeaseLostException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.TransientDataAccessResourceException;

/**
 * The two open transactions that stand for a graph or model. They begin with the first renewal and vanish with this
 * process. One is the store's guard of the node ids; the other is a {@link Heartbeat}, on which the engine shows its claim.
 */
public final class Lease {

    private static final Log log = LogFactory.getLog(Lease.class);

    private final Database database;
    private final String name;
    private final Duration timeout;
    private final HeldTransaction guard;
    private final Heartbeat heartbeat;

    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private boolean queued;
    private final Set<String> holders = new HashSet<>();
    private boolean begun;
    private long publishedAt;
    private boolean established;
    private @Nullable Throwable breakage;
    private boolean closing;

    /** The lease is lost once no heartbeat has reached the server for the timeout. */
    public Lease(Database database, Transactions.Owner owner, Duration timeout, HeldTransaction guard) {
        this.database = database;
        this.name = owner.graph();
        holders.add(name);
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
            throw cause(breakage);
        }
        throw new LeaseLostException(
                "The lease of graph %s was terminated, lost its connection or missed its heartbeat, so its node ids can no longer be trusted. Project the graph again."
                        .formatted(name),
                cause(breakage));
    }

    /** An Error on another thread has cost the lease, but is not thrown anew at each later use. */
    private static RuntimeException cause(Throwable breakage) {
        return NestedExceptionUtils.getMostSpecificCause(breakage) instanceof Error error
                ? new TransientDataAccessResourceException("The lease could not be renewed.", error)
                : ServerErrors.translate(breakage);
    }

    /** Keeps the lease open for one more graph, which has to close it too. */
    public synchronized void share(String graph) {
        if (closing) {
            throw new GraphGoneException(
                    "Graph %s has been closed, so nothing can be derived from it.".formatted(name));
        }
        holders.add(graph);
    }

    /** Ends the lease or, while other graphs share it, renews it. It waits for that, and may be repeated after an Error. */
    public void close(String graph) {
        boolean isRepeat;
        boolean ends;
        CompletableFuture<?> underWay;
        synchronized (this) {
            holders.remove(graph);
            isRepeat = closing;
            ends = holders.isEmpty();
            closing = ends;
            renew();
            underWay = last;
        }
        Waits.endsWithin(underWay, isLive() ? Waits.CLEAN_UP : Duration.ZERO);
        if (ends) {
            CompletableFuture<Boolean> rolledBack = abandon();
            if (!Waits.endsWithin(rolledBack, Waits.CLEAN_UP) || !rolledBack.getNow(false) || isRepeat) {
                sever();
            }
        }
    }

    /** Rolls both transactions back, whatever is under way, and answers whether that worked. */
    public CompletableFuture<Boolean> abandon() {
        return guard.close().thenCombine(heartbeat.close(), Boolean::logicalAnd);
    }

    private void sever() {
        try {
            new Transactions(database).sever(name, Database.cleanUpLimit());
        } catch (RuntimeException failure) {
            log.debug("Could not end the lease of " + name + ", which the sweeper will", failure);
        }
    }

    /** Queues a renewal behind the one under way. Callers share one that has not been sent yet. Never fails. */
    public synchronized CompletableFuture<?> beginOrRenew() {
        if (queued || closing) {
            return last;
        }
        if (!begun) {
            begun = true;
            publishedAt = System.nanoTime();
        }
        queued = true;
        try {
            last = last.thenCompose(ignored -> send()).handle(this::finish);
        } catch (Error error) {
            // Otherwise the renewal before this one would pass for a proof.
            breakage = error;
            throw error;
        }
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
