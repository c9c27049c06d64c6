package io.github.gdsspring.internal.cypher;

import io.github.gdsspring.error.InvalidOptionException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Values;
import org.neo4j.driver.exceptions.ClientException;
import org.springframework.util.ObjectUtils;

/** Turns Java values into those that the driver takes, and gathers them for a statement that is being built. */
public final class Parameters {

    private final Map<String, @Nullable Object> values = new HashMap<>();

    /** Adds a value and returns the text that refers to it. */
    public String add(@Nullable Object value) {
        String name = "gdsValue" + values.size();
        values.put(name, value);
        return "$" + name;
    }

    public Statement statement(String text) {
        return new Statement(text, new HashMap<>(values));
    }

    public static Map<String, @Nullable Object> convert(Map<String, ?> parameters) {
        Map<String, @Nullable Object> converted = new LinkedHashMap<>();
        parameters.forEach((name, value) ->
                converted.put(name, convert(value, other -> requireSendable("The parameter $" + name, other))));
        return Collections.unmodifiableMap(converted);
    }

    public static @Nullable Object convert(@Nullable Object value) {
        return convert(value, other -> requireSendable("The value", other));
    }

    /** Leaves what is of any other type, also inside lists and maps, to a function. */
    public static @Nullable Object convert(@Nullable Object value, UnaryOperator<Object> others) {
        if (value == null) {
            return null;
        }
        if (value instanceof Number number) {
            Object converted = number(number);
            return converted instanceof Long || converted instanceof Double ? converted : others.apply(number);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof UUID) {
            return value.toString();
        }
        if (value instanceof Instant instant) {
            return instant.atZone(ZoneOffset.UTC);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> converted = new LinkedHashMap<>();
            map.forEach((key, element) -> converted.put(String.valueOf(key), convert(element, others)));
            return converted;
        }
        if (value instanceof Collection<?> elements) {
            return elements.stream().map(element -> convert(element, others)).toList();
        }
        if (ObjectUtils.isArray(value) && !(value instanceof byte[])) {
            return convert(Arrays.asList(ObjectUtils.toObjectArray(value)), others);
        }
        return others.apply(value);
    }

    /** Tells whether the driver takes a value as it is. */
    public static boolean isSendable(Object value) {
        // Trying a stream or an iterator would use it up.
        if (value instanceof String || value instanceof Stream<?> || value instanceof Iterator<?>) {
            return true;
        }
        try {
            // A path is an iterable of paths, into which the driver would descend for ever.
            return !(value instanceof Path) && Values.value(value) != null;
        } catch (ClientException refused) {
            return false;
        }
    }

    private static Object requireSendable(String what, Object value) {
        if (!isSendable(value)) {
            throw new InvalidOptionException(
                    "%s is or holds a %s, which Neo4j does not take. Give a long, double, text, boolean, enum, UUID or java.time value, or a list or map of those."
                            .formatted(what, value.getClass().getSimpleName()));
        }
        return value;
    }

    private static Object number(Number number) {
        if (number instanceof BigInteger integer) {
            return integer.bitLength() < Long.SIZE ? Long.valueOf(integer.longValue()) : number;
        }
        if (number instanceof Float || number instanceof BigDecimal) {
            // By way of the text, since widening 0.85f gives 0.8500000238.
            return Double.valueOf(number.toString());
        }
        return number instanceof Integer || number instanceof Short || number instanceof Byte
                ? Long.valueOf(number.longValue())
                : number;
    }
}
