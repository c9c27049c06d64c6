package io.github.gdsspring.internal.option;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The rules of one option: the values that it takes, and the calls that have it.
 *
 * @param check throws for a value that the option does not take, and returns any other as it is to be sent
 * @param calls the modes, or parts of a pipeline, that have it; empty if all do
 * @param droppedElsewhere whether other calls leave it out, instead of being refused
 */
public record Option(
        String name, Meaning meaning, UnaryOperator<Object> check, List<String> calls, boolean droppedElsewhere) {

    /** What the library itself reads from an option. */
    public enum Meaning {
        SEED,
        NODE_PROPERTY,
        RELATIONSHIP_PROPERTY,
        OTHER
    }

    private Option(String name, Meaning meaning, UnaryOperator<Object> check) {
        this(name, meaning, check, List.of(), false);
    }

    /** Takes anything that is not empty. The fields are the rules for the entries of a map. */
    public static Option of(String name, Option... fields) {
        return new Option(name, Meaning.OTHER, value -> checkFields(notEmpty(name, value), fields));
    }

    /** Takes a list of names, and keeps each once. */
    public static Option names(String name) {
        return new Option(
                name,
                Meaning.OTHER,
                value -> notEmpty(name, value) instanceof List<?> list
                        ? list.stream().distinct().toList()
                        : value);
    }

    /** Checks names that are kept outside any {@link Settings}, and returns each once. */
    public static List<String> acceptNames(String name, String[] given) {
        return OptionValues.names(names(name).accept(given));
    }

    public static Option integer(String name, Range range) {
        return new Option(name, Meaning.OTHER, value -> {
            if (value instanceof Long whole && range.contains(whole.doubleValue())) {
                return value;
            }
            throw mustBe(name, range.describe("a whole number"), value);
        });
    }

    public static Option decimal(String name, Range range) {
        return new Option(name, Meaning.OTHER, value -> {
            if (value instanceof Number number && range.contains(number.doubleValue())) {
                return number.doubleValue();
            }
            throw mustBe(name, range.describe("a number"), value);
        });
    }

    public static Option seed(String name) {
        return new Option(name, Meaning.SEED, integer(name, Range.ANY).check);
    }

    public static Option nodeProperty(String name) {
        return new Option(name, Meaning.NODE_PROPERTY, of(name).check);
    }

    public static Option relationshipProperty(String name) {
        return new Option(name, Meaning.RELATIONSHIP_PROPERTY, of(name).check);
    }

    public static Option refused(String name, String reason) {
        return new Option(name, Meaning.OTHER, value -> {
            throw new InvalidOptionException("Option '" + name + "' cannot be set: " + reason);
        });
    }

    static Option unknown(String name) {
        return new Option(name, Meaning.OTHER, UnaryOperator.identity());
    }

    /** Takes a list of such values, instead of one. */
    public Option list() {
        return new Option(name, meaning, value -> {
            if (notEmpty(name, value) instanceof List<?> list) {
                return list.stream().map(check).toList();
            }
            throw mustBe(name, "a list", value);
        });
    }

    /** Takes a {@link TuningRange} of such values too. */
    public Option tunable() {
        return new Option(name, meaning, value -> TuningRange.check(name, value, check));
    }

    /** Makes it a mistake to run another mode while this option is set. */
    public Option onlyIn(String... modes) {
        return new Option(name, meaning, check, List.of(modes), false);
    }

    /** Leaves this option out of other calls, whose result it would not change. */
    public Option sentOnlyIn(String... modesOrParts) {
        return new Option(name, meaning, check, List.of(modesOrParts), true);
    }

    public boolean isIn(String call) {
        return calls.isEmpty() || calls.contains(call);
    }

    /** Checks a value, and returns it as the driver takes it. */
    public Object accept(Object given) {
        return check.apply(OptionValues.convert(name, given));
    }

    private static InvalidOptionException mustBe(String name, String expected, Object value) {
        Object given = value instanceof String text ? "the text '" + text + "'" : value;
        return new InvalidOptionException("Option '%s' must be %s, but was %s".formatted(name, expected, given));
    }

    // GDS reads an empty filter as no filter, so a list that happened to be empty would select everything.
    private static Object notEmpty(String name, Object value) {
        if (value.equals(List.of()) || value.equals(Map.of())) {
            throw new InvalidOptionException(
                    "Option '" + name + "' must not be empty: give at least one value, or do not set it");
        }
        if (value instanceof String text && text.isBlank()) {
            throw new InvalidOptionException("Option '" + name + "' must not be or hold blank text");
        }
        if (value instanceof Collection<?> list) {
            list.forEach(element -> notEmpty(name, element));
        }
        return value;
    }

    private static Object checkFields(Object value, Option... fields) {
        if (!(value instanceof Map<?, ?> given)) {
            return value;
        }
        Map<Object, Object> accepted = new TreeMap<>(given);
        for (Option field : fields) {
            accepted.computeIfPresent(field.name, (key, entry) -> field.accept(entry));
        }
        return Collections.unmodifiableMap(accepted);
    }
}
