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
import io.github.gdsspring.internal.server.ProgressReports;
import io.github.gdsspring.internal.server.Rereads;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.operations.Progress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** A graph's hold on the server: its name, leases, reservation and calls, from before it is loaded until its drop. */
public final class HeldGraph {

    private static final Log log = LogFactory.getLog(HeldGraph.class);

    private final Instance instance;
    private final String prefix;
    private final String name;
    private final Scope scope;
    private final Capabilities.Offer offer;
    private final Supervisor supervisor;
    private final GraphLeases leases;
    private final @Nullable Duration timeout;
    private final Reservation reservation;
    private final Calls calls;
    private final Calls writerCalls;
    private final ProgressWatch progress;
    private final GraphCleanUp cleanUp;

    private volatile @Nullable String cancelled;
    private volatile boolean unreachable;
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
        this.leases = new GraphLeases(instance, scope, name);
        this.timeout = timeout;
        this.reservation = new Reservation(
                name,
                instance.limits(offer),
                leases.own(),
                () -> instance.ledgers().read(scope, this::check),
                this::check);
        Calls.Job job = instance.job(name, this::check, reservation::grantedBytes, timeout);
        this.calls = new Calls(instance.server(), scope, job);
        this.writerCalls = new Calls(instance.writer(), scope, instance.job(name, this::check, () -> 0, timeout));
        this.progress = new ProgressWatch(name, new ProgressReports(instance.server(), scope), report -> {
            supervisor.onProgress(report);
            instance.events().tell(listener -> listener.onProgress(report));
        });
        this.cleanUp = new GraphCleanUp(this, leases);
    }

    /** Projects the graph. If that throws, a graph may exist all the same, and is dropped. */
    public LoadedGraph load(Function<HeldGraph, LoadedGraph> loader) {
        boolean loaded = false;
        try {
            leases.beginOnWriter(this::check);
            LoadedGraph graph = Rereads.untilCurrent(
                    () -> loader.apply(this), () -> catalog().drop(name, null));
            // A lease in use is reachable from its heartbeat, so it is the loaded graph that shows a forgotten close.
            CleanUps.FORGOTTEN.register(graph, () -> unreachable = true);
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
    public void inheritIds(HeldGraph parent) {
        leases.inheritIds(parent.leases, this::check);
    }

    /** Throws if the graph must not be used any more. Does not ask the server. */
    public void check() {
        usedAt = System.nanoTime();
        String reason = cancelled;
        if (reason != null) {
            throw new AnalyticsCancelledException("The work on graph %s was cancelled: %s.".formatted(name, reason));
        }
        if (cleanUp.hasBegun()) {
            throw new GraphGoneException(
                    "Graph %s has been closed. Read its rows inside the try block, or project it again."
                            .formatted(name));
        }
        instance.requireRunning();
        supervisor.checkRunning();
        leases.requireLive();
    }

    /** Proves that no node id has been reused since the projection, so that what was read until now is sound. */
    public void confirmLease() {
        leases.confirm(this::check);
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
        cleanUp.withCompanion(name + "#" + purpose, work);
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
        boolean troubled =
                cancelled != null || calls.hasUnanswered() || writerCalls.hasUnanswered() || !leases.areLive();
        var unused = release();
        cleanUp.awaitDrop(troubled);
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
        leases.renew();
        if (unreachable
                && !cleanUp.hasBegun()
                && Waits.since(usedAt).compareTo(instance.settings().leaseTimeout()) > 0) {
            log.warn("Graph %s was never closed, and is being dropped. Project it in try-with-resources."
                    .formatted(name));
            var unused = release();
        }
    }

    CompletableFuture<?> release() {
        return cleanUp.begin();
    }

    private Call track(Call call, Reservation.Hold hold) {
        hold.outlast(call);
        var unused = call.ended().thenRun(progress::clear);
        return call;
    }
}
