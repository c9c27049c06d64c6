package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.algorithm.Option.Meaning;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An algorithm's entry in the spec: its public facts, and the rules of its options. */
record Definition(AlgorithmSpec spec, List<Option> options) {

    private static final List<Option> COMMON = List.of(
            Option.of("nodeLabels"),
            Option.of("relationshipTypes"),
            Option.integer("concurrency", Range.ANY.atLeast(1)),
            Option.of("logProgress"));

    static Definition of(String procedure, List<Column> columns, Set<Trait> traits, List<Option> own) {
        List<Option> options = Stream.concat(COMMON.stream(), own.stream()).toList();
        return new Definition(
                new AlgorithmSpec(procedure, columns, traits, keys(options, Meaning.NODE_PROPERTY)), options);
    }

    static Optional<Definition> known(String procedure) {
        return Definitions.ALL.stream()
                .filter(known -> known.spec.procedure().equals(procedure))
                .findFirst();
    }

    /** Returns the option of this name in any letter case, or one without rules if the spec has none. */
    Option option(String key) {
        return options.stream()
                .filter(option -> option.name().equalsIgnoreCase(key))
                .findFirst()
                .orElseGet(() -> Option.unknown(key));
    }

    Set<String> keys(Meaning meaning) {
        return keys(options, meaning);
    }

    private static Set<String> keys(List<Option> options, Meaning meaning) {
        return options.stream()
                .filter(option -> option.meaning() == meaning)
                .map(Option::name)
                .collect(Collectors.toSet());
    }
}
