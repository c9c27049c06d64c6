package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Capabilities;
import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.ProgressReports;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.operations.Progress;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.springframework.dao.TransientDataAccessException;

/** A graph's hold on the server: its name, leases, reservation and calls, from before it is loaded until its drop. */
public final class HeldGraph {

    private static final Log log = LogFactory.getLog(HeldGraph.class);

    private static final Cleaner FORGOTTEN = Cleaner.create();

    private static final Duration DROP_WAIT = Duration.ofSeconds(10);
    private static final Duration HURRIED_DROP_WAIT = Duration.ofMillis(400);
    private static final Duration RETRY_DROP_FOR = Duration.ofMinutes(10);

    private final Instance instance;
    private final String prefix;
    private final String name;
    private final Scope scope;
    private final Capabilities.Offer offer;
    private final Supervisor supervisor;
    private final Lease lease;
    private final List<Lease> leases;
    private final @Nullable Duration timeout;
    private final Reservation reservation;
    private final Calls calls;
    private final Calls writerCalls;
    private final ProgressWatch progress;
    private final Set<String> companions = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean releasing = new AtomicBoolean();
    private final CompletableFuture<Boolean> dropped = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    private volatile @Nullable String cancelled;
    private volatile boolean unreachable;
    private volatile List<Lease> idLeases;
    private volatile long usedAt = System.nanoTime();

    HeldGraph(
            Instance instance,
            String prefix,
            String name,
            Scope scope,
            Capabilities.Offer offer,
            Supervisor supervisor,
            @Nullable Duration timeout) {
        this.instance = instance;
        this.prefix = prefix;
        this.name = name;
        this.scope = scope;
        this.offer = offer;
        this.supervisor = supervisor;
        Function<Server, Lease> leaseOn = server -> new Lease(
                server, scope, instance.holder(name), instance.settings().leaseTimeout());
        this.lease = leaseOn.apply(instance.server());
        // It is the writer that hands out ids, so it needs a lease of its own.
        this.idLeases =
                instance.hasSeparateWriter() ? List.of(lease, leaseOn.apply(instance.writer())) : List.of(lease);
        this.leases = new CopyOnWriteArrayList<>(idLeases);
        this.timeout = timeout;
        this.reservation = new Reservation(
                name, instance.limits(offer), lease, () -> instance.ledgers().read(scope, this::check), this::check);
        Calls.Job job = instance.job(name, this::check, reservation::grantedBytes, timeout);
        this.calls = new Calls(instance.server(), scope, job);
        this.writerCalls = new Calls(instance.writer(), scope, instance.job(name, this::check, () -> 0, timeout));
        this.progress = new ProgressWatch(name, new ProgressReports(instance.server(), scope), report -> {
            supervisor.onProgress(report);
            instance.events().tell(listener -> listener.onProgress(report));
        });
    }

    /** Projects the graph. If that throws, a graph may exist all the same, and is dropped. */
    public LoadedGraph load(Function<HeldGraph, LoadedGraph> loader) {
        boolean loaded = false;
        try {
            // The lease on the analytics server begins with the first claim on memory.
            leases.subList(1, leases.size()).forEach(writerLease -> writerLease.confirm(this::check));
            LoadedGraph graph = loader.apply(this);
            // A lease in use is reachable from its heartbeat, so it is the loaded graph that shows a forgotten close.
            FORGOTTEN.register(graph, () -> unreachable = true);
            loaded = true;
            return graph;
        } finally {
            if (!loaded) {
                close();
            }
        }
    }

    /** Takes a slot for another graph, with this one's scope and time limit. */
    public HeldGraph another(String otherPrefix, String otherName) {
        check();
        return instance.hold(otherPrefix, otherName, scope, timeout);
    }

    /** Shares the leases that protect another graph's node ids. One begun now would be too young to do that. */
    public synchronized void inheritIds(HeldGraph parent) {
        check();
        for (Lease older : parent.idLeases) {
            older.share();
            leases.add(older);
        }
        idLeases = parent.idLeases;
    }

    /** Throws if the graph must not be used any more. Does not ask the server. */
    public void check() {
        usedAt = System.nanoTime();
        String reason = cancelled;
        if (reason != null) {
            throw new AnalyticsCancelledException("The work on graph %s was cancelled: %s.".formatted(name, reason));
        }
        if (releasing.get()) {
            throw new GraphGoneException(
                    "Graph %s has been closed. Read its rows inside the try block, or project it again."
                            .formatted(name));
        }
        instance.requireRunning();
        supervisor.checkRunning();
        leases.forEach(Lease::requireLive);
    }

    /** Proves that no node id has been reused since the projection, so that what was read until now is sound. */
    public void confirmLease() {
        leases.forEach(each -> each.confirm(this::check));
    }

    public void confirmMayWrite() {
        confirmLease();
        check();
        supervisor.checkMayWrite();
    }

