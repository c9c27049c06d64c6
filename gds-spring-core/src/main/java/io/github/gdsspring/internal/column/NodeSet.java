package io.github.gdsspring.internal.column;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Iterator;
import java.util.function.LongConsumer;
import org.roaringbitmap.longlong.LongIterator;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** A set of ids, at about a bit for each where they lie close together. */
public final class NodeSet {

    private final Roaring64NavigableMap ids = new Roaring64NavigableMap(false, false);

    public static NodeSet of(LongColumn column) {
        NodeSet set = new NodeSet();
        for (int row = 0; row < column.size(); row++) {
            set.add(column.get(row));
        }
        return set;
    }

    public void add(long id) {
        ids.addLong(id);
    }

    public boolean contains(long id) {
        return ids.contains(id);
    }

    public long size() {
        return ids.getLongCardinality();
    }

    /** Returns the highest id that is not negative, or 0. */
    public long highest() {
        for (LongIterator descending = ids.getReverseLongIterator(); descending.hasNext(); ) {
            long id = descending.next();
            if (id >= 0) {
                return id;
            }
        }
        return 0;
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public NodeSet or(NodeSet other) {
        NodeSet union = new NodeSet();
        union.ids.or(ids);
        union.ids.or(other.ids);
        return union;
    }

    public NodeSet andNot(NodeSet other) {
        NodeSet rest = new NodeSet();
        rest.ids.or(ids);
        rest.ids.andNot(other.ids);
        return rest;
    }

    public NodeSet and(NodeSet other) {
        return andNot(andNot(other));
    }

    /** Visits the ids in ascending order. */
    public void forEach(LongConsumer action) {
        ids.forEach(action::accept);
    }

    public LongColumn toColumn() {
        LongColumn column = new LongColumn(Math.toIntExact(size()));
        forEach(column::add);
        return column;
    }

    /** Returns the ids in ascending order, so many at a time. */
    public Iterator<long[]> inParts(int size) {
        LongIterator remaining = ids.getLongIterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return remaining.hasNext();
            }

            @Override
            public long[] next() {
                LongArrayList part = new LongArrayList(Math.min(size, 1 << 14));
                while (part.size() < size && remaining.hasNext()) {
                    part.add(remaining.next());
                }
                return part.toLongArray();
            }
        };
    }
}
