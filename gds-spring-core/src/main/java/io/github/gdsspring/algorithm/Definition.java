package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.Range;
import io.github.gdsspring.internal.option.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An algorithm's entry in the spec: its public facts, and its settings while no option is set. */
record Definition(AlgorithmSpec spec, Settings unset) {

    private static final List<Option> COMMON = List.of(
            Option.of("nodeLabels"),
            Option.of("relationshipTypes"),
            Option.integer("concurrency", Range.ANY.atLeast(1)),
            Option.of("logProgress"));

    static Definition of(String procedure, List<Column> columns, Set<Trait> traits, List<Option> own) {
        Settings unset =
                new Settings(Stream.concat(COMMON.stream(), own.stream()).toList());
        return new Definition(
                new Spec(procedure, columns, traits, unset.keys(Option.Meaning.RELATIONSHIP_PROPERTY)), unset);
    }

    static Optional<Definition> known(String procedure) {
        return Definitions.ALL.stream()
                .filter(known -> known.spec.procedure().equals(procedure))
                .findFirst();
    }

    record Spec(String procedure, List<Column> columns, Set<Trait> traits, List<String> weightOptions)
            implements AlgorithmSpec {}
}
