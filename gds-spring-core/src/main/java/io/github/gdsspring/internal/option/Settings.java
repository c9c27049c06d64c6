package io.github.gdsspring.internal.option;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.option.Option.Meaning;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.springframework.util.StringUtils;

/** The options that a user has set on one value, each checked by its rules from the spec. */
public record Settings(List<Option> rules, Map<String, Object> values, boolean reproducible) {

    private static final String GIVE_TO_WRITE = "give the name to write, append or replace";

    private static final String GIVE_TO_MUTATE = "give the name to mutate";

    private static final Map<String, String> REFUSED = Map.of(
            "sudo", "it turns off the server's memory check; raise analytics.gds.max-estimated-bytes instead",
            "jobid", "each call gets its own",
            "writeproperty", GIVE_TO_WRITE,
            "writerelationshiptype", GIVE_TO_WRITE,
            "mutateproperty", GIVE_TO_MUTATE,
            "mutaterelationshiptype", GIVE_TO_MUTATE);

    public Settings(List<Option> rules) {
        this(rules, Map.of(), false);
    }

    public Settings with(String key, Object value) {
        if (!StringUtils.hasText(key)) {
            throw new InvalidOptionException("The name of an option must not be empty");
        }
        String reason = REFUSED.get(key.toLowerCase(Locale.ROOT));
        Option option = reason == null ? rule(key) : Option.refused(key, reason);
        // GDS reads keys in any case, so a key replaces any other spelling of itself.
        Map<String, Object> changed = new TreeMap<>(values);
        changed.keySet().removeIf(key::equalsIgnoreCase);
        changed.put(option.name(), option.accept(value));
        return new Settings(rules, changed, reproducible);
    }

    public Settings withAll(Map<String, ?> options) {
        Settings changed = this;
        for (Map.Entry<String, ?> option : options.entrySet()) {
            changed = changed.with(option.getKey(), option.getValue());
        }
        return changed;
    }

    /** For the procedures that ignore unknown keys. One that is far from all known keys may be a newer server's. */
    public Settings requireNoMisspeltKey() {
        List<String> known = rules.stream().map(Option::name).toList();
        for (String key : values.keySet()) {
            String meant = known.contains(key) ? null : Spelling.nearest(key, known, 2);
            if (meant != null) {
                throw new InvalidOptionException(
                        "GDS would silently ignore the option '%s'. Did you mean '%s'?".formatted(key, meant));
            }
        }
        return this;
    }

    public Settings madeReproducible() {
        return new Settings(rules, values, true);
    }

    /** Returns the option of this name in any letter case, or one without rules if the spec has none. */
    public Option rule(String key) {
        return rules.stream()
                .filter(option -> option.name().equalsIgnoreCase(key))
                .findFirst()
                .orElseGet(() -> Option.unknown(key));
    }

    /** Returns what was set, and what being reproducible adds, for the options that pass a test. */
    public Map<String, Object> options(Predicate<Option> wanted) {
        Map<String, Object> options = new TreeMap<>(values);
        if (reproducible) {
            Reproducibility.apply(options, keys(Meaning.SEED));
        }
        options.keySet().removeIf(key -> !wanted.test(rule(key)));
        return Collections.unmodifiableMap(options);
    }

    public Map<String, Object> options() {
        return options(option -> true);
    }

    /** Returns the options to send in one mode. The procedure is for the error about an option that the mode lacks. */
    public Map<String, Object> options(String mode, String procedure) {
        for (String key : values.keySet()) {
            Option option = rule(key);
            if (!option.isIn(mode) && !option.droppedElsewhere()) {
                throw new InvalidOptionException("%s has no option '%s': remove it, or use one of the modes %s"
                        .formatted(procedure, key, option.calls()));
            }
        }
        return options(option -> option.isIn(mode));
    }

    /** Returns the names of the options with this meaning, whether or not they are set. */
    public List<String> keys(Meaning meaning) {
        return rules.stream()
                .filter(option -> option.meaning() == meaning)
                .map(Option::name)
                .toList();
    }

    /** Returns the names, such as those of properties, that the options with this meaning hold. */
    public Set<String> names(Meaning meaning) {
        Set<String> names = new LinkedHashSet<>();
        keys(meaning).forEach(key -> names.addAll(OptionValues.names(values.get(key))));
        return Collections.unmodifiableSet(names);
    }
}
