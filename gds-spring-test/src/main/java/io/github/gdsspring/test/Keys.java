package io.github.gdsspring.test;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Reads, groups and prints the keys that assertions name nodes by. */
final class Keys {

    private static final int MOST_SHOWN = 20;

    private Keys() {}

    /** Returns each key's value, and fails on a row that has no key or no value, and on a key with two rows. */
    static <T> Map<Object, Object> index(
            Collection<T> rows,
            Function<? super T, ? extends @Nullable Object> keyOf,
            Function<? super T, ? extends @Nullable Object> valueOf,
            String valueName) {
        Map<Object, Object> values = new LinkedHashMap<>();
        for (T row : rows) {
            Object key = keyOf.apply(row);
            Object value = valueOf.apply(row);
            if (key == null || value == null) {
                throw new AssertionError("Expected a %s in the row %s".formatted(key == null ? "key" : valueName, row));
            }
            if (values.put(widen(key), widen(value)) != null) {
                throw new AssertionError("Expected one row for each key, but %s has several".formatted(key));
            }
        }
        return values;
    }

    static Function<Map<String, Object>, @Nullable Object> column(String name) {
        return row -> {
            Assert.isTrue(
                    row.containsKey(name), () -> "The rows have no column '%s', only %s".formatted(name, row.keySet()));
            return row.get(name);
        };
    }

    /** Returns the groups that a test expects, having checked that they can be met. */
    static List<Set<Object>> groups(Collection<?>[] groups) {
        Set<Object> seen = new HashSet<>();
        List<Set<Object>> checked = new ArrayList<>();
        for (Collection<?> group : groups) {
            Assert.notEmpty(group, "An expected group must not be empty");
            Set<Object> keys = group.stream().map(Keys::widen).collect(Collectors.toSet());
            keys.forEach(key -> Assert.isTrue(seen.add(key), () -> key + " is expected in two groups"));
            checked.add(keys);
        }
        return checked;
    }

    static Object widen(Object key) {
        if (key instanceof Integer || key instanceof Short || key instanceof Byte) {
            return ((Number) key).longValue();
        }
        return key;
    }

    /** Prints keys in a stable order. */
    static String show(Collection<?> keys) {
        return "[" + join(keys.stream().map(String::valueOf).sorted().toList(), ", ") + "]";
    }

    static String join(List<String> parts, String separator) {
        String shown = String.join(separator, parts.subList(0, Math.min(parts.size(), MOST_SHOWN)));
        return parts.size() > MOST_SHOWN ? shown + separator + "and " + (parts.size() - MOST_SHOWN) + " more" : shown;
    }
}
