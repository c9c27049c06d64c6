package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Waits;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The leases that a graph depends on: its own, the writer's if that is another server, and any of its parent. */
final class GraphLeases {

    private final Lease own;
    private final List<Lease> all;

    private volatile List<Lease> protectingIds;

    GraphLeases(Instance instance, Scope scope, String graph) {
        this.own = instance.newLease(instance.server(), scope, graph);
        // It is the writer that hands out ids, so it needs a lease of its own.
        this.protectingIds = instance.hasSeparateWriter()
                ? List.of(own, instance.newLease(instance.writer(), scope, graph))
                : List.of(own);
        this.all = new CopyOnWriteArrayList<>(protectingIds);
    }

    /** Returns the lease that shows the graph's reservation. */
    Lease own() {
        return own;
    }

    /** The lease on the analytics server needs no call, since it begins with the first claim on memory. */
    void beginOnWriter(Runnable watch) {
        all.subList(1, all.size()).forEach(lease -> lease.confirm(watch));
    }

    /** Shares the leases that protect a parent's node ids. The check refuses that once the clean-up has begun. */
    synchronized void inheritIds(GraphLeases parent, Runnable check) {
        check.run();
        for (Lease older : parent.protectingIds) {
            older.share();
            all.add(older);
        }
        protectingIds = parent.protectingIds;
    }

    boolean areLive() {
        return all.stream().allMatch(Lease::isLive);
    }

    void requireLive() {
        all.forEach(Lease::requireLive);
    }

    void confirm(Runnable watch) {
        all.forEach(lease -> lease.confirm(watch));
    }

    void renew() {
        all.forEach(Lease::renew);
    }

    void close() {
        settled().forEach(lease -> Waits.endsWithin(lease.close(), CleanUps.WAIT));
    }

    /** Waits for an inheritance that is under way. */
    private synchronized List<Lease> settled() {
        return List.copyOf(all);
    }
}
