package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.Range;
import io.github.gdsspring.internal.option.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An algorithm's entry in the spec: its public facts, and its settings while no option is set. */
record Definition(AlgorithmSpec spec, Settings unset) {

    private static final List<Option> COMMON = List.of(
            Option.of("nodeLabels"),
            Option.of("relationshipTypes"),
            Option.integer("concurrency", Range.ANY.atLeast(1)),
            Option.of("logProgress"));

    /** Defines an algorithm of which nothing is known but its name and some options. */
    static Definition unknown(String procedure, List<Option> own) {
        return of(procedure, List.of(), Set.of(), own, Map.of(), null);
    }

    static Definition of(
            String procedure,
            List<Column> columns,
            Set<Trait> traits,
            List<Option> own,
            Map<String, AlgorithmSpec.Input> inputs,
            @Nullable String standIn) {
        Settings unset =
                new Settings(Stream.concat(COMMON.stream(), own.stream()).toList());
        List<String> weights = unset.keys(Option.Meaning.RELATIONSHIP_PROPERTY);
        List<String> options = unset.rules().stream().map(Option::name).toList();
        return new Definition(new Spec(procedure, columns, traits, options, weights, inputs, standIn), unset);
    }

    static Optional<Definition> known(String procedure) {
        return Definitions.ALL.stream()
                .filter(known -> known.spec.procedure().equals(procedure))
                .findFirst();
    }

    record Spec(
            String procedure,
            List<Column> columns,
            Set<Trait> traits,
            List<String> options,
            List<String> weightOptions,
            Map<String, Input> inputs,
            @Nullable String standInProcedure)
            implements AlgorithmSpec {

        @Override
        public Optional<AlgorithmSpec> standIn() {
            return Optional.ofNullable(standInProcedure)
                    .flatMap(Definition::known)
                    .map(Definition::spec);
        }
    }
}
