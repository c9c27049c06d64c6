package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.ModelCatalog;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Waits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.TransientDataAccessException;

/** A model's hold on the server, from before its training until its drop. Its pipeline has the same name and lease. */
public final class HeldModel {

    private static final Log log = LogFactory.getLog(HeldModel.class);

    private final Instance instance;
    private final String name;
    private final ModelCatalog catalog;
    private final AtomicBoolean dropping = new AtomicBoolean();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private Lease lease;
    private CompletableFuture<?> callsEnded = CompletableFuture.completedFuture(true);
    private long bytes;
    private boolean closed;

    HeldModel(Instance instance, String name, Scope scope) {
        this.instance = instance;
        this.name = name;
        this.catalog = new ModelCatalog(instance.server(), scope);
        this.lease = newLease();
    }

    public String name() {
        return name;
    }

    /** Opens the lease, which must be older than anything that it covers. */
    public void begin(Runnable watch) {
        lease().confirm(watch);
    }

    /** Delays the drop until a call has ended on the server, since one that was abandoned may yet store its model. */
    public synchronized void outlast(Call call) {
        requireOpen();
        callsEnded = CompletableFuture.allOf(callsEnded, call.ended());
    }

    /** Ends the training: drops the pipeline, of which the model has its own copy, and claims the model's memory. */
    public void keep(Object owner, long modelBytes, Runnable watch) {
        catalog.dropPipeline(name);
        synchronized (this) {
            requireOpen();
            bytes = modelBytes;
            lease.claim(bytes, 0);
        }
        lease().confirm(watch);
        CleanUps.FORGOTTEN.register(owner, () -> {
            if (isOpen()) {
                log.warn("Model %s was never closed, and is being dropped. Train it in try-with-resources."
                        .formatted(name));
                var unused = release();
            }
        });
    }

    public synchronized boolean isOpen() {
        return !closed;
    }

    /** Drops the model, waiting for that unless the caller is in a hurry or the server still trains. */
    public void close() {
        boolean stillTrains = !callsEnded().isDone();
        CleanUps.await(release(), stillTrains);
    }

    synchronized long reservedBytes() {
        return bytes;
    }

    synchronized void tick() {
        if (closed) {
            startDropping();
        }
        if (lease.isLive()) {
            lease.renew();
        } else if (!closed) {
            // Unlike a graph, a model holds no node ids, so it is sound for as long as no sweeper has taken it.
            var unused = lease.close();
            lease = newLease();
            lease.claim(bytes, 0);
            instance.background(this::reopen);
        }
    }

    synchronized CompletableFuture<?> release() {
        closed = true;
        startDropping();
        return released;
    }

    private void startDropping() {
        if (dropping.compareAndSet(false, true)) {
            instance.background(this::cleanUp);
        }
    }

    private void reopen() {
        try {
            begin(() -> {});
        } catch (DataAccessException failure) {
            log.debug("Could not renew the lease of model " + name + " yet", failure);
        }
    }

    private void cleanUp() {
        try {
            Waits.await(callsEnded(), () -> {});
            catalog.drop(name);
        } catch (TransientDataAccessException failure) {
            log.warn("Could not drop model %s yet, and will keep trying: %s".formatted(name, failure.getMessage()));
            dropping.set(false);
            return;
        } catch (RuntimeException failure) {
            log.warn("Could not drop model %s. The sweeper will.".formatted(name), failure);
        }
        Waits.endsWithin(lease().close(), CleanUps.WAIT);
        instance.slots().remove(this);
        released.complete(true);
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new AnalyticsCancelledException("The training was cancelled: the application is shutting down.");
        }
    }

    private synchronized Lease lease() {
        return lease;
    }

    private synchronized CompletableFuture<?> callsEnded() {
        return callsEnded;
    }

    private Lease newLease() {
        return instance.newLease(instance.server(), catalog.scope(), name);
    }
}
