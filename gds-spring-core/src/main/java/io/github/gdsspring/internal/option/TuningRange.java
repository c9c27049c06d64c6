package io.github.gdsspring.internal.option;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The numbers that auto-tuning draws from, which GDS takes as {@code {range: [from, below]}} in place of one number. */
public final class TuningRange {

    private TuningRange() {}

    public static Map<String, Object> of(Object from, Object below) {
        return Map.of("range", List.of(from, below));
    }

    /** Returns the start of a parameter's range, or its one value, or the default if it is not set. */
    public static double start(@Nullable Object value, double byDefault) {
        return (ends(value).isEmpty() ? value : ends(value).get(0)) instanceof Number n ? n.doubleValue() : byDefault;
    }

    /** Returns the end of a parameter's range, or its one value, or the default if it is not set. */
    public static double end(@Nullable Object value, double byDefault) {
        return start(ends(value).isEmpty() ? value : ends(value).get(1), byDefault);
    }

    static Object check(String option, Object value, UnaryOperator<Object> checkNumber) {
        List<Object> ends = ends(value).stream().map(checkNumber).toList();
        if (ends.isEmpty()) {
            return checkNumber.apply(value);
        }
        if (start(value, 0) >= end(value, 0)) {
            throw new InvalidOptionException("The range of option '%s' must end above its start, but was %s to %s"
                    .formatted(option, ends.get(0), ends.get(1)));
        }
        return of(ends.get(0), ends.get(1));
    }

    private static List<?> ends(@Nullable Object value) {
        return value instanceof Map<?, ?> map && map.get("range") instanceof List<?> ends && ends.size() == 2
                ? ends
                : List.of();
    }
}
