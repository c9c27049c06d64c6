package io.github.gdsspring.internal.batch;

import io.github.gdsspring.internal.column.LazyList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparators;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * The transactions of a run, numbered from 0, with the largest component first. Those of a split component form a chain
 * and run in turn; any other is a chain by itself. Chains share no component.
 */
final class Plan {

    /** The items' rows, one transaction after another. */
    private int[] rows = {};

    /** Where each transaction begins among the rows, and where the last ends. */
    private final IntArrayList starts = IntArrayList.of(0);

    private final BitSet continuing = new BitSet();

    private int components;
    private int largestComponent;
    private int splitComponents;

    private Plan() {}

    /** Returns the most bytes that a plan takes. Any two transactions in a row have more items than one could take. */
    static long estimate(int items, int batchSize) {
        return 4L * items + 8 * Math.min(items, 2L * items / batchSize + 1);
    }

    static Plan empty() {
        return new Plan();
    }

    /**
     * Plans the transactions.
     *
     * @param count how many components there are, with items or without
     * @param componentOf the component of each item's row
     */
    static Plan of(int items, int count, IntUnaryOperator componentOf, int batchSize) {
        int[] sizes = new int[count];
        for (int row = 0; row < items; row++) {
            sizes[componentOf.applyAsInt(row)]++;
        }
        Plan plan = new Plan();
        int[] places = plan.divide(largestFirst(items, sizes, componentOf), sizes, batchSize);
        plan.rows = new int[items];
        for (int row = 0; row < items; row++) {
            plan.rows[places[componentOf.applyAsInt(row)]++] = row;
        }
        return plan;
    }

    int items() {
        return rows.length;
    }

    /** Returns how many components have items. */
    int components() {
        return components;
    }

    int largestComponent() {
        return largestComponent;
    }

    int splitComponents() {
        return splitComponents;
    }

    int transactions() {
        return starts.size() - 1;
    }

    int chains() {
        return transactions() - continuing.cardinality();
    }

    /** Tells whether the transaction has to wait for the one before it. */
    boolean continuesChain(int transaction) {
        return continuing.get(transaction);
    }

    int size(int transaction) {
        return starts.getInt(transaction + 1) - starts.getInt(transaction);
    }

    /** Returns a column's values for the items of the transactions from the first up to, and without, the second. */
    <T> List<T> select(int from, int to, IntFunction<T> column) {
        int start = starts.getInt(from);
        return new LazyList<>(starts.getInt(to) - start, index -> column.apply(rows[start + index]));
    }

    /** Sorts the components that have items by counting, since sizes are few. Equal ones go by their first items. */
    private static int[] largestFirst(int items, int[] sizes, IntUnaryOperator componentOf) {
        Int2IntOpenHashMap places = new Int2IntOpenHashMap();
        for (int size : sizes) {
            places.addTo(size, 1);
        }
        places.remove(0);
        int total = 0;
        for (int size : descendingKeys(places)) {
            total += places.put(size, total);
        }
        int[] sorted = new int[total];
        BitSet seen = new BitSet(sizes.length);
        for (int row = 0; row < items; row++) {
            int component = componentOf.applyAsInt(row);
            if (!seen.get(component)) {
                seen.set(component);
                sorted[places.addTo(sizes[component], 1)] = component;
            }
        }
        return sorted;
    }

    private static int[] descendingKeys(Int2IntMap map) {
        int[] keys = map.keySet().toIntArray();
        IntArrays.quickSort(keys, IntComparators.OPPOSITE_COMPARATOR);
        return keys;
    }

    /** Makes the transactions, and returns where each component begins among the rows. That overwrites the sizes. */
    private int[] divide(int[] sorted, int[] sizes, int batchSize) {
        components = sorted.length;
        largestComponent = components == 0 ? 0 : sizes[sorted[0]];
        int end = 0;
        int smallest = components - 1;
        for (int largest = 0; largest <= smallest; largest++) {
            int start = end;
            end = place(sorted[largest], end, sizes);
            // Filling up with the smallest spreads the costly components over transactions.
            while (smallest > largest && end - start + sizes[sorted[smallest]] <= batchSize) {
                end = place(sorted[smallest--], end, sizes);
            }
            addChain(start, end, batchSize);
        }
        return sizes;
    }

    private static int place(int component, int start, int[] sizes) {
        int end = start + sizes[component];
        sizes[component] = start;
        return end;
    }

    private void addChain(int start, int end, int batchSize) {
        if (end - start > batchSize) {
            splitComponents++;
        }
        for (int next = start; end - next > batchSize; next += batchSize) {
            starts.add(next + batchSize);
            continuing.set(transactions());
        }
        starts.add(end);
    }
}
