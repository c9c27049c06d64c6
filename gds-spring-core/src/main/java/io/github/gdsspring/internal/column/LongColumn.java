package io.github.gdsspring.internal.column;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A list of longs that takes four bytes for each until one needs more, as the ids of most databases never do. */
public final class LongColumn {

    private IntArrayList narrow;
    private @Nullable LongArrayList wide;

    public LongColumn() {
        this(0);
    }

    public LongColumn(int capacity) {
        narrow = new IntArrayList(capacity);
    }

    public int size() {
        return wide == null ? narrow.size() : wide.size();
    }

    public boolean isWide() {
        return wide != null;
    }

    public long get(int row) {
        return wide == null ? narrow.getInt(row) : wide.getLong(row);
    }

    public void add(long value) {
        LongArrayList longs = widenFor(value);
        if (longs == null) {
            narrow.add((int) value);
        } else {
            longs.add(value);
        }
    }

    public void set(int row, long value) {
        LongArrayList longs = widenFor(value);
        if (longs == null) {
            narrow.set(row, (int) value);
        } else {
            longs.set(row, value);
        }
    }

    public void swap(int one, int other) {
        long value = get(one);
        set(one, get(other));
        set(other, value);
    }

    /** Copies the rows from the first up to, and without, the second. */
    public long[] slice(int from, int to) {
        long[] values = new long[to - from];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(from + i);
        }
        return values;
    }

    private @Nullable LongArrayList widenFor(long value) {
        if (wide == null && value != (int) value) {
            wide = new LongArrayList(narrow.elements().length);
            narrow.intStream().forEach(wide::add);
            narrow = new IntArrayList();
        }
        return wide;
    }
}
