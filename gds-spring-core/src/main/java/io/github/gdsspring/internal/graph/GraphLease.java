package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.supervision.Supervisor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a graph may still be used: it has not been cancelled or closed, and every lease that it depends on is
 * live. Those are its own, the writer's if that is another server, and any of the graph that it was derived from.
 */
public final class GraphLease implements Cancellation {

    private final String graph;
    private final List<Lease> all;
    private final Cancellation stopped;
    private final Supervisor supervisor;
    private volatile List<Lease> protectingIds;
    private volatile @Nullable String cancelReason;
    private volatile boolean closed;
    private volatile long usedAt = System.nanoTime();

    /** The first lease is the one on the server that has the graph. */
    GraphLease(String graph, List<Lease> leases, Cancellation stopped, Supervisor supervisor) {
        this.graph = graph;
        this.all = new CopyOnWriteArrayList<>(leases);
        this.protectingIds = leases;
        this.stopped = stopped;
        this.supervisor = supervisor;
    }

    /** Throws if the graph must not be used any more. Does not ask the server. */
    @Override
    public void check() {
        usedAt = System.nanoTime();
        String reason = cancelReason;
        if (reason != null) {
            throw new AnalyticsCancelledException("The work on graph %s was cancelled: %s.".formatted(graph, reason));
        }
        if (closed) {
            throw new GraphGoneException(
                    "Graph %s has been closed. Read its rows inside the try block or a standing graph's read, or project it again."
                            .formatted(graph));
        }
        stopped.check();
        all.forEach(Lease::requireLive);
    }

    /** Begins the writer's lease, since the writer hands out the ids. The graph's own begins with its first claim. */
    public void beginOnWriter() {
        all.subList(1, all.size()).forEach(lease -> lease.confirm(this));
    }

    /** Proves that no node id has been reused since the projection, so that what was read until now is sound. */
    public void confirm() {
        all.forEach(lease -> lease.confirm(this));
    }

    /** The same, and asks whoever runs the job, such as its lock, whether it may write. */
    public void confirmMayWrite() {
        confirm();
        check();
        supervisor.checkMayWrite();
    }

    /** Shares the leases that protect another graph's node ids. One begun now would be too young to do that. */
    public synchronized void inheritIds(GraphLease parent) {
        check();
        for (Lease older : parent.protectingIds) {
            older.share(graph);
            all.add(older);
        }
        protectingIds = parent.protectingIds;
    }

    /** Returns the name of the job that projected the graph, if it has one. */
    public @Nullable String jobName() {
        return supervisor.jobName();
    }

    public void cancel(String reason) {
        cancelReason = reason;
    }

    void renew() {
        all.forEach(Lease::renew);
    }

    /** Tells whether the server ever had the graph's lease, without which nothing is projected. */
    boolean wasEstablished() {
        return all.get(0).wasEstablished();
    }

    public boolean isCancelledOrLost() {
        return cancelReason != null || !all.stream().allMatch(Lease::isLive);
    }

    Duration idleTime() {
        return Waits.since(usedAt);
    }

    /** Makes every check fail from now on. The leases stay until {@link #release()}. */
    synchronized void refuseUse() {
        closed = true;
    }

    void release() {
        all.forEach(lease -> lease.close(graph));
    }
}
