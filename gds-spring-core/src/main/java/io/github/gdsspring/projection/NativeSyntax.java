package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the shorthands of {@code gds.graph.project}, so that hand-written maps get the same checks as the builder. It
 * also takes them as Spring Boot binds them into a map: a list as a map from indexes, any value as text, and an empty
 * one as empty text.
 */
final class NativeSyntax {

    private static final Pattern INDEX = Pattern.compile("0|[1-9]\\d{0,8}");
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,18}");
    private static final Pattern FLOAT = Pattern.compile("[-+]?((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|NaN|Infinity)");

    private NativeSyntax() {}

    static StoreProjection parse(Object nodes, Object relationships) {
        StoreProjection projection = new StoreProjection(
                entries(nodes, "label", NativeSyntax::nodes),
                entries(relationships, "type", NativeSyntax::relationships),
                1);
        if (projection.nodeSelections().isEmpty()) {
            throw new InvalidOptionException("The node projection is empty. Name a label, or use \"*\".");
        }
        return projection;
    }

    private static NodeSelection nodes(String name, Map<?, ?> given) {
        Map<String, Object> settings = settings(name, given, "label", "properties");
        return new NodeSelection(
                name, text(settings, "label", name), properties(settings, Aggregation.NONE), List.of(), false);
    }

    private static RelationshipSelection relationships(String name, Map<?, ?> given) {
        Map<String, Object> settings =
                settings(name, given, "type", "orientation", "aggregation", "indexInverse", "properties");
        Aggregation aggregation = aggregation(settings, Aggregation.NONE);
        Set<RelationshipSelection.Flag> flags = EnumSet.noneOf(RelationshipSelection.Flag.class);
        if (aggregation != Aggregation.NONE) {
            flags.add(RelationshipSelection.Flag.DISTINCT);
        }
        if (isOn(settings, "indexInverse")) {
            flags.add(RelationshipSelection.Flag.INDEX_INVERSE);
        }
        Orientation orientation =
                constant(Orientation.values(), "orientation", text(settings, "orientation", "NATURAL"));
        return new RelationshipSelection(
                name, text(settings, "type", name), orientation, properties(settings, aggregation), List.of(), flags);
    }

    private static List<Property> properties(Map<String, Object> owner, Aggregation inherited) {
        return entries(owner.getOrDefault("properties", List.of()), "property", (name, given) -> {
            Map<String, Object> settings = settings(name, given, "property", "defaultValue", "aggregation");
            Property property = Property.named(text(settings, "property", name))
                    .as(name)
                    .aggregation(aggregation(settings, inherited));
            Object defaultValue = settings.get("defaultValue");
            return defaultValue == null ? property : property.defaultValue(numbers(defaultValue));
        });
    }

    /** Expands a name, a list or a map from names to settings, where a bare string sets {@code storedNameKey}. */
    private static <T> List<T> entries(
            @Nullable Object given, String storedNameKey, BiFunction<String, Map<?, ?>, T> reader) {
        List<T> result = new ArrayList<>();
        if (given instanceof String || given instanceof Number) {
            if (!isEmpty(given)) {
                result.add(reader.apply(given.toString(), Map.of()));
            }
        } else if (given instanceof Collection<?> elements) {
            elements.forEach(element -> result.addAll(element(element, storedNameKey, reader)));
        } else if (given instanceof Map<?, ?> map) {
            // Sorted, since the order of Map.of changes from one JVM to the next and reruns must load alike.
            Map<String, @Nullable Object> named = sorted(map);
            removeIndexed(named).forEach(element -> result.addAll(element(element, storedNameKey, reader)));
            named.forEach((name, value) -> result.add(reader.apply(
                    name,
                    value instanceof Map<?, ?> settings ? settings : Collections.singletonMap(storedNameKey, value))));
        } else {
            throw new InvalidOptionException(
                    "Expected a %s, a list or a map in the projection, but got %s.".formatted(storedNameKey, given));
        }
        return result;
    }

    private static <T> List<T> element(
            @Nullable Object given, String storedNameKey, BiFunction<String, Map<?, ?>, T> reader) {
        if (isEmpty(given)) {
            throw new InvalidOptionException(
                    "A list in the projection has an empty %s. Name it, or remove it.".formatted(storedNameKey));
        }
        return entries(given, storedNameKey, reader);
    }

    private static Map<String, @Nullable Object> sorted(Map<?, ?> map) {
        Map<String, @Nullable Object> sorted = new TreeMap<>();
        map.forEach((name, value) -> sorted.put(String.valueOf(name), value));
        return sorted;
    }

    /** Takes out the elements of a bound list, in their order. Without a 0 the numbers are names, such as years. */
    private static List<@Nullable Object> removeIndexed(Map<String, @Nullable Object> map) {
        List<@Nullable Object> elements = new ArrayList<>();
        if (map.containsKey("0")) {
            map.keySet().stream()
                    .filter(INDEX.asMatchPredicate())
                    .sorted(Comparator.comparingInt(Integer::parseInt))
                    .toList()
                    .forEach(index -> elements.add(map.remove(index)));
        }
        return elements;
    }

    /** Reads a default. What is neither a number nor a list of them stays as it is, for {@link Property} to refuse. */
    private static Object numbers(Object given) {
        if (given instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> rest = sorted(map);
            List<@Nullable Object> elements = removeIndexed(rest);
            boolean isList = rest.isEmpty()
                    && IntStream.range(0, elements.size())
                            .allMatch(index -> map.containsKey("" + index) || map.containsKey(index));
            return isList ? numbers(elements) : given;
        }
        if (given instanceof Collection<?> elements) {
            return elements.stream()
                    .map(element -> numbers(element == null ? "null" : element))
                    .toList();
        }
        String text = given instanceof String string ? string.strip() : "";
        if (INTEGER.matcher(text).matches()) {
            return Long.valueOf(text);
        }
        return FLOAT.matcher(text).matches() ? Double.valueOf(text) : given;
    }

    private static boolean isOn(Map<String, Object> settings, String key) {
        return switch (text(settings, key, "false").strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default ->
                throw new InvalidOptionException(
                        "%s is '%s' in the projection. Give true or false.".formatted(key, settings.get(key)));
        };
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value == null || value.equals("");
    }

    private static Map<String, Object> settings(String owner, Map<?, ?> given, String... known) {
        Map<String, Object> settings = new HashMap<>();
        given.forEach((key, value) -> settings.put(
                Stream.of(known)
                        .filter(String.valueOf(key).replace("-", "")::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() ->
                                new InvalidOptionException("The projection of '%s' has the unknown key '%s'.%s"
                                        .formatted(owner, key, Spelling.hint(String.valueOf(key), List.of(known))))),
                value));
        settings.values().removeIf(NativeSyntax::isEmpty);
        return settings;
    }

    private static String text(Map<String, Object> settings, String key, String fallback) {
        Object value = settings.getOrDefault(key, fallback);
        if (value instanceof Map || value instanceof Collection) {
            throw new InvalidOptionException(
                    "The %s in the projection is %s. Give a single value.".formatted(key, value));
        }
        return value.toString();
    }

    private static Aggregation aggregation(Map<String, Object> settings, Aggregation inherited) {
        String given = text(settings, "aggregation", "DEFAULT");
        return given.equalsIgnoreCase("DEFAULT") ? inherited : constant(Aggregation.values(), "aggregation", given);
    }

    private static <E extends Enum<E>> E constant(E[] constants, String key, String given) {
        return Stream.of(constants)
                .filter(constant -> constant.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> new InvalidOptionException(
                        "There is no %s '%s'. Use one of %s.".formatted(key, given, List.of(constants))));
    }
}