    public void requireNoCallerTransaction() {
        if (instance.isCallerWriting()) {
            throw new CallerTransactionException(
                    "Results cannot be written from inside a writable Neo4j transaction: the write has transactions of its own, and could wait forever on the caller's locks. Call it outside @Transactional.");
        }
    }

    /** Runs a GDS procedure to its end, with progress. The statement is made from the id to use as its job id. */
    public List<Record> run(String task, Reservation.Hold hold, boolean writes, Function<String, Statement> statement) {
        try (Call call = writes ? track(calls.write(progress.of(task)), hold) : open(task, hold, Calls.ALL, () -> {})) {
            return call.list(statement.apply(call.id()));
        }
    }

    /** Opens a call that reads, with progress. The hold outlasts it. */
    public Call open(String task, Reservation.Hold hold, long fetchSize, Runnable watch) {
        return track(
                calls.read(fetchSize, id -> {
                    Runnable reporting = progress.of(task).apply(id);
                    return () -> {
                        watch.run();
                        reporting.run();
                    };
                }),
                hold);
    }

    /** Runs work that needs a short-lived graph of its own, which this graph's lease and clean-up cover. */
    public void withCompanion(String purpose, Consumer<String> work) {
        String companion = name + "#" + purpose;
        companions.add(companion);
        work.accept(companion);
        catalog().drop(companion, null);
        companions.remove(companion);
    }

    /** Reports progress of work that GDS knows nothing of. */
    public void report(String task, double percent, long startedAt) {
        progress.report(new Progress(name, task, percent, Waits.since(startedAt)));
    }

    public void cancel(String reason) {
        cancelled = reason;
    }

    /** Drops the graph, waiting for that unless the caller is in a hurry or the server does not answer. */
    public void close() {
        boolean troubled = cancelled != null
                || Thread.currentThread().isInterrupted()
                || calls.hasUnanswered()
                || writerCalls.hasUnanswered()
                || !leases.stream().allMatch(Lease::isLive);
        var unused = release();
        Waits.endsWithin(dropped, troubled ? HURRIED_DROP_WAIT : DROP_WAIT);
    }

    public String name() {
        return name;
    }

    public String prefix() {
        return prefix;
    }

    public Instance instance() {
        return instance;
    }

    public Capabilities.Offer offer() {
        return offer;
    }

    public Reservation reservation() {
        return reservation;
    }

    /** Returns the calls on the server that has the graph. */
    public Calls calls() {
        return calls;
    }

    /** Returns the calls on the server that results are stored through. */
    public Calls writerCalls() {
        return writerCalls;
    }

    public Catalog catalog() {
        return new Catalog(instance.server(), scope);
    }

    public Scope scope() {
        return scope;
    }

    @Nullable
    Progress progress() {
        return progress.latest();
    }

    void tick() {
        leases.forEach(Lease::renew);
        if (unreachable
                && !releasing.get()
                && Waits.since(usedAt).compareTo(instance.settings().leaseTimeout()) > 0) {
            log.warn("Graph %s was never closed, and is being dropped. Project it in try-with-resources."
                    .formatted(name));
            var unused = release();
        }
    }

    /** Starts the clean-up, on a worker since the caller's thread may be interrupted. */
    CompletableFuture<?> release() {
        if (releasing.compareAndSet(false, true)) {
            instance.background(this::cleanUp);
        }
        return released;
    }

    private Call track(Call call, Reservation.Hold hold) {
        hold.outlast(call);
        var unused = call.ended().thenRun(progress::clear);
        return call;
    }

    private void cleanUp() {
        try {
            CompletableFuture<?> callsEnded = CompletableFuture.allOf(calls.closeAll(), writerCalls.closeAll());
            if (!callsEnded.isDone()) {
                drop();
                dropped.complete(true);
                // The lease stays while the server still works, and a projection may yet produce its graph.
                Waits.await(callsEnded, () -> {});
            }
            drop();
        } catch (RuntimeException failure) {
            log.warn("Could not drop graph %s. The sweeper will.".formatted(name), failure);
        } finally {
            // A derived graph may keep the lease open.
            reservation.giveUp();
            leasesToClose().forEach(each -> Waits.endsWithin(each.close(), DROP_WAIT));
            instance.forget(this);
            dropped.complete(true);
            released.complete(true);
        }
    }

    /** Waits for an inheritance that is under way; a later one is refused. */
    private synchronized List<Lease> leasesToClose() {
        return List.copyOf(leases);
    }

    private void drop() {
        long start = System.nanoTime();
        while (lease.wasEstablished()) {
            try {
                catalog().drop(name, null);
                companions.forEach(companion -> catalog().drop(companion, null));
                return;
            } catch (TransientDataAccessException failure) {
                if (Waits.since(start).compareTo(RETRY_DROP_FOR) > 0) {
                    throw failure;
                }
                if (dropped.complete(false)) {
                    log.warn("Could not drop graph %s yet, and will keep trying: %s"
                            .formatted(name, failure.getMessage()));
                }
                Waits.sleep(Duration.ofSeconds(1));
            }
        }
    }
}
