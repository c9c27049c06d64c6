package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/** Cleans up after this application's instances that died or froze. It touches nothing that has a live lease. */
public final class Sweeper {

    private static final Log log = LogFactory.getLog(Sweeper.class);

    private final Servers servers;
    private final Set<Engine> engines;
    private final OpenGraphPermits permits;
    private final Cancellation cancellation;
    private final GraphNames names;
    private final Events events;

    private final AtomicBoolean failing = new AtomicBoolean();

    /** When each guard was first seen without its heartbeat, which is normal for a moment but not for a whole timeout. */
    private final Map<Database, Map<String, Long>> silentSince = new ConcurrentHashMap<>();

    public Sweeper(Servers servers, OpenGraphs graphs, GraphNames names, Events events) {
        this.servers = servers;
        this.engines = graphs.usedEngines();
        this.permits = graphs.permits();
        this.cancellation = graphs::requireRunning;
        this.names = names;
        this.events = events;
    }

    /** Sweeps now and then at the interval, in the background, so that a server that is down holds nothing up. */
    public void schedule(PrivateThreads threads, Duration interval) {
        threads.every("gds-sweeper", interval, this::sweepQuietly);
    }

    /** Sweeps for every database and user so far, even if one fails, and then throws the first failure. */
    List<String> sweep() {
        try {
            engines.add(servers.currentEngine());
        } catch (RuntimeException noneSelected) {
            // A provider that reads the request or the logged-in user has no answer on a background thread.
            log.debug("No database or user is selected on this thread", noneSelected);
        }
        List<String> dropped = new ArrayList<>(permits.dropForgottenModels());
        DataAccessException first = null;
        for (Engine engine : engines) {
            try {
                dropped.addAll(sweep(engine));
            } catch (DataAccessException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
        return dropped;
    }

    private void sweepQuietly() {
        try {
            sweep();
            failing.set(false);
        } catch (RuntimeException failure) {
            if (!failing.getAndSet(true) && !(failure instanceof AnalyticsCancelledException)) {
                log.warn("Could not sweep orphaned graphs, and will keep trying: " + failure.getMessage());
            }
        }
    }

    private List<String> sweep(Engine engine) {
        // Graphs first, leases second: a lease is older than its graph, so a listed graph's lease cannot be missed.
        List<Engine.Droppable> candidates = engine.sweepable(cancellation);
        Set<String> live = servers.databasesOf(engine).stream()
                .map(this::terminateOrphans)
                .toList()
                .get(0);
        List<String> dropped = new ArrayList<>();
        for (Engine.Droppable candidate : candidates) {
            String lease = names.leaseOf(candidate.name());
            // A model of this instance takes a new lease at the next heartbeat.
            boolean isOrphan = lease != null && !live.contains(lease) && !permits.hasOpenModel(lease);
            if (isOrphan && candidate.drop().getAsBoolean()) {
                log.info("Dropped %s %s, which had no lease".formatted(candidate.kind(), candidate.name()));
                events.tell(listener -> listener.onOrphanDropped(candidate.name()));
                dropped.add(candidate.name());
            }
        }
        return dropped;
    }

    /** Terminates stale leases and the calls of graphs that have none, and returns the graphs that are alive. */
    private Set<String> terminateOrphans(Database database) {
        Transactions transactions = new Transactions(database);
        // Two listings, for the same reason: one listing is no snapshot.
        List<Transactions.Listed> earlier = transactions.list(cancellation);
        Set<String> live = alive(database, transactions.list(cancellation));
        transactions.terminate(earlier.stream()
                .filter(listed -> names.leaseOf(listed.graph()) != null)
                .filter(listed -> !listed.terminated() && !live.contains(listed.graph()))
                // A call from before the first claim, such as a count, has no lease yet.
                .filter(listed ->
                        listed.kind() != Transactions.Kind.CALL || listed.reservedBytes() > 0 || listed.writes())
                .map(Transactions.Listed::id)
                .toList());
        return live;
    }

    private Set<String> alive(Database database, List<Transactions.Listed> all) {
        Set<String> live = new HashSet<>();
        all.stream()
                .filter(listed -> listed.isOpen(Transactions.Kind.HEARTBEAT) && !listed.expired())
                .forEach(listed -> live.add(listed.graph()));
        Map<String, Long> before = silentSince.getOrDefault(database, Map.of());
        Map<String, Long> now = new HashMap<>();
        for (Transactions.Listed guard : Transactions.guardsWithoutHeartbeat(all)) {
            long since = before.getOrDefault(guard.id(), System.nanoTime());
            now.put(guard.id(), since);
            if (Waits.since(since).compareTo(guard.timeout()) < 0) {
                live.add(guard.graph());
            }
        }
        silentSince.put(database, now);
        all.stream()
                .filter(listed -> listed.kind() == Transactions.Kind.GUARD && listed.terminated())
                .forEach(listed -> live.remove(listed.graph()));
        return live;
    }
}
