package io.github.gdsspring.internal.memory;

import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads the ledger from the server. */
public final class Ledgers {

    private static final int REREADS = 10;

    private final Server server;

    /** Measuring walks the whole graph, so a size is kept for as long as the graph is unchanged. */
    private final Map<Scope, Map<Catalog.Entry, Long>> measured = new ConcurrentHashMap<>();

    public Ledgers(Server server) {
        this.server = server;
    }

    public Ledger read(Scope scope, Runnable watch) {
        Catalog catalog = new Catalog(server, scope);
        CompletableFuture<List<Catalog.Entry>> listing = catalog.list();
        List<Transactions.Seen> seen = transactions(scope, watch);
        List<Catalog.Entry> graphs = Server.await(listing, watch);

        List<Transactions.Seen> leases = seen.stream()
                .filter(each -> each.isOpen(Transactions.Kind.LEASE))
                .toList();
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
            if (call.kind() == Transactions.Kind.CALL && !leased.contains(call.graph())) {
                unleased.merge(call.graph(), call.claim().reservedBytes(), Math::max);
            }
        }
        return new Ledger(leases, unleased, graphs);
    }

    /** A claim is out of sight for the moment in which its card is replaced. */
    private List<Transactions.Seen> transactions(Scope scope, Runnable watch) {
        for (int reread = 0; ; reread++) {
            List<Transactions.Seen> seen = Server.await(new Transactions(server, scope).list(), watch);
            if (reread == REREADS || Transactions.withoutCard(seen).isEmpty()) {
                return seen;
            }
            Waits.sleep(Duration.ofMillis(5L * reread));
        }
    }
}
