package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.store.result.StoredRelationships.Part;
import io.github.gdsspring.publish.Shape;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.neo4j.driver.Value;

/** The differences between a result's relationships and the stored ones, in the order of their start nodes. */
final class RelationshipChanges {

    private static final int NONE = -1;

    private final Result result;
    private final int properties;
    private final int scoreIndex;

    /** For each change, the stored relationship and the result's row. Without the first it creates, without the second it deletes. */
    private final LongColumn relationships = new LongColumn();

    private final IntArrayList rows = new IntArrayList();
    private final LongColumn ends = new LongColumn();
    private final BitSet firstOfNode = new BitSet();
    private final DoubleSummaryStatistics oldScores = new DoubleSummaryStatistics();

    private int nextRow;
    private long unchanged;
    private long oldCount;
    private long oldCovered;

    /** The result is sorted by source. Stored relationships may have more properties than it has, which are to be removed. */
    RelationshipChanges(Result result, int properties) {
        this.result = result;
        this.properties = properties;
        this.scoreIndex = result.scoreIndex();
    }

    /** Compares the next nodes, in ascending order, with what is stored at them. */
    void compare(long[] nodes, Part stored) {
        int[] order = sorted(IntStream.range(0, stored.size()).toArray(), stored::start);
        int nextStored = 0;
        for (long node : nodes) {
            int firstRow = nextRow;
            int firstStored = nextStored;
            while (nextRow < result.size() && result.sources().get(nextRow) == node) {
                nextRow++;
            }
            for (; nextStored < order.length && stored.start(order[nextStored]) == node; nextStored++) {
                if (scoreIndex >= 0
                        && stored.value(scoreIndex, order[nextStored]).asObject() instanceof Number score) {
                    oldScores.accept(score.doubleValue());
                }
            }
            oldCount += nextStored - firstStored;
            oldCovered += nextStored > firstStored ? 1 : 0;
            firstOfNode.set(size());
            int[] fresh = new int[nextRow - firstRow];
            Arrays.setAll(fresh, i -> firstRow + i);
            compareNode(
                    sorted(fresh, result.targets()::get),
                    sorted(Arrays.copyOfRange(order, firstStored, nextStored), stored::end),
                    stored);
        }
    }

    /** Takes every row as new, without looking at what is stored. */
    void appendAll() {
        for (int row = 0; row < result.size(); row++) {
            firstOfNode.set(
                    row,
                    row == 0
                            || result.sources().get(row - 1) != result.sources().get(row));
            add(NONE, row, result.targets().get(row));
        }
    }

    int size() {
        return rows.size();
    }

    long unchanged() {
        return unchanged;
    }

    Shape oldShape(long nodesInScope) {
        return new Shape(oldCount, oldCovered, nodesInScope, oldScores.getSum() / (double) oldScores.getCount(), 0);
    }

    /** Returns where a batch ends that has about so many changes, or joins so many nodes. Those of one start stay together. */
    int endOfBatch(int from, int mostChanges, int mostNodes) {
        LongSet met = new LongOpenHashSet();
        int starts = 0;
        for (int change = from; change < size(); change++) {
            if (firstOfNode.get(change)) {
                if (change - from >= mostChanges || starts + met.size() >= mostNodes) {
                    return change;
                }
                starts++;
            }
            if (met.size() < mostNodes) {
                met.add(ends.get(change));
            }
        }
        return size();
    }

    /** Sorts some of the changes by their kind. */
    Slice slice(int from, int to) {
        int[] updates = IntStream.range(from, to)
                .filter(i -> relationships.get(i) != NONE && rows.getInt(i) != NONE)
                .toArray();
        return new Slice(
                IntStream.range(from, to)
                        .filter(i -> rows.getInt(i) == NONE)
                        .mapToLong(relationships::get)
                        .toArray(),
                IntStream.of(updates).mapToLong(relationships::get).toArray(),
                IntStream.of(updates).map(rows::getInt).toArray(),
                IntStream.range(from, to)
                        .filter(i -> relationships.get(i) == NONE)
                        .map(rows::getInt)
                        .toArray());
    }

    /** Both are sorted by their end. There may be several to one end, such as k paths or those of an append. */
    private void compareNode(int[] fresh, int[] old, Part stored) {
        for (int f = 0, o = 0; f < fresh.length || o < old.length; ) {
            long end = Math.min(
                    f < fresh.length ? result.targets().get(fresh[f]) : Long.MAX_VALUE,
                    o < old.length ? stored.end(old[o]) : Long.MAX_VALUE);
            int freshFrom = f;
            int oldFrom = o;
            while (f < fresh.length && result.targets().get(fresh[f]) == end) {
                f++;
            }
            while (o < old.length && stored.end(old[o]) == end) {
                o++;
            }
            if (f - freshFrom == 1 && o - oldFrom == 1 && isSame(fresh[freshFrom], stored, old[oldFrom])) {
                unchanged++;
            } else {
                compareParallel(
                        new IntArrayList(fresh, freshFrom, f - freshFrom),
                        new IntArrayList(old, oldFrom, o - oldFrom),
                        stored,
                        end);
            }
        }
    }

    /** Those that are right stay. The rest are paired off, and what is left over is created or deleted. */
    private void compareParallel(IntArrayList fresh, IntArrayList old, Part stored, long end) {
        if (fresh.size() + old.size() > 2) {
            Map<List<Value>, IntArrayList> byValues = new LinkedHashMap<>();
            old.forEach((int at) -> byValues.computeIfAbsent(
                            valuesOf(i -> stored.value(i, at)), none -> new IntArrayList())
                    .add(at));
            int before = fresh.size();
            fresh.removeIf((int row) -> {
                IntArrayList equal = byValues.get(valuesOf(i -> result.value(i, row)));
                if (equal == null || equal.isEmpty()) {
                    return false;
                }
                equal.popInt();
                return true;
            });
            unchanged += before - fresh.size();
            old.clear();
            byValues.values().forEach(old::addAll);
        }
        for (int i = 0; i < Math.max(fresh.size(), old.size()); i++) {
            add(i < old.size() ? stored.id(old.getInt(i)) : NONE, i < fresh.size() ? fresh.getInt(i) : NONE, end);
        }
    }

    private boolean isSame(int row, Part stored, int at) {
        for (int i = 0; i < properties; i++) {
            if (!result.value(i, row).equals(stored.value(i, at))) {
                return false;
            }
        }
        return true;
    }

    private List<Value> valuesOf(IntFunction<Value> property) {
        return IntStream.range(0, properties).mapToObj(property).toList();
    }

    private void add(long relationship, int row, long end) {
        ends.add(end);
        relationships.add(relationship);
        rows.add(row);
    }

    /** Sorts in place. Most rows come in order, which is found in one pass. */
    private static int[] sorted(int[] positions, IntToLongFunction key) {
        int ordered = 1;
        while (ordered < positions.length
                && key.applyAsLong(positions[ordered - 1]) <= key.applyAsLong(positions[ordered])) {
            ordered++;
        }
        if (ordered < positions.length) {
            IntArrays.quickSort(positions, (a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b)));
        }
        return positions;
    }

    /** The relationships to delete, those to update with their rows, and the rows to create. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Slice(long[] deleted, long[] updated, int[] updatedRows, int[] createdRows) {}
}
