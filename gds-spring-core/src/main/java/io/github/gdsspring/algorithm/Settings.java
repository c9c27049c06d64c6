package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.Option.Meaning;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.util.StringUtils;

/** The state of an algorithm value: which algorithm it is, and what the user set. */
record Settings(Definition definition, Map<String, Object> values, boolean reproducible) {

    private static final long SEED = 42;

    private static final String GIVE_TO_WRITE = "give the name to write, append or replace";

    private static final String GIVE_TO_MUTATE = "give the name to mutate";

    private static final Map<String, String> REFUSED = Map.of(
            "sudo", "it turns off the server's memory check; raise analytics.gds.max-estimated-bytes instead",
            "jobid", "each call gets its own",
            "writeproperty", GIVE_TO_WRITE,
            "writerelationshiptype", GIVE_TO_WRITE,
            "mutateproperty", GIVE_TO_MUTATE,
            "mutaterelationshiptype", GIVE_TO_MUTATE);

    Settings(Definition definition) {
        this(definition, Map.of(), false);
    }

    Settings with(String key, Object value) {
        if (!StringUtils.hasText(key)) {
            throw new InvalidOptionException("The name of an option must not be empty");
        }
        String reason = REFUSED.get(key.toLowerCase(Locale.ROOT));
        if (reason != null) {
            throw new InvalidOptionException("Option '" + key + "' cannot be set: " + reason);
        }
        Option option = definition.option(key);
        // GDS reads keys in any case, so two spellings of one key would be sent as rivals.
        Map<String, Object> changed = new TreeMap<>(values);
        changed.keySet().removeIf(key::equalsIgnoreCase);
        changed.put(option.name(), option.accept(value));
        return new Settings(definition, changed, reproducible);
    }

    Settings madeReproducible() {
        return new Settings(definition, values, true);
    }

    Map<String, Object> options() {
        Map<String, Object> options = new TreeMap<>(values);
        if (reproducible) {
            options.put("concurrency", 1L);
            definition.keys(Meaning.SEED).forEach(key -> options.putIfAbsent(key, SEED));
        }
        return Collections.unmodifiableMap(options);
    }

    Map<String, Object> options(Mode mode) {
        Map<String, Object> options = new TreeMap<>(options());
        for (String key : values.keySet()) {
            Option option = definition.option(key);
            if (option.modes().contains(mode)) {
                continue;
            }
            if (!option.onlyAffectsStoring()) {
                throw new InvalidOptionException("%s has no option '%s': remove it, or use one of the modes %s"
                        .formatted(definition.spec().procedure(mode), key, option.modes()));
            }
            options.remove(key);
        }
        return Collections.unmodifiableMap(options);
    }

    Set<String> names(Meaning meaning) {
        Set<String> names = new LinkedHashSet<>();
        definition.keys(meaning).forEach(key -> addNames(values.getOrDefault(key, Set.of()), names));
        return Collections.unmodifiableSet(names);
    }

    private static void addNames(Object value, Set<String> names) {
        if (value instanceof String name) {
            names.add(name);
        } else if (value instanceof Collection<?> list) {
            list.forEach(element -> addNames(element, names));
        } else if (value instanceof Map<?, ?> byName) {
            addNames(byName.keySet(), names);
        }
    }
}
