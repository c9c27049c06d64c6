package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Gives each new community the id of the old one with which it shares most members. Pairs are taken by the number that
 * they share, then by the lower old id, then by the new community with the lower node id. Each old id has one heir at most.
 */
final class CommunityMatching {

    private static final int NONE = -1;
    private static final int SEVERAL = -2;

    private final LongColumn nodes;
    private final Membership fresh;
    private final Membership old;
    private final Long2IntMap outsiders;
    private final LongColumn oldIds;

    /** For each new community, the old one that it inherits from. While matching, both are numbered from 0. */
    private final int[] heirOf;

    private CommunityMatching(
            LongColumn nodes, Membership fresh, Membership old, NodeSet stored, Long2IntMap outsiders) {
        this.nodes = nodes;
        this.fresh = fresh;
        this.old = old;
        this.outsiders = outsiders;
        this.heirOf = new int[number(fresh, fresh.distinct()).size()];
        this.oldIds = number(old, stored);
    }

    /**
     * Replaces the ids of the new communities, and returns them.
     *
     * @param stored the distinct old ids
     * @param outsiders how many nodes out of reach have each old id. An heir must have more members of it than that.
     */
    static NodeSet assign(
            LongColumn nodes,
            Membership fresh,
            Membership old,
            NodeSet stored,
            Long2IntMap outsiders,
            LongSupplier unusedId) {
        CommunityMatching matching = new CommunityMatching(nodes, fresh, old, stored, outsiders);
        matching.pairUndisputed();
        matching.settleDisputes();
        LongColumn ids = new LongColumn(matching.heirOf.length);
        for (int from : matching.heirOf) {
            ids.add(from >= 0 ? matching.oldIds.get(from) : unusedId.getAsLong());
        }
        fresh.replaceAll(community -> ids.get((int) community));
        old.replaceAll(community -> matching.oldIds.get((int) community));
        return NodeSet.of(ids);
    }

    /** Replaces each id by its rank, and returns the ids by rank. This takes a fraction of a hash map's memory. */
    private static LongColumn number(Membership membership, NodeSet distinct) {
        LongColumn ids = distinct.toColumn();
        int[] last = {0};
        membership.replaceAll(id -> {
            last[0] = rankOf(id, ids, last[0]);
            return last[0];
        });
        return ids;
    }

    /** Neighbouring rows are mostly in the same community or the next, so those are tried first. */
    private static int rankOf(long id, LongColumn ids, int near) {
        int low = 0;
        int high = ids.size() - 1;
        for (int at = near, tries = 0; ; tries++) {
            int order = Long.compareUnsigned(ids.get(at), id);
            if (order == 0) {
                return at;
            }
            low = order < 0 ? at + 1 : low;
            high = order < 0 ? high : at - 1;
            at = tries == 0 && order < 0 ? low : (low + high) >>> 1;
        }
    }

    /** Most communities meet just one old one, which meets no other. They need no counting. */
    private void pairUndisputed() {
        int[] successorOf = new int[oldIds.size()];
        Arrays.fill(heirOf, NONE);
        Arrays.fill(successorOf, NONE);
        forEachSharedRow(row -> {
            meet(heirOf, (int) fresh.get(row), (int) old.get(row));
            meet(successorOf, (int) old.get(row), (int) fresh.get(row));
        });
        for (int community = 0; community < heirOf.length; community++) {
            int from = heirOf[community];
            if (from >= 0 && (successorOf[from] != community || outsiders.containsKey(oldIds.get(from)))) {
                heirOf[community] = SEVERAL;
            }
        }
    }

    private static void meet(int[] met, int community, int other) {
        met[community] = met[community] == NONE || met[community] == other ? other : SEVERAL;
    }

    private void settleDisputes() {
        BitSet disputed = new BitSet();
        forEachSharedRow(row -> disputed.set(row, heirOf[(int) fresh.get(row)] == SEVERAL));
        if (disputed.isEmpty()) {
            return;
        }
        long[] pairs = new long[disputed.cardinality()];
        for (int row = disputed.nextSetBit(0), at = 0; row >= 0; row = disputed.nextSetBit(row + 1)) {
            pairs[at++] = old.get(row) << 32 | fresh.get(row);
        }
        // A sort in place, since the JDK's may need a second array.
        LongArrays.radixSort(pairs);
        IntArrayList shared = countRuns(pairs);
        int[] lowestRow = lowestRows();
        IntComparator best = (a, b) -> shared.getInt(a) != shared.getInt(b)
                ? Integer.compare(shared.getInt(b), shared.getInt(a))
                : pairs[a] >>> 32 != pairs[b] >>> 32
                        ? Long.compare(pairs[a], pairs[b])
                        : Long.compare(nodes.get(lowestRow[(int) pairs[a]]), nodes.get(lowestRow[(int) pairs[b]]));
        it.unimi.dsi.fastutil.Arrays.quickSort(0, shared.size(), best, (a, b) -> {
            LongArrays.swap(pairs, a, b);
            IntArrays.swap(shared.elements(), a, b);
        });
        BitSet taken = new BitSet();
        for (int i = 0; i < shared.size(); i++) {
            int from = (int) (pairs[i] >>> 32);
            if (heirOf[(int) pairs[i]] < 0 && !taken.get(from) && shared.getInt(i) > outsiders.get(oldIds.get(from))) {
                heirOf[(int) pairs[i]] = from;
                taken.set(from);
            }
        }
    }

    /** Moves the distinct values of a sorted array to its front, and returns how often each occurred. */
    private static IntArrayList countRuns(long[] sorted) {
        IntArrayList counts = new IntArrayList((int) IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i - 1] != sorted[i])
                .count());
        for (int start = 0, end = 1; start < sorted.length; end++) {
            if (end == sorted.length || sorted[end] != sorted[start]) {
                sorted[counts.size()] = sorted[start];
                counts.add(end - start);
                start = end;
            }
        }
        return counts;
    }

    /** Returns the row of each new community's member with the lowest node id. */
    private int[] lowestRows() {
        int[] lowest = new int[heirOf.length];
        Arrays.fill(lowest, NONE);
        fresh.forEachRow(row -> {
            int community = (int) fresh.get(row);
            if (lowest[community] == NONE || nodes.get(row) < nodes.get(lowest[community])) {
                lowest[community] = row;
            }
        });
        return lowest;
    }

    private void forEachSharedRow(IntConsumer action) {
        fresh.forEachRow(row -> {
            if (old.has(row)) {
                action.accept(row);
            }
        });
    }
}
