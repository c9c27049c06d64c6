package io.github.gdsspring.internal.cypher;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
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
        parameters.forEach((name, value) -> converted.put(name, convert(value)));
        return Collections.unmodifiableMap(converted);
    }

    public static @Nullable Object convert(@Nullable Object value) {
        if (value instanceof Number number) {
            return number(number);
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
            map.forEach((key, element) -> converted.put(String.valueOf(key), convert(element)));
            return converted;
        }
        if (value instanceof Collection<?> elements) {
            return elements.stream().map(element -> convert(element)).toList();
        }
        if (ObjectUtils.isArray(value) && !(value instanceof byte[])) {
            return convert(Arrays.asList(ObjectUtils.toObjectArray(value)));
        }
        return value;
    }

    private static Object number(Number number) {
        if (number instanceof BigInteger integer) {
            return integer.longValueExact();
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
