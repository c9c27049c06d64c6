package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads the shorthands of {@code gds.graph.project}, so that hand-written maps get the same checks as the builder. */
final class NativeSyntax {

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
        if (Boolean.TRUE.equals(settings.get("indexInverse"))) {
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
            return defaultValue == null ? property : property.defaultValue(defaultValue);
        });
    }

    /** Expands a name, a list or a map from names to settings, where a bare string sets {@code storedNameKey}. */
    private static <T> List<T> entries(Object given, String storedNameKey, BiFunction<String, Map<?, ?>, T> reader) {
        List<T> result = new ArrayList<>();
        if (given instanceof String name) {
            result.add(reader.apply(name, Map.of()));
        } else if (given instanceof Collection<?> elements) {
            elements.forEach(element -> result.addAll(entries(element, storedNameKey, reader)));
        } else if (given instanceof Map<?, ?> map) {
            // Sorted, since the order of Map.of changes from one JVM to the next and reruns must load alike.
            Map<String, Object> sorted = new TreeMap<>();
            map.forEach((name, value) -> sorted.put(String.valueOf(name), value));
            sorted.forEach((name, value) -> result.add(reader.apply(
                    name, value instanceof Map<?, ?> settings ? settings : Map.of(storedNameKey, value))));
        } else {
            throw new InvalidOptionException(
                    "Expected a %s, a list or a map in the projection, but got %s.".formatted(storedNameKey, given));
        }
        return result;
    }

    private static Map<String, Object> settings(String owner, Map<?, ?> given, String... known) {
        Map<String, Object> settings = new HashMap<>();
        given.forEach((key, value) -> settings.put(
                Stream.of(known)
                        .filter(String.valueOf(key)::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() ->
                                new InvalidOptionException("The projection of '%s' has the unknown key '%s'.%s"
                                        .formatted(owner, key, Spelling.hint(String.valueOf(key), List.of(known))))),
                value));
        settings.values().removeIf(Objects::isNull);
        return settings;
    }

    private static String text(Map<String, Object> settings, String key, String fallback) {
        return settings.getOrDefault(key, fallback).toString();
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
