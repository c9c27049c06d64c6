package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.supervision.Opened;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** A graph that is open, from before it is loaded until its drop. Each verb takes the parts of it that it uses. */
public final class OpenGraph implements AutoCloseable, Opened {

    private static final Log log = LogFactory.getLog(OpenGraph.class);

    private final EngineGraph engineGraph;
    private final GraphLease lease;
    private final Calls calls;
    private final Calls writes;
    private final OpenGraphPermits.Family family;
    private final Duration leaseTimeout;
    private final CleanUp cleanUp;
    private volatile @Nullable WeakReference<Object> handle;

    OpenGraph(
            EngineGraph engineGraph,
            GraphLease lease,
            Calls calls,
            Calls writes,
            OpenGraphPermits.Family family,
            Duration leaseTimeout) {
        this.engineGraph = engineGraph;
        this.lease = lease;
        this.calls = calls;
        this.writes = writes;
        this.family = family;
        this.leaseTimeout = leaseTimeout;
        this.cleanUp = new CleanUp("graph " + engineGraph.name(), new Closing(), leaseTimeout, calls.background());
    }

    public EngineGraph engineGraph() {
        return engineGraph;
    }

    public GraphLease lease() {
        return lease;
    }

    /** Returns the database as the server with the graph has it. */
    public Store store() {
        return new Store(calls);
    }

    /** Returns the database as the application's own server has it, which is mostly the same. */
    public Store writer() {
        return new Store(writes);
    }

    /** Tells whether results are stored by the very server that has the graph. */
    public boolean writesWhereItRuns() {
        return calls.database().equals(writes.database());
    }

    /** Returns the instance's own threads. */
    public Executor background() {
        return calls.background();
    }

    public void requireNoCallerTransaction() {
        writer().requireNoCallerWriting();
        store().requireNoCallerWriting();
    }

    /** Has the graph dropped if this object, which only the user's handle refers to, is garbage before it is closed. */
    public void closeWhenUnreachable(Object object) {
        handle = new WeakReference<>(object);
    }

    @Override
    public boolean isOpen() {
        return !cleanUp.hasBegun();
    }

    @Override
    public boolean isForgotten() {
        WeakReference<Object> known = handle;
        return known != null && known.refersTo(null);
    }

    @Override
    public boolean stopsWithSupervisor() {
        return true;
    }

    @Override
    public String toString() {
        return "graph " + engineGraph.name();
    }

    /** Drops the graph, and waits for that unless the caller is in a hurry or the server does not answer. */
    @Override
    public void close() {
        // First what needs no memory: if the rest fails for lack of it, the next heartbeat goes on from here.
        lease.refuseUse();
        cleanUp.markBegun();
        boolean likelySlow = lease.isCancelledOrLost() || calls.hasUnanswered() || writes.hasUnanswered();
        var unused = beginClose();
        cleanUp.awaitDrop(likelySlow);
    }

    CompletableFuture<?> beginClose() {
        lease.refuseUse();
        return cleanUp.begin();
    }

    OpenGraphPermits.Family family() {
        return family;
    }

    void tick() {
        cleanUp.resume();
        calls.resumeClosing();
        writes.resumeClosing();
        lease.renew();
        if (isForgotten() && isOpen() && lease.idleTime().compareTo(leaseTimeout) > 0) {
            log.warn("Graph %s was never closed, and is being dropped. Project it in try-with-resources."
                    .formatted(engineGraph.name()));
            var unused = beginClose();
        }
    }

    private final class Closing implements CleanUp.Steps {

        @Override
        public CompletableFuture<?> stopCalls() {
            return CompletableFuture.allOf(calls.closeAll(), writes.closeAll());
        }

        @Override
        public boolean mayDropUnderCalls() {
            return true;
        }

        @Override
        public void drop() {
            if (lease.wasEstablished()) {
                engineGraph.drop();
            }
        }

        /** A derived graph may keep the lease open, so the claim on memory does not always end with it. */
        @Override
        public void giveUp() {
            engineGraph.memory().giveUp();
            lease.release();
            family.release(engineGraph.name());
        }
    }
}
