package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.LongUnaryOperator;

/** The community of each row at one level. Some rows have none. */
record Membership(LongColumn ids, BitSet rows) {

    private static final long BYTES_PER_SCATTERED_ID = 800;

    static Membership empty(int capacity) {
        return new Membership(new LongColumn(capacity), new BitSet());
    }

    /** Takes the ids of all rows but some. */
    static Membership except(BitSet without, LongColumn ids) {
        BitSet rows = new BitSet();
        rows.set(0, ids.size());
        rows.andNot(without);
        return new Membership(ids, rows);
    }

    /** Gives a community to a row that comes after all those before. */
    void put(int row, long id) {
        while (ids.size() < row) {
            ids.add(0);
        }
        ids.add(id);
        rows.set(row);
    }

    boolean has(int row) {
        return rows.get(row);
    }

    long get(int row) {
        return ids.get(row);
    }

    /** Tells whether a row is in the same community in both. */
    boolean agrees(Membership other, int row) {
        return has(row) && other.has(row) && get(row) == other.get(row);
    }

    void forEachRow(IntConsumer action) {
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            action.accept(row);
        }
    }

    void replaceAll(LongUnaryOperator change) {
        forEachRow(row -> ids.set(row, change.applyAsLong(ids.get(row))));
    }

    /** Returns what the sets of these ids take beyond a few bits for each, if they are scattered as hashes are. */
    long scatteredBytes() {
        IntOpenHashSet upperHalves = new IntOpenHashSet();
        if (ids.isWide()) {
            forEachRow(row -> upperHalves.add((int) (get(row) >>> 32)));
        }
        return BYTES_PER_SCATTERED_ID * upperHalves.size();
    }

    NodeSet distinct() {
        NodeSet distinct = new NodeSet();
        forEachRow(row -> {
            if (row == 0 || !has(row - 1) || get(row - 1) != get(row)) {
                distinct.add(get(row));
            }
        });
        return distinct;
    }
}
