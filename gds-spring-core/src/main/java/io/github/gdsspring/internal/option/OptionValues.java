package io.github.gdsspring.internal.option;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Parameters;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Turns what a user gives into immutable values that the driver takes. References to nodes stay as they are. */
public final class OptionValues {

    private OptionValues() {}

    static Object convert(String option, @Nullable Object value) {
        if (value == null) {
            throw new InvalidOptionException("Option '" + option + "' must not be or hold null");
        }
        if (value instanceof String || value instanceof Boolean || isNode(value)) {
            return value;
        }
        if (value instanceof Number number) {
            return number(option, number);
        }
        if (value instanceof Enum<?> constant) {
            return constant instanceof Spelled spelled ? spelled.gdsName() : constant.name();
        }
        if (value instanceof Collection<?> list) {
            return list.stream().map(element -> convert(option, element)).toList();
        }
        if (value.getClass().isArray()) {
            return convert(option, Arrays.asList(ObjectUtils.toObjectArray(value)));
        }
        if (value instanceof Map<?, ?> map) {
            return map(option, map);
        }
        throw unsupported(option, value);
    }

    /** Tells whether a converted value is a reference to a node, or a list that holds one. */
    public static boolean namesNodes(Object value) {
        return isNode(value)
                || (value instanceof Collection<?> list && list.stream().anyMatch(OptionValues::namesNodes));
    }

    /** Returns the names in a converted value: itself, the elements of a list, or the keys of a map. */
    public static List<String> names(@Nullable Object value) {
        if (value instanceof Collection<?> list) {
            return list.stream().flatMap(element -> names(element).stream()).toList();
        }
        if (value instanceof Map<?, ?> byName) {
            return names(byName.keySet());
        }
        return value instanceof String name ? List.of(name) : List.of();
    }

    private static boolean isNode(Object value) {
        return value.getClass().isAnnotationPresent(NodeReference.class);
    }

    private static Object number(String option, Number number) {
        Object converted = number instanceof BigInteger ? number : Parameters.convert(number, other -> other);
        if (!(converted instanceof Long || converted instanceof Double)) {
            throw unsupported(option, number);
        }
        if (converted instanceof Double decimal && !Double.isFinite(decimal)) {
            throw new InvalidOptionException("Option '" + option + "' takes finite numbers, but was " + number);
        }
        return converted;
    }

    private static Object map(String option, Map<?, ?> map) {
        if (!map.isEmpty() && map.keySet().stream().allMatch(OptionValues::isNode)) {
            // GDS takes a value for each node as a list of pairs. Sorted, so that equal maps give equal lists.
            return map.entrySet().stream()
                    .map(entry -> List.of(entry.getKey(), convert(option, entry.getValue())))
                    .sorted(Comparator.comparing(Object::toString))
                    .toList();
        }
        Map<String, Object> converted = new TreeMap<>();
        map.forEach((key, value) -> {
            if (!(key instanceof String name)) {
                throw new InvalidOptionException("Option '" + option + "' takes maps with text keys, but got " + key);
            }
            converted.put(name, convert(option, value));
        });
        return Collections.unmodifiableMap(converted);
    }

    private static InvalidOptionException unsupported(String option, Object value) {
        return new InvalidOptionException("Option '" + option + "' cannot take the type "
                + value.getClass().getSimpleName()
                + ": give a long, double, text, boolean, enum or NodeRef, or a list or map of those");
    }

    /** An enum constant that GDS spells in its own way. */
    public interface Spelled {

        /** Returns the text that GDS takes for this constant. */
        String gdsName();
    }

    /** Marks the kinds of {@code NodeRef}, which this package cannot name without forming a cycle with theirs. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface NodeReference {}
}
