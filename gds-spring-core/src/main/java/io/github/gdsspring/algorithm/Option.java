package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One option of an algorithm: the values that it takes, and the modes that have it. */
record Option(String name, Meaning meaning, Range range, Set<Mode> modes, List<Option> fields) {

    enum Meaning {
        INTEGER,
        DECIMAL,
        SEED,
        NODE_PROPERTY,
        RELATIONSHIP_PROPERTY,
        OTHER,
        UNKNOWN
    }

    private Option(String name, Meaning meaning, Range range, Option... fields) {
        this(name, meaning, range, EnumSet.allOf(Mode.class), List.of(fields));
    }

    static Option of(String name, Option... fields) {
        return new Option(name, Meaning.OTHER, Range.ANY, fields);
    }

    static Option integer(String name, Range range) {
        return new Option(name, Meaning.INTEGER, range);
    }

    static Option decimal(String name, Range range) {
        return new Option(name, Meaning.DECIMAL, range);
    }

    static Option seed(String name) {
        return new Option(name, Meaning.SEED, Range.ANY);
    }

    static Option nodeProperty(String name) {
        return new Option(name, Meaning.NODE_PROPERTY, Range.ANY);
    }

    static Option relationshipProperty(String name) {
        return new Option(name, Meaning.RELATIONSHIP_PROPERTY, Range.ANY);
    }

    static Option unknown(String name) {
        return new Option(name, Meaning.UNKNOWN, Range.ANY);
    }

    Option onlyIn(Mode first, Mode... others) {
        return new Option(name, meaning, range, EnumSet.of(first, others), fields);
    }

    boolean onlyAffectsStoring() {
        return modes.equals(Set.of(Mode.WRITE)) || modes.equals(Set.of(Mode.MUTATE));
    }

    /** Checks a value, and returns it as the driver takes it. */
    Object accept(Object given) {
        Object value = OptionValues.convert(name, given);
        return switch (meaning) {
            case INTEGER, SEED -> {
                require(value instanceof Long whole && range.contains(whole.doubleValue()), "a whole number", value);
                yield value;
            }
            case DECIMAL -> {
                require(value instanceof Number number && range.contains(number.doubleValue()), "a number", value);
                yield ((Number) value).doubleValue();
            }
            case NODE_PROPERTY, RELATIONSHIP_PROPERTY, OTHER -> {
                requireNotEmpty(value);
                yield value instanceof Map<?, ?> map ? acceptFields(map) : value;
            }
            case UNKNOWN -> value;
        };
    }

    private void require(boolean fits, String kind, Object value) {
        if (!fits) {
            throw new InvalidOptionException(
                    "Option '%s' must be %s, but was %s".formatted(name, range.describe(kind), value));
        }
    }

    // GDS reads an empty filter as no filter, so a list that happened to be empty would select everything.
    private void requireNotEmpty(Object value) {
        if (value.equals(List.of()) || value.equals(Map.of())) {
            throw new InvalidOptionException(
                    "Option '" + name + "' must not be empty: give at least one value, or do not set it");
        }
        if (value instanceof String text && text.isBlank()) {
            throw new InvalidOptionException("Option '" + name + "' must not be or hold blank text");
        }
        if (value instanceof Collection<?> list) {
            list.forEach(this::requireNotEmpty);
        }
    }

    private Map<Object, Object> acceptFields(Map<?, ?> given) {
        Map<Object, Object> accepted = new TreeMap<>(given);
        fields.forEach(field -> accepted.computeIfPresent(field.name, (key, value) -> field.accept(value)));
        return Collections.unmodifiableMap(accepted);
    }
}
