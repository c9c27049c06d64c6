package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.Store;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** A graph that is open, from before it is loaded until its drop. Each verb takes the parts of it that it uses. */
public final class OpenGraph implements AutoCloseable {

    private static final Log log = LogFactory.getLog(OpenGraph.class);

    private final EngineGraph engineGraph;
    private final GraphLease lease;
    private final Calls calls;
    private final Calls writes;
    private final Runnable releasePermit;
    private final CleanUp cleanUp;
    private volatile boolean forgotten;

    OpenGraph(EngineGraph engineGraph, GraphLease lease, Calls calls, Calls writes, Runnable releasePermit) {
        this.engineGraph = engineGraph;
        this.lease = lease;
        this.calls = calls;
        this.writes = writes;
        this.releasePermit = releasePermit;
        this.cleanUp = new CleanUp("graph " + engineGraph.name(), new Closing(), calls.background());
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
    public void closeWhenUnreachable(Object handle) {
        CleanUp.FORGOTTEN.register(handle, () -> forgotten = true);
    }

    /** Drops the graph, and waits for that unless the caller is in a hurry or the server does not answer. */
    @Override
    public void close() {
        boolean likelySlow = lease.isCancelledOrLost() || calls.hasUnanswered() || writes.hasUnanswered();
        var unused = beginClose();
        cleanUp.awaitDrop(likelySlow);
    }

    CompletableFuture<?> beginClose() {
        lease.refuseUse();
        return cleanUp.begin();
    }

    void tick(Duration leaseTimeout) {
        lease.renew();
        if (forgotten && !cleanUp.hasBegun() && lease.idleTime().compareTo(leaseTimeout) > 0) {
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
            releasePermit.run();
        }
    }
}
