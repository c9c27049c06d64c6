package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.EngineCatalog;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.supervision.Opened;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** A model that is open, from before its training until its drop. Its pipeline has the same name and lease. */
public final class OpenModel implements Opened {

    private static final Log log = LogFactory.getLog(OpenModel.class);

    private final String name;
    private final Engine engine;
    private final EngineCatalog catalog;
    private final Supplier<Lease> leases;
    private final Runnable releasePermit;
    private final CleanUp cleanUp;
    private volatile Lease lease;
    private volatile CompletableFuture<?> callsEnded = CompletableFuture.completedFuture(true);
    private volatile long bytes;
    private volatile @Nullable WeakReference<Object> handle;

    OpenModel(
            String name,
            Engine engine,
            Supplier<Lease> leases,
            Duration leaseTimeout,
            Executor background,
            Runnable releasePermit) {
        this.name = name;
        this.engine = engine;
        this.catalog = new EngineCatalog(engine.database());
        this.leases = leases;
        this.lease = leases.get();
        this.releasePermit = releasePermit;
        this.cleanUp = new CleanUp("model " + name, new Closing(), leaseTimeout, background);
    }

    public String name() {
        return name;
    }

    /** Opens the lease, which must be older than anything that it covers. */
    public void begin(Cancellation cancellation) {
        claim(0).confirm(cancellation);
    }

    /** Delays the end until a hold's calls have ended on the server, since an abandoned one may yet store its model. */
    public synchronized void outlast(MemoryHold hold) {
        requireOpen();
        callsEnded = CompletableFuture.allOf(callsEnded, hold.released());
    }

    /** Ends the training: drops the pipeline, of which the model has its own copy, and claims the model's memory. */
    public void keep(Object model, long modelBytes, Cancellation cancellation) {
        catalog.dropPipeline(name);
        claim(modelBytes).confirm(cancellation);
        handle = new WeakReference<>(model);
    }

    @Override
    public boolean isForgotten() {
        WeakReference<Object> known = handle;
        return known != null && known.refersTo(null);
    }

    @Override
    public boolean stopsWithSupervisor() {
        return false;
    }

    @Override
    public String toString() {
        return "model " + name;
    }

    @Override
    public boolean isOpen() {
        return !cleanUp.hasBegun();
    }

    /** Drops the model, and waits for that unless the caller is in a hurry or the server still trains. */
    @Override
    public void close() {
        var unused = beginClose();
        cleanUp.awaitDrop(!callsEnded.isDone());
    }

    long reservedBytes() {
        return bytes;
    }

    synchronized void tick() {
        cleanUp.resume();
        beginCloseIfForgotten();
        if (lease.isLive()) {
            lease.renew();
        } else if (isOpen()) {
            // Unlike a graph, a model holds no node ids, so it is sound for as long as no sweeper has taken it.
            var unusedEnd = lease.abandon();
            lease = leases.get();
            var unusedStart = claim(bytes).beginOrRenew();
        }
    }

    synchronized void beginCloseIfForgotten() {
        if (isForgotten() && isOpen()) {
            log.warn(
                    "Model %s was never closed, and is being dropped. Train it in try-with-resources.".formatted(name));
            var unused = beginClose();
        }
    }

    synchronized CompletableFuture<?> beginClose() {
        return cleanUp.begin();
    }

    private synchronized Lease claim(long modelBytes) {
        requireOpen();
        bytes = modelBytes;
        engine.claim(name, lease).set(modelBytes, 0, 0);
        return lease;
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new AnalyticsCancelledException("The training was cancelled: the application is shutting down.");
        }
    }

    private final class Closing implements CleanUp.Steps {

        /** The training is a call of the graph, which stops it.  */
        @Override
        public CompletableFuture<?> stopCalls() {
            return callsEnded;
        }

        /** The training still needs its pipeline. */
        @Override
        public boolean mayDropUnderCalls() {
            return false;
        }

        @Override
        public void drop() {
            catalog.dropModel(name);
        }

        @Override
        public void giveUp() {
            lease.close(name);
            releasePermit.run();
        }
    }
}
