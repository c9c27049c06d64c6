package io.github.gdsspring.internal.memory;

import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.Transactions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Who holds and who wants the shared budget at one moment.
 *
 * <p>A job publishes its claim and then reads the ledger, so of two that claim at once at least one sees the other. One
 * that does not fit withdraws its claim and waits, and from then on counts only for those behind it in the queue.
 *
 * @param leases the open leases of all instances
 * @param unleasedBytes by graph, what is held without a lease: graphs made by others, and calls whose client has died
 */
public record Ledger(List<Transactions.Seen> leases, Map<String, Long> unleasedBytes, List<Catalog.Entry> graphs) {

    /** A job that holds memory goes before newcomers, since it frees the most by finishing; then the oldest. */
    private static final Comparator<Transactions.Seen> QUEUE = Comparator.comparing(
                    (Transactions.Seen lease) -> lease.reservedBytes() == 0)
            .thenComparingLong(Transactions.Seen::since)
            .thenComparing(Transactions.Seen::graph);

    /** Returns how much this graph could reserve in all, given what it holds already. */
    long roomFor(String graph, long heldBytes, long sharedBytes) {
        Transactions.Seen own = leases.stream()
                .filter(lease -> lease.graph().equals(graph))
                .findAny()
                .orElse(null);
        long taken = unleasedBytes.values().stream().mapToLong(Long::longValue).sum();
        for (Transactions.Seen other : leases) {
            if (!other.graph().equals(graph)) {
                boolean ahead = !other.expired() && (own == null || QUEUE.compare(other, own.holding(heldBytes)) < 0);
                taken += ahead ? Math.max(other.reservedBytes(), other.wantedBytes()) : other.reservedBytes();
            }
        }
        return Math.max(0, sharedBytes - taken);
    }

    /** Tells whether every holder waits for another's memory, and this graph is the youngest, which has to give way. */
    boolean mustGiveWay(String graph, long sharedBytes) {
        List<Transactions.Seen> holders = leases.stream()
                .filter(lease -> lease.reservedBytes() > 0)
                .sorted(QUEUE)
                .toList();
        return holders.size() > 1
                && holders.get(holders.size() - 1).graph().equals(graph)
                && holders.stream()
                        .allMatch(holder ->
                                holder.wantedBytes() > roomFor(holder.graph(), holder.reservedBytes(), sharedBytes));
    }
}
