package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.internal.engine.EngineCatalog;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.MemoryClaim;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The heap that all instances share. Each shows its claims in its leases' metadata, so they end with its process. */
final class SharedBudget {

    private static final int REREADS = 10;

    private final EngineCatalog catalog;
    private final Transactions transactions;

    /** Measuring walks the whole graph, so a size is kept for as long as the graph is unchanged. */
    private final Map<EngineCatalog.Entry, Long> measured = new ConcurrentHashMap<>();

    SharedBudget(EngineCatalog catalog, Transactions transactions) {
        this.catalog = catalog;
        this.transactions = transactions;
    }

    MemoryClaim claim(String name, Lease lease) {
        MemoryClaim claim = new LeaseClaim(name, lease, this);
        claim.set(0, 0, 0);
        return claim;
    }

    Ledger read(Cancellation cancellation) {
        CompletableFuture<List<EngineCatalog.Entry>> listing = catalog.graphs();
        List<Transactions.Listed> listed = transactions(cancellation);
        List<EngineCatalog.Entry> graphs = Database.await(listing, cancellation);
        List<Transactions.Listed> leases = listed.stream()
                .filter(each -> each.isOpen(Transactions.Kind.HEARTBEAT))
                .toList();
        Map<String, Long> leased = leases.stream()
                .collect(Collectors.toMap(Transactions.Listed::graph, Transactions.Listed::reservedBytes, Math::max));

        Map<String, Long> unleased = new HashMap<>();
        measured.keySet().retainAll(graphs);
        for (EngineCatalog.Entry graph : graphs) {
            // A scratch graph is paid for by the call that made it.
            if (!leased.containsKey(graph.name().replaceFirst("#\\w+$", ""))) {
                Long bytes = measured.get(graph);
                if (bytes == null) {
                    bytes = catalog.measure(
                            graph.name(), Footprint.guess(graph.size()).keptBytes(), cancellation);
                    measured.put(graph, bytes);
                }
                unleased.merge(graph.name(), bytes, Long::sum);
            }
        }
        for (Transactions.Listed call : listed) {
            // A call that is slow to stop outlasts the wait for it, and its lease then no longer counts it.
            if (call.kind() == Transactions.Kind.CALL && (call.terminated() || !leased.containsKey(call.graph()))) {
                unleased.merge(
                        call.graph(),
                        Math.max(0, call.reservedBytes() - leased.getOrDefault(call.graph(), 0L)),
                        Math::max);
            }
        }
        return new Ledger(leases, unleased, graphs);
    }

    /** A claim is out of sight for the moment in which its heartbeat's transaction is replaced. */
    private List<Transactions.Listed> transactions(Cancellation cancellation) {
        for (int reread = 0; ; reread++) {
            List<Transactions.Listed> listed = transactions.list(cancellation);
            if (reread == REREADS || Transactions.guardsWithoutHeartbeat(listed).isEmpty()) {
                return listed;
            }
            Waits.sleep(Duration.ofMillis(5L * reread));
        }
    }

    /** A claim that is shown in the metadata of a lease's heartbeat. */
    private record LeaseClaim(String name, Lease lease, SharedBudget budget) implements MemoryClaim {

        @Override
        public boolean set(long reservedBytes, long wantedBytes, long requestBytes) {
            return lease.show(
                    Map.of("reservedBytes", reservedBytes, "wantedBytes", wantedBytes, "requestBytes", requestBytes));
        }

        @Override
        public void publish(Cancellation cancellation) {
            lease.confirm(cancellation);
        }

        @Override
        public void publishSoon() {
            lease.renew();
        }

        @Override
        public Room room(long heldBytes, long sharedBytes, Cancellation cancellation) {
            return budget.read(cancellation).roomFor(name, heldBytes, sharedBytes);
        }
    }
}
