package io.github.gdsspring.internal.memory;

import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.internal.server.Transactions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads the ledger from the server. */
public final class Ledgers {

    private final Server server;

    /** Measuring walks the whole graph, so a size is kept for as long as the graph is unchanged. */
    private final Map<Scope, Map<Catalog.Entry, Long>> measured = new ConcurrentHashMap<>();

    public Ledgers(Server server) {
        this.server = server;
    }

    public Ledger read(Scope scope, Runnable watch) {
        Catalog catalog = new Catalog(server, scope);
        CompletableFuture<List<Catalog.Entry>> listing = catalog.list();
        List<Transactions.Seen> seen = Server.await(new Transactions(server, scope).list(), watch);
        List<Catalog.Entry> graphs = Server.await(listing, watch);

        List<Transactions.Seen> leases =
                seen.stream().filter(Transactions.Seen::isOpenLease).toList();
        Set<String> leased = leases.stream().map(Transactions.Seen::graph).collect(Collectors.toSet());
        Map<String, Long> unleased = new HashMap<>();
        Map<Catalog.Entry, Long> sizes = measured.computeIfAbsent(scope, key -> new ConcurrentHashMap<>());
        sizes.keySet().retainAll(graphs);
        for (Catalog.Entry graph : graphs) {
            if (!leased.contains(graph.name())) {
                Long bytes = sizes.get(graph);
                if (bytes == null) {
                    bytes = catalog.measure(
                            graph.name(),
                            graph.size(),
                            watch,
                            size -> Footprint.guess(size).keptBytes());
                    sizes.put(graph, bytes);
                }
                unleased.merge(graph.name(), bytes, Long::sum);
            }
        }
        for (Transactions.Seen call : seen) {
            if (!call.isLease() && call.reservedBytes() > 0 && !leased.contains(call.graph())) {
                unleased.merge(call.graph(), call.reservedBytes(), Math::max);
            }
        }
        return new Ledger(leases, unleased, graphs);
    }
}
