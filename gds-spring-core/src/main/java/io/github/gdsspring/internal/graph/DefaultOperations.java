package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.memory.Ledger;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.operations.ServerInfo;
import io.github.gdsspring.projection.GraphSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The operator's view of an instance. */
public record DefaultOperations(Instance instance, Sweeper sweeper) implements GdsOperations {

    @Override
    public ServerInfo serverInfo() {
        return instance.capabilities().info(instance.settings().scope().get(), instance::requireRunning);
    }

    @Override
    public GdsStatus status() {
        Scope scope = instance.settings().scope().get();
        Limits limits = instance.limits(instance.capabilities().of(scope, instance::requireRunning));
        Ledger ledger = instance.ledgers().read(scope, instance::requireRunning);
        Map<String, GraphSize> sizes = new HashMap<>();
        Map<String, GdsStatus.Graph> graphs = new TreeMap<>();
        for (Catalog.Entry graph : ledger.graphs()) {
            sizes.put(graph.name(), graph.size());
            long bytes = ledger.unleasedBytes().getOrDefault(graph.name(), 0L);
            graphs.put(
                    graph.name(),
                    new GdsStatus.Graph(graph.name(), graph.database(), null, graph.size(), bytes, 0, null));
        }
        for (Transactions.Seen lease : ledger.leases()) {
            GdsStatus.Graph leased = new GdsStatus.Graph(
                    lease.graph(),
                    lease.database(),
                    lease.holder().application() + "/" + lease.holder().instance(),
                    sizes.get(lease.graph()),
                    lease.claim().reservedBytes(),
                    lease.claim().wantedBytes(),
                    instance.slots().progressOf(lease.graph()));
            graphs.merge(
                    lease.graph(),
                    leased,
                    (known, next) -> known.owner() != null && known.bytes() > next.bytes() ? known : next);
        }
        return new GdsStatus(limits.budget().maxEstimatedBytes(), limits.sharedBytes(), List.copyOf(graphs.values()));
    }

    @Override
    public long reservedBytes() {
        return instance.slots().reservedBytes();
    }

    @Override
    public List<String> sweep() {
        return sweeper.sweep();
    }

    @Override
    public void cancelAll() {
        instance.slots().cancelGraphs("all work of this instance was cancelled");
    }
}
