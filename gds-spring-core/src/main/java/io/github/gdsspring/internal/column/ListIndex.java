package io.github.gdsspring.internal.column;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import org.springframework.util.ObjectUtils;

/** A hash set of a list's elements that keeps only their rows, so that a lazy list stays compact. */
public final class ListIndex {

    private final List<Object> list;

    /** Each slot has 0, or a row plus one. The bits that no row needs hold hash bits, which spare most comparisons. */
    private final int[] slots;

    private final int rowMask;

    /** Starts with none of the elements. */
    public ListIndex(List<Object> list, ClientMemory memory) {
        int capacity = Math.toIntExact(list.size() * 3L / 2 + 1);
        memory.reserve(4L * capacity);
        this.list = list;
        this.slots = new int[capacity];
        this.rowMask = -1 >>> Integer.numberOfLeadingZeros(list.size() | 1);
    }

    /** Adds the element of this row, and tells whether it is new. */
    public boolean add(int row) {
        Object element = list.get(row);
        int hash = hash(element);
        int slot = find(element, hash);
        if (slots[slot] != 0) {
            return false;
        }
        slots[slot] = (hash & ~rowMask) | (row + 1);
        return true;
    }

    public boolean contains(Object element) {
        return slots[find(element, hash(element))] != 0;
    }

    /** Returns the element's slot, or the empty one where it belongs. */
    private int find(Object element, int hash) {
        int slot = Math.floorMod(hash, slots.length);
        while (slots[slot] != 0 && !holds(slots[slot], element, hash)) {
            slot = (slot + 1) % slots.length;
        }
        return slot;
    }

    private boolean holds(int entry, Object element, int hash) {
        return ((entry ^ hash) & ~rowMask) == 0 && ObjectUtils.nullSafeEquals(list.get((entry & rowMask) - 1), element);
    }

    /** A long's own hash code is the same for many keys that are made of two numbers. */
    private static int hash(Object element) {
        return element instanceof Long number
                ? (int) HashCommon.murmurHash3(number.longValue())
                : HashCommon.murmurHash3(ObjectUtils.nullSafeHashCode(element));
    }
}
