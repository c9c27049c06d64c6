package io.github.gdsspring.pipeline;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;

/** The numbers that an option takes. */
record Bounds(String words, DoublePredicate test) {

    static final Bounds NOT_NEGATIVE = new Bounds("at least 0", value -> value >= 0);
    static final Bounds POSITIVE = new Bounds("above 0", value -> value > 0);
    static final Bounds SEVERAL = new Bounds("at least 2", value -> value >= 2);
    static final Bounds SHARE = new Bounds("at least 0 and at most 1", value -> value >= 0 && value <= 1);
    static final Bounds POSITIVE_SHARE = new Bounds("above 0 and at most 1", value -> value > 0 && value <= 1);
    static final Bounds PROPER_SHARE = new Bounds("above 0 and below 1", value -> value > 0 && value < 1);

    Map<String, Object> one(String key, Number value) {
        require(key, value);
        return Options.of(key, value);
    }

    Map<String, Object> each(String key, List<? extends Number> values) {
        Options.requireAny(key, values);
        values.forEach(value -> require(key, value));
        return Options.of(key, values);
    }

    Map<String, Object> range(String key, Number from, Number below) {
        require(key, from);
        require(key, below);
        if (from.doubleValue() >= below.doubleValue()) {
            throw new InvalidOptionException(
                    "The range of option '%s' must end above its start, but was %s to %s".formatted(key, from, below));
        }
        return Options.of(key, Map.of("range", List.of(from, below)));
    }

    private void require(String key, Number value) {
        if (!test.test(value.doubleValue())) {
            throw new InvalidOptionException("Option '%s' must be %s, but was %s".formatted(key, words, value));
        }
    }
}
