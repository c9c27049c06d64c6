package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.store.result.StoredRelationships.Part;
import io.github.gdsspring.publish.Shape;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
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
        int nextStored = 0;
        for (long node : nodes) {
            int firstRow = nextRow;
            int firstStored = nextStored;
            while (nextRow < result.size() && result.sources().get(nextRow) == node) {
                nextRow++;
            }
            for (; nextStored < stored.size() && stored.start(nextStored) == node; nextStored++) {
                if (scoreIndex >= 0 && stored.value(scoreIndex, nextStored).asObject() instanceof Number score) {
                    oldScores.accept(score.doubleValue());
                }
            }
            oldCount += nextStored - firstStored;
            oldCovered += nextStored > firstStored ? 1 : 0;
            firstOfNode.set(size());
            compareNode(
                    sorted(firstRow, nextRow, result.targets()::get),
                    sorted(firstStored, nextStored, stored::end),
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
            add(NONE, row);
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

    /** Returns where a batch of about this size ends, so that the changes of one node stay together. */
    int endOfBatch(int from, int size) {
        int end = size < size() - from ? firstOfNode.nextSetBit(from + size) : NONE;
        return end == NONE ? size() : end;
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
                        stored);
            }
        }
    }

    /** Those that are right stay. The rest are paired off, and what is left over is created or deleted. */
    private void compareParallel(IntArrayList fresh, IntArrayList old, Part stored) {
        if (fresh.size() + old.size() > 2) {
            Map<List<Value>, IntArrayList> byValues = new LinkedHashMap<>();
            old.forEach((int at) -> byValues.computeIfAbsent(
                            valuesOf(i -> stored.value(i, at)), none -> new IntArrayList())
                    .add(at));
            int before = fresh.size();
            fresh.removeIf((int row) -> {
                IntArrayList equal = byValues.get(valuesOf(i -> result.value(i, row)));
                return equal != null && !equal.isEmpty() && equal.popInt() != NONE;
            });
            unchanged += before - fresh.size();
            old.clear();
            byValues.values().forEach(old::addAll);
        }
        for (int i = 0; i < Math.max(fresh.size(), old.size()); i++) {
            add(i < old.size() ? stored.id(old.getInt(i)) : NONE, i < fresh.size() ? fresh.getInt(i) : NONE);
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

    private void add(long relationship, int row) {
        relationships.add(relationship);
        rows.add(row);
    }

    private static int[] sorted(int from, int to, IntToLongFunction key) {
        int[] positions = new int[to - from];
        Arrays.setAll(positions, i -> from + i);
        IntArrays.quickSort(positions, (a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b)));
        return positions;
    }

    /** The relationships to delete, those to update with their rows, and the rows to create. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Slice(long[] deleted, long[] updated, int[] updatedRows, int[] createdRows) {}
}
