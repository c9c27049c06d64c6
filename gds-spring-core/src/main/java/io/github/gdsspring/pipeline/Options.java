package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Makes and combines the immutable maps that hold options. */
final class Options {

    static final String LABELS = "nodeLabels";
    static final String TYPES = "relationshipTypes";

    private static final long SEED = 42;

    private Options() {}

    /** Converts a value as an algorithm would, which also refuses {@code sudo} and the like. */
    static Map<String, Object> of(String key, Object value) {
        return Algorithms.named("gds.pipeline", Map.of(key, value)).options();
    }

    /** For options that have no step of their own. */
    static Map<String, Object> free(String key, Object value) {
        if (Stream.of("modelName", "pipeline", "graphName").anyMatch(key::equalsIgnoreCase)) {
            throw new InvalidOptionException(
                    "Option '" + key + "' cannot be set: the library names what it keeps on the server");
        }
        return of(key, value);
    }

    static Map<String, Object> merge(Map<String, Object> options, Map<String, Object> changes) {
        // GDS reads keys in any case, so two spellings of one key would be sent as rivals.
        Map<String, Object> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        merged.putAll(options);
        merged.putAll(changes);
        return Collections.unmodifiableMap(new LinkedHashMap<>(merged));
    }

    static Map<String, Object> without(Map<String, Object> options, String... keys) {
        Map<String, Object> rest = new TreeMap<>(options);
        Stream.of(keys).forEach(rest::remove);
        return Collections.unmodifiableMap(rest);
    }

    static Map<String, Object> reproducible(Map<String, Object> options, boolean takesSeed) {
        return merge(merge(takesSeed ? of("randomSeed", SEED) : Map.of(), options), of("concurrency", 1));
    }

    static String name(String what, String name) {
        if (!StringUtils.hasText(name)) {
            throw new InvalidOptionException("Option '" + what + "' must not be or hold blank text");
        }
        return name;
    }

    static List<String> names(String what, String... names) {
        requireAny(what, Arrays.asList(names));
        return Stream.of(names).map(name -> name(what, name)).distinct().toList();
    }

    /** Reads an option that holds a name or a list of them. */
    static List<String> namesIn(Map<String, Object> options, String key) {
        Object value = options.getOrDefault(key, List.of());
        return value instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of(value.toString());
    }

    static void requireAny(String what, List<?> values) {
        if (values.isEmpty()) {
            throw new InvalidOptionException("Option '" + what + "' must not be empty: give at least one value");
        }
    }

    static <T> List<T> plus(List<T> list, T element) {
        return Stream.concat(list.stream(), Stream.of(element)).toList();
    }
}
