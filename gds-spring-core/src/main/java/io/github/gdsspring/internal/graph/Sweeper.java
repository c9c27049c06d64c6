package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.server.Capabilities;
import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.ModelCatalog;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Server;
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

    private final Instance instance;
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private final AtomicBoolean failing = new AtomicBoolean();

    /** When each anchor was first seen without its card, which is normal for a moment but not for a lease's lifetime. */
    private final Map<Transactions, Map<String, Long>> cardlessSince = new ConcurrentHashMap<>();

    public Sweeper(Instance instance) {
        this.instance = instance;
    }

    /** Sweeps now and then at the interval, in the background, so that a server that is down holds nothing up. */
    public void schedule(Duration interval) {
        instance.threads().every(Duration.ZERO, interval, () -> {
            if (sweeping.compareAndSet(false, true)) {
                instance.background(this::sweepQuietly);
            }
        });
    }

    /** Sweeps every scope, even if one fails, and then throws the first failure. */
    List<String> sweep() {
        try {
            instance.scopes().add(instance.settings().scope().get());
        } catch (RuntimeException noCurrentScope) {
            // A provider that reads the request or the logged-in user has no answer on a background thread.
            log.debug("No database or user is selected on this thread", noCurrentScope);
        }
        List<String> dropped = new ArrayList<>();
        DataAccessException first = null;
        for (Scope scope : instance.scopes()) {
            try {
                dropped.addAll(sweep(scope));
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
        } finally {
            sweeping.set(false);
        }
    }

    private List<String> sweep(Scope scope) {
        Runnable watch = instance::requireRunning;
        Capabilities.Offer offer = instance.capabilities().of(scope, watch);
        Catalog catalog = new Catalog(instance.server(), scope);
        // Graphs first, leases second: a lease is older than its graph, so a listed graph's lease cannot be missed.
        List<Catalog.Entry> graphs = Server.await(catalog.list(), watch);
        ModelCatalog modelCatalog = new ModelCatalog(instance.server(), scope);
        List<String> models =
                offer.has("gds.model.list") && offer.has("gds.pipeline.list") ? modelCatalog.list(watch) : List.of();
        Set<String> live = terminateOrphans(new Transactions(instance.server(), scope));
        if (instance.hasSeparateWriter()) {
            terminateOrphans(new Transactions(instance.writer(), scope));
        }
        List<String> dropped = new ArrayList<>();
        for (Catalog.Entry graph : graphs) {
            if (isOrphan(graph.name(), live) && catalog.drop(graph.name(), graph.database())) {
                dropped.add(announce("graph", graph.name()));
            }
        }
        for (String model : models) {
            if (isOrphan(model, live) && modelCatalog.drop(model)) {
                dropped.add(announce("model or pipeline", model));
            }
        }
        return dropped;
    }

    private boolean isOrphan(String name, Set<String> live) {
        String lease = instance.settings().leaseOf(name);
        return lease != null && !live.contains(lease);
    }

    private String announce(String kind, String name) {
        log.info("Dropped %s %s, which had no lease".formatted(kind, name));
        instance.events().tell(listener -> listener.onOrphanDropped(name));
        return name;
    }

    /** Terminates stale leases and the calls of graphs that have none, and returns the graphs that are alive. */
    private Set<String> terminateOrphans(Transactions transactions) {
        Runnable watch = instance::requireRunning;
        // Two listings, for the same reason: one listing is no snapshot.
        List<Transactions.Seen> earlier = Server.await(transactions.list(), watch);
        Set<String> live = alive(transactions, Server.await(transactions.list(), watch));
        transactions.terminate(earlier.stream()
                .filter(seen -> instance.settings().leaseOf(seen.graph()) != null)
                .filter(seen -> !seen.terminated() && !live.contains(seen.graph()))
                // A call from before the first claim, such as a count, has no lease yet.
                .filter(seen ->
                        seen.kind() != Transactions.Kind.CALL || seen.claim().reservedBytes() > 0)
                .map(Transactions.Seen::id)
                .toList());
        return live;
    }

    private Set<String> alive(Transactions transactions, List<Transactions.Seen> all) {
        Set<String> live = new HashSet<>();
        all.stream()
                .filter(seen -> seen.isOpen(Transactions.Kind.LEASE) && !seen.expired())
                .forEach(seen -> live.add(seen.graph()));
        Map<String, Long> before = cardlessSince.getOrDefault(transactions, Map.of());
        Map<String, Long> now = new HashMap<>();
        for (Transactions.Seen anchor : Transactions.withoutCard(all)) {
            long since = before.getOrDefault(anchor.id(), System.nanoTime());
            now.put(anchor.id(), since);
            if (Waits.since(since).compareTo(anchor.timeout()) < 0) {
                live.add(anchor.graph());
            }
        }
        cardlessSince.put(transactions, now);
        all.stream()
                .filter(seen -> seen.kind() == Transactions.Kind.ANCHOR && seen.terminated())
                .forEach(seen -> live.remove(seen.graph()));
        return live;
    }
}
