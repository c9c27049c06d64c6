package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphName;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.ProgressWatch;
import io.github.gdsspring.internal.engine.Reservation;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.IdReuseGuard;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.supervision.Opened;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.memory.MemoryBudget;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens the graphs and models of one {@code GdsGraphs}, and hands each of them the parts that it uses. */
public final class OpenGraphs {

    private final Servers servers;
    private final GraphNames names;
    private final MemoryBudget budget;
    private final Duration leaseTimeout;
    private final Events events;
    private final PrivateThreads threads;
    private final OpenGraphPermits permits;
    private final Set<Engine> usedEngines = ConcurrentHashMap.newKeySet();
    private final String instanceId =
            ProcessHandle.current().pid() + "-" + UUID.randomUUID().toString().substring(0, 8);
    private volatile boolean closed;

    public OpenGraphs(
            Servers servers,
            GraphNames names,
            MemoryBudget budget,
            Duration leaseTimeout,
            Events events,
            PrivateThreads threads) {
        this.servers = servers;
        this.names = names;
        this.budget = budget;
        this.leaseTimeout = leaseTimeout;
        this.events = events;
        this.threads = threads;
        this.permits = new OpenGraphPermits(budget.maxOpenGraphs());
    }

    /** Starts to renew the leases, six times within their timeout. */
    public void startHeartbeat() {
        threads.every("gds-heartbeat", leaseTimeout.dividedBy(6), () -> {
            permits.graphs().forEach(OpenGraph::tick);
            permits.models().forEach(OpenModel::tick);
        });
    }

    public GraphName newName(String prefix) {
        return names.next(prefix);
    }

    /** Waits for a permit and opens a graph. Nothing is projected or reserved yet, and its lease has not begun. */
    public OpenGraph open(GraphName name, Engine engine, @Nullable Duration timeout) {
        return open(name, engine, timeout, permits.newFamily(name.unique()));
    }

    /** The same for a graph that is derived from another, and whose node ids are protected by that one's lease. */
    public OpenGraph openHeir(GraphName name, OpenGraph parent, @Nullable Duration timeout) {
        return open(name, parent.engineGraph().engine(), timeout, parent.family());
    }

    private OpenGraph open(GraphName name, Engine engine, @Nullable Duration timeout, OpenGraphPermits.Family family) {
        Supervisor supervisor = Supervisor.current();
        Cancellation stopped = stoppedBy(supervisor);
        stopped.check();
        ServerCapabilities capabilities = engine.capabilities(stopped);
        usedEngines.add(engine);
        Limits limits = limits(capabilities);
        Transactions.Owner owner = owner(name.unique());
        List<Lease> leases = servers.databasesOf(engine).stream()
                .map(database -> lease(database, owner))
                .toList();
        GraphLease lease = new GraphLease(name.unique(), leases, stopped, supervisor);
        Reservation memory = new Reservation(
                limits, engine.claim(name.unique(), leases.get(0)), lease, supervisor::isAwaitedByRequests);

        Calls.Settings settings = new Calls.Settings(lease, timeout, leaseTimeout, threads);
        Calls calls = new Calls(engine.database(), owner, settings, memory::grantedBytes);
        Calls writes = new Calls(servers.writerFor(engine), owner, settings, () -> 0);
        ProgressWatch progress = new ProgressWatch(name.unique(), engine.database(), report -> {
            supervisor.onProgress(report);
            events.tell(listener -> listener.onProgress(report));
        });
        EngineGraph graph = new EngineGraph(engine, name, calls, capabilities, memory, progress);
        OpenGraph open = new OpenGraph(graph, lease, calls, writes, family, leaseTimeout);
        permits.awaitAndAdd(open, limits, stopped);
        return announce(open, supervisor);
    }

    /** Waits for a permit and opens a model that this graph is about to train. */
    public OpenModel openModel(EngineGraph graph) {
        Engine engine = graph.engine();
        String name = graph.prefix().strip() + "-" + names.next("model").unique();
        OpenModel model = new OpenModel(
                name,
                engine,
                () -> lease(engine.database(), owner(name)),
                leaseTimeout,
                threads,
                () -> permits.releaseModel(name));
        permits.awaitAndAdd(model, limits(graph.capabilities()), graph.cancellation());
        return announce(model, Supervisor.current());
    }

    private static <T extends Opened> T announce(T opened, Supervisor supervisor) {
        try {
            supervisor.onOpened(opened);
            return opened;
        } catch (RuntimeException | Error failure) {
            opened.close();
            throw failure;
        }
    }

    /** Returns calls that belong to no graph. A missing plugin or a routing driver throws here. */
    public Calls callsWithoutGraph(Engine engine, @Nullable Duration timeout) {
        Cancellation stopped = stoppedBy(Supervisor.current());
        engine.capabilities(stopped);
        return new Calls(
                engine.database(), owner(""), new Calls.Settings(stopped, timeout, leaseTimeout, threads), () -> 0);
    }

    /** Returns the database that results are stored in, for work that needs neither a graph nor GDS. */
    public Store writerWithoutGraph(@Nullable Duration timeout) {
        Calls.Settings settings = new Calls.Settings(stoppedBy(Supervisor.current()), timeout, leaseTimeout, threads);
        return new Store(new Calls(servers.writerFor(servers.currentEngine()), owner(""), settings, () -> 0));
    }

    public Limits limits(ServerCapabilities capabilities) {
        return new Limits(budget, capabilities.info().heapBytes());
    }

    public void close() {
        if (!closed) {
            closed = true;
            permits.cancelAll("the application is shutting down");
            threads.shutDown();
        }
    }

    /** Throws after an interrupt or once this has been closed. */
    void requireRunning() {
        Waits.checkInterrupt();
        if (closed) {
            throw new AnalyticsCancelledException("The work was cancelled: the application is shutting down.");
        }
    }

    OpenGraphPermits permits() {
        return permits;
    }

    /** Returns the engines that are to be swept, to which the sweeper may add. */
    Set<Engine> usedEngines() {
        return usedEngines;
    }

    private Lease lease(Database database, Transactions.Owner owner) {
        return new Lease(database, owner, leaseTimeout, new IdReuseGuard(database, owner, leaseTimeout));
    }

    private Transactions.Owner owner(String name) {
        return new Transactions.Owner(name, names.application(), instanceId);
    }

    private Cancellation stoppedBy(Supervisor supervisor) {
        return () -> {
            requireRunning();
            supervisor.checkRunning();
        };
    }
}
