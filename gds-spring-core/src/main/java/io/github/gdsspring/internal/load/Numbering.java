package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.graph.NodeKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers things from 0 in the order that they are first seen. It is filled by one thread, and then only read. */
final class Numbering implements NodeKeys {

    private final List<Object> keys = new ArrayList<>();
    private final Map<Object, Integer> numbers = new HashMap<>();

    int add(Object key) {
        return numbers.computeIfAbsent(key, fresh -> {
            keys.add(fresh);
            return keys.size() - 1;
        });
    }

    List<Object> keys() {
        return keys;
    }

    @Override
    public Object keyOf(long id) {
        return keys.get(Math.toIntExact(id));
    }

    @Override
    public @Nullable Long idOf(Object key) {
        Integer number = numbers.get(key);
        return number == null ? null : Long.valueOf(number);
    }
}
