package io.github.gdsspring.internal.memory;

import io.github.gdsspring.internal.server.Catalog;
import io.github.gdsspring.internal.server.Transactions.Claim;
import io.github.gdsspring.internal.server.Transactions.Seen;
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
public record Ledger(List<Seen> leases, Map<String, Long> unleasedBytes, List<Catalog.Entry> graphs) {

    /** A job that holds memory goes before newcomers, since it frees the most by finishing; then the oldest. */
    private static final Comparator<Place> QUEUE = Comparator.comparing(Place::isNewcomer)
            .thenComparingLong(Place::since)
            .thenComparing(Place::graph);

    /** Returns how much this graph could reserve in all, given what it holds already. */
    long roomFor(String graph, long heldBytes, long sharedBytes) {
        long since = leases.stream()
                .filter(lease -> lease.graph().equals(graph))
                .mapToLong(lease -> lease.claim().since())
                .min()
                .orElse(Long.MAX_VALUE);
        Place own = new Place(heldBytes == 0, since, graph);
        long taken = unleasedBytes.values().stream().mapToLong(Long::longValue).sum();
        for (Seen other : leases) {
            if (!other.graph().equals(graph)) {
                Claim claim = other.claim();
                boolean ahead = !other.expired() && QUEUE.compare(Place.of(other), own) < 0;
                taken += ahead ? Math.max(claim.reservedBytes(), claim.wantedBytes()) : claim.reservedBytes();
            }
        }
        return Math.max(0, sharedBytes - taken);
    }

    /** Tells whether every holder waits for another's memory, and this graph is the youngest, which has to give way. */
    boolean mustGiveWay(String graph, long sharedBytes) {
        List<Seen> holders = leases.stream()
                .filter(lease -> lease.claim().reservedBytes() > 0)
                .sorted(Comparator.comparing(Place::of, QUEUE))
                .toList();
        return holders.size() > 1
                && holders.get(holders.size() - 1).graph().equals(graph)
                && holders.stream()
                        .allMatch(holder -> holder.claim().wantedBytes()
                                > roomFor(holder.graph(), holder.claim().reservedBytes(), sharedBytes));
    }

    private record Place(boolean isNewcomer, long since, String graph) {

        static Place of(Seen lease) {
            return new Place(lease.claim().reservedBytes() == 0, lease.claim().since(), lease.graph());
        }
    }
}
