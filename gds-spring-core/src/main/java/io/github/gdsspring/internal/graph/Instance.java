package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.memory.Ledgers;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Capabilities;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.supervision.Supervisor;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What the graphs of one {@code GdsGraphs} share: its settings, servers, threads and slots. */
public final class Instance {

    private final InstanceSettings settings;
    private final Server server;
    private final Server writer;
    private final Events events;
    private final Capabilities capabilities;
    private final Ledgers ledgers;
    private final Slots slots;
    private final Semaphore batchConnections;
    private final String id =
            ProcessHandle.current().pid() + "-" + UUID.randomUUID().toString().substring(0, 8);
    private final Set<Scope> scopes = ConcurrentHashMap.newKeySet();
    private final PrivateThreads threads = new PrivateThreads();

    private volatile boolean closed;

    /** The writer is the server that results are stored through; the same one unless analytics has its own. */
    public Instance(InstanceSettings settings, Server server, Server writer, Events events) {
        this.settings = settings;
        this.server = server;
        this.writer = writer;
        this.events = events;
        this.capabilities = new Capabilities(server);
        this.ledgers = new Ledgers(server);
        this.slots = new Slots(settings.budget().maxOpenGraphs());
        this.batchConnections = new Semaphore(settings.budget().maxOpenGraphs(), true);
        Duration beat = settings.leaseTimeout().dividedBy(6);
        threads.every(beat, beat, slots::tickGraphs);
        threads.every(beat, beat, slots::tickModels);
    }

    /** Takes a slot for a graph. Nothing is projected yet. */
    public HeldGraph hold(String prefix, String name, Scope scope, @Nullable Duration timeout) {
        Supervisor supervisor = Supervisor.current();
        Runnable watch = watch(supervisor);
        watch.run();
        Capabilities.Offer offer = capabilities.of(scope, watch);
        scopes.add(scope);
        return slots.addGraph(
                limits(offer), watch, () -> new HeldGraph(this, prefix, name, scope, offer, supervisor, timeout));
    }

    /** Takes a slot for a model that this graph is about to train. */
    public HeldModel holdModel(HeldGraph graph) {
        String name = graph.prefix().strip() + "-" + settings.newName("model");
        return slots.addModel(limits(graph.offer()), graph::check, () -> new HeldModel(this, name, graph.scope()));
    }

    /** Returns calls that belong to no graph, in the current scope. A missing plugin or a routing driver throws here. */
    public Calls calls(@Nullable Duration timeout) {
        Calls calls = new Calls(server, settings.scope().get(), job("", watch(Supervisor.current()), () -> 0, timeout));
        capabilities.of(calls.scope(), calls::check);
        return calls;
    }

    public void close() {
        if (!closed) {
            closed = true;
            slots.cancelAll("the application is shutting down");
            threads.shutDown();
        }
    }

    /** Runs a task on a private thread, unless the instance has been closed. */
    public void background(Runnable task) {
        threads.background(task);
    }

    public Limits limits(Capabilities.Offer offer) {
        return new Limits(settings.budget(), offer.info().heapBytes());
    }

    /** Returns the threads for an algorithm that names none. */
    public int concurrency(Capabilities.Offer offer) {
        return Objects.requireNonNullElseGet(settings.concurrency(), offer::defaultConcurrency);
    }

    /** Returns the permits of all batch transactions: one for each graph that the pool is known to have room for. */
    public Semaphore batchConnections() {
        return batchConnections;
    }

    public InstanceSettings settings() {
        return settings;
    }

    public Events events() {
        return events;
    }

    public Capabilities capabilities() {
        return capabilities;
    }

    Server server() {
        return server;
    }

    Server writer() {
        return writer;
    }

    public boolean hasSeparateWriter() {
        return !writer.equals(server);
    }

    /** Tells whether the calling thread is inside a Neo4j transaction that may have written. */
    public boolean isCallerWriting() {
        return writer.isCallerWriting() || server.isCallerWriting();
    }

    Ledgers ledgers() {
        return ledgers;
    }

    Slots slots() {
        return slots;
    }

    PrivateThreads threads() {
        return threads;
    }

    Set<Scope> scopes() {
        return scopes;
    }

    Lease newLease(Server on, Scope scope, String name) {
        return new Lease(on, scope, holder(name), settings.leaseTimeout());
    }

    Calls.Job job(String graph, Runnable check, LongSupplier reservedBytes, @Nullable Duration timeout) {
        return new Calls.Job(holder(graph), check, reservedBytes, timeout, settings.leaseTimeout(), this::background);
    }

    void requireRunning() {
        Waits.checkInterrupt();
        if (closed) {
            throw new AnalyticsCancelledException("The work was cancelled: the application is shutting down.");
        }
    }

    private Transactions.Holder holder(String name) {
        return new Transactions.Holder(name, settings.application(), id);
    }

    private Runnable watch(Supervisor supervisor) {
        return () -> {
            requireRunning();
            supervisor.checkRunning();
        };
    }
}
