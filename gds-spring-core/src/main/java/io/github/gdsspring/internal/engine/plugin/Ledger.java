package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.internal.engine.EngineCatalog;
import io.github.gdsspring.internal.engine.MemoryClaim;
import io.github.gdsspring.internal.server.Transactions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Who holds and who wants the shared budget at one moment. A job that does not fit withdraws its claim and waits, and
 * from then on counts only for those behind it in the queue. What is claimed for requests counts for all, and never gives way.
 *
 * @param leases the heartbeats of all instances' leases
 * @param unleasedBytes by graph, what is held without a lease: graphs made by others, and calls whose client has died
 */
record Ledger(List<Transactions.Listed> leases, Map<String, Long> unleasedBytes, List<EngineCatalog.Entry> graphs) {

    /** A job that holds memory goes before newcomers, since it frees the most by finishing; then the oldest. */
    private static final Comparator<Place> QUEUE = Comparator.comparing(Place::isNewcomer)
            .thenComparingLong(Place::since)
            .thenComparing(Place::graph);

    MemoryClaim.Room roomFor(String graph, long heldBytes, long sharedBytes) {
        List<Transactions.Listed> holders = leases.stream()
                .filter(lease -> lease.reservedBytes() > 0)
                .sorted(Comparator.comparing((Transactions.Listed lease) -> lease.requestBytes() == 0)
                        .thenComparing(Place::of, QUEUE))
                .toList();
        boolean mustGiveWay = holders.size() > 1
                && holders.get(holders.size() - 1).graph().equals(graph)
                && requestBytesOf(graph) == 0
                && holders.stream()
                        .allMatch(
                                each -> each.wantedBytes() > bytesFor(each.graph(), each.reservedBytes(), sharedBytes));
        return new MemoryClaim.Room(bytesFor(graph, heldBytes, sharedBytes), mustGiveWay);
    }

    private long bytesFor(String graph, long heldBytes, long sharedBytes) {
        long since = leases.stream()
                .filter(lease -> lease.graph().equals(graph))
                .mapToLong(Transactions.Listed::since)
                .min()
                .orElse(Long.MAX_VALUE);
        Place own = new Place(heldBytes == 0, since, graph);
        long taken = unleasedBytes.values().stream().mapToLong(Long::longValue).sum();
        long promised = 0;
        for (Transactions.Listed other : leases) {
            if (!other.graph().equals(graph)) {
                boolean ahead = QUEUE.compare(Place.of(other), own) < 0;
                long awaited = other.expired() ? 0 : Math.max(other.requestBytes(), ahead ? other.wantedBytes() : 0);
                taken += other.reservedBytes();
                promised += Math.max(0, awaited - other.reservedBytes());
            }
        }
        long free = sharedBytes - taken;
        return Math.max(0, Math.max(free - promised, Math.min(free, requestBytesOf(graph))));
    }

    private long requestBytesOf(String graph) {
        return leases.stream()
                .filter(lease -> lease.graph().equals(graph))
                .mapToLong(Transactions.Listed::requestBytes)
                .max()
                .orElse(0);
    }

    private record Place(boolean isNewcomer, long since, String graph) {

        static Place of(Transactions.Listed lease) {
            return new Place(lease.reservedBytes() == 0, lease.since(), lease.graph());
        }
    }
}
