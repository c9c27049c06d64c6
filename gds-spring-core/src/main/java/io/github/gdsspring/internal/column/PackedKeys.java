package io.github.gdsspring.internal.column;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.springframework.util.ObjectUtils;

/** Gathers property values into a compact list. Each page is packed as its values allow, and reserves what it takes. */
public final class PackedKeys {

    private static final int PAGE_ROWS = 4096;

    /** Every text of a page pays for the length of the longest. */
    private static final int LONGEST_PACKED_TEXT = 1024;

    private static final long BYTES_PER_OBJECT = 64;

    private final ClientMemory memory;
    private final List<IntFunction<Object>> pages = new ArrayList<>();
    private final List<Object> pending = new ArrayList<>();

    public PackedKeys(ClientMemory memory) {
        this.memory = memory;
    }

    public void add(Object key) {
        pending.add(key);
        if (pending.size() == PAGE_ROWS) {
            pages.add(pack(pending));
            pending.clear();
        }
    }

    public List<Object> toList() {
        List<IntFunction<Object>> all = new ArrayList<>(pages);
        all.add(List.copyOf(pending)::get);
        return new LazyList<>(
                pages.size() * PAGE_ROWS + pending.size(),
                row -> all.get(row / PAGE_ROWS).apply(row % PAGE_ROWS));
    }

    private IntFunction<Object> pack(List<Object> keys) {
        if (keys.stream().allMatch(key -> key instanceof Long || key instanceof Double)) {
            return numbers(keys);
        }
        if (keys.stream().allMatch(key -> key instanceof String text && text.length() <= LONGEST_PACKED_TEXT)) {
            PackedTexts texts =
                    new PackedTexts(keys.stream().map(String.class::cast).toList());
            memory.reserve(texts.bytes());
            return texts::get;
        }
        memory.reserve(keys.stream()
                .mapToLong(key -> BYTES_PER_OBJECT
                        + 2L * ObjectUtils.nullSafeToString(key).length())
                .sum());
        return List.copyOf(keys)::get;
    }

    private IntFunction<Object> numbers(List<Object> keys) {
        memory.reserve(8L * keys.size());
        long[] bits = new long[keys.size()];
        BitSet isFloat = new BitSet();
        for (int row = 0; row < bits.length; row++) {
            Object key = keys.get(row);
            isFloat.set(row, key instanceof Double);
            bits[row] = key instanceof Double number ? Double.doubleToRawLongBits(number) : (Long) key;
        }
        return row -> {
            if (isFloat.get(row)) {
                return Double.longBitsToDouble(bits[row]);
            }
            return bits[row];
        };
    }
}
