package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.memory.Ledgers;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Capabilities;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.supervision.Supervisor;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * What the graphs of one {@code GdsGraphs} share: its servers, its threads and the list of what is open.
 *
 * <p>The threads are private, since Boot's one scheduler thread is busy with the very job that they keep alive.
 */
public final class Instance {

    private static final Log log = LogFactory.getLog(Instance.class);

    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(15);

    private final InstanceSettings settings;
    private final Server server;
    private final Server writer;
    private final Events events;
    private final Capabilities capabilities;
    private final Ledgers ledgers;
    private final Semaphore slots;
    private final Semaphore batchConnections;
    private final String id =
            ProcessHandle.current().pid() + "-" + UUID.randomUUID().toString().substring(0, 8);
    private final Set<HeldGraph> open = ConcurrentHashMap.newKeySet();
    private final Set<HeldModel> models = ConcurrentHashMap.newKeySet();
    private final Set<Scope> scopes = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(daemons("gds-heartbeat-"));
    private final ExecutorService workers = Executors.newCachedThreadPool(daemons("gds-worker-"));

    private volatile boolean closed;

    /** The writer is the server that results are stored through; the same one unless analytics has its own. */
    public Instance(InstanceSettings settings, Server server, Server writer, Events events) {
        this.settings = settings;
        this.server = server;
        this.writer = writer;
        this.events = events;
        this.capabilities = new Capabilities(server);
        this.ledgers = new Ledgers(server);
        this.slots = new Semaphore(settings.budget().maxOpenGraphs(), true);
        this.batchConnections = new Semaphore(settings.budget().maxOpenGraphs(), true);
        Duration beat = settings.leaseTimeout().dividedBy(6);
        every(beat, beat, () -> open.forEach(HeldGraph::tick));
        every(beat, beat, () -> models.forEach(HeldModel::tick));
    }

    /** Takes a slot for a graph. Nothing is projected yet. */
    public HeldGraph hold(String prefix, String name, Scope scope, @Nullable Duration timeout) {
        Supervisor supervisor = Supervisor.current();
        Runnable watch = watch(supervisor);
        watch.run();
        Capabilities.Offer offer = capabilities.of(scope, watch);
        scopes.add(scope);
        takeSlot(limits(offer), watch);
        try {
            HeldGraph graph = new HeldGraph(this, prefix, name, scope, offer, supervisor, timeout);
            open.add(graph);
            return graph;
        } catch (RuntimeException failure) {
            slots.release();
            throw Errors.translate(failure);
        }
    }

    /** Takes a slot for a model that this graph is about to train, since its lease needs connections as a graph's does. */
    public HeldModel holdModel(HeldGraph graph) {
        takeSlot(limits(graph.offer()), graph::check);
        HeldModel model = new HeldModel(this, graph.prefix().strip() + "-" + settings.newName("model"), graph.scope());
        models.add(model);
        return model;
    }

    /** Returns calls that belong to no graph. */
    public Calls calls(Scope scope, @Nullable Duration timeout) {
        return new Calls(server, scope, job("", watch(Supervisor.current()), () -> 0, timeout));
    }

    /** Cancels and drops every open graph, and waits a while for the server to let go of them. */
    public void cancelAll(String reason) {
        CompletableFuture<?>[] released = open.stream()
                .map(graph -> {
                    graph.cancel(reason);
                    return graph.release();
                })
                .toArray(CompletableFuture<?>[]::new);
        if (!Waits.endsWithin(CompletableFuture.allOf(released), SHUTDOWN_WAIT)) {
            log.warn("The server is still stopping cancelled work. Any graph that it leaves will be swept.");
        }
    }

    public void close() {
        if (!closed) {
            closed = true;
            CompletableFuture<?>[] dropped =
                    models.stream().map(HeldModel::release).toArray(CompletableFuture<?>[]::new);
            long start = System.nanoTime();
            cancelAll("the application is shutting down");
            Waits.endsWithin(CompletableFuture.allOf(dropped), SHUTDOWN_WAIT.minus(Waits.since(start)));
            timer.shutdownNow();
            workers.shutdownNow();
        }
    }

    /** Runs a task that does not block, again and again. */
    public void every(Duration first, Duration interval, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException failure) {
                log.warn("A periodic task failed, and will run again", failure);
            }
        };
        var unused = timer.scheduleWithFixedDelay(guarded, first.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Runs a task on a worker. After shutdown it is skipped: the driver is closing, which ends its transactions. */
    public void background(Runnable task) {
        try {
            workers.execute(task);
        } catch (RejectedExecutionException afterShutdown) {
            log.debug("Skipped clean-up after shutdown", afterShutdown);
        }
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

    Set<HeldGraph> open() {
        return open;
    }

    Set<HeldModel> models() {
        return models;
    }

    Set<Scope> scopes() {
        return scopes;
    }

    Transactions.Holder holder(String graph) {
        return new Transactions.Holder(graph, settings.application(), id);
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

    void forget(HeldGraph graph) {
        if (open.remove(graph)) {
            slots.release();
        }
    }

    void forget(HeldModel model) {
        if (models.remove(model)) {
            slots.release();
        }
    }

    private Runnable watch(Supervisor supervisor) {
        return () -> {
            requireRunning();
            supervisor.checkRunning();
        };
    }

    private void takeSlot(Limits limits, Runnable watch) {
        Runnable deadline = Waits.deadline(settings.budget().admissionWait(), limits::tooManyGraphs);
        try {
            while (!slots.tryAcquire(100, TimeUnit.MILLISECONDS)) {
                watch.run();
                deadline.run();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            Waits.checkInterrupt();
        }
    }

    private static CustomizableThreadFactory daemons(String prefix) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return factory;
    }
}
