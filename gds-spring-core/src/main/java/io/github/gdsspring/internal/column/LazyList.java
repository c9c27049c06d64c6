package io.github.gdsspring.internal.column;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/** An immutable list that makes each element when it is asked for, from columns that no longer change. */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {

    private final int size;
    private final IntFunction<T> element;

    public LazyList(int size, IntFunction<T> element) {
        this.size = size;
        this.element = element;
    }

    /** As {@link List#copyOf}, but a lazy list stays lazy. */
    public static <T> List<T> copyOf(List<T> list) {
        return list instanceof LazyList ? list : List.copyOf(list);
    }

    /** Joins immutable lists without copying them. */
    public static <T> List<T> concat(List<List<T>> lists) {
        List<List<T>> parts = lists.stream().filter(part -> !part.isEmpty()).toList();
        int[] starts = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            starts[part + 1] = starts[part] + parts.get(part).size();
        }
        return new LazyList<>(starts[parts.size()], index -> {
            int found = Arrays.binarySearch(starts, index);
            int part = found >= 0 ? found : -found - 2;
            return parts.get(part).get(index - starts[part]);
        });
    }

    @Override
    public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
