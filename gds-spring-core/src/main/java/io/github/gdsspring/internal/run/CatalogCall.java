package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSupport;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.option.Settings;
import io.github.gdsspring.result.Columns;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A procedure of the catalog in the guise of an algorithm, so that it gets the same checks and its rows the same reader.
 *
 * @param rows Cypher that leaves a variable for each column of the spec; null if the call has no rows
 * @param bytes what the server holds while it sends them
 */
public record CatalogCall(
        AlgorithmSpec spec,
        Map<String, Object> options,
        @Nullable Statement rows,
        long bytes) implements Algorithm.Streams<Columns> {

    public static CatalogCall of(String procedure, Map<String, Object> options) {
        return new CatalogCall(spec(procedure, List.of()), options, null, 0);
    }

    public static CatalogCall streaming(
            String procedure, List<AlgorithmSpec.Column> columns, Statement rows, long bytes) {
        return new CatalogCall(spec(procedure, columns), Map.of(), rows, bytes);
    }

    /** Returns the rows followed by Cypher that begins by yielding their columns. */
    Statement followedBy(String rest) {
        Statement head = Objects.requireNonNull(rows);
        return new Statement(head.text() + rest.replaceFirst("^\\s*YIELD", "\nWITH"), head.parameters());
    }

    @Override
    public Map<String, Object> options(Mode mode) {
        return options;
    }

    @Override
    public Algorithm reproducible() {
        return this;
    }

    @Override
    public Set<String> nodeProperties() {
        return Set.of();
    }

    @Override
    public Set<String> relationshipProperties() {
        return options.get("relationshipWeightProperty") instanceof String weight ? Set.of(weight) : Set.of();
    }

    @Override
    public Class<Columns> rowType() {
        return Columns.class;
    }

    private static AlgorithmSpec spec(String procedure, List<AlgorithmSpec.Column> columns) {
        return Specs.of(procedure, columns, Set.of(AlgorithmSpec.Trait.NO_MODE_SUFFIX));
    }

    /** Reaches the protected factory of specs, for calls that are not algorithms. */
    abstract static class Specs extends AlgorithmSupport<Specs> {

        Specs(AlgorithmSpec spec, Settings settings, BiFunction<AlgorithmSpec, Settings, Specs> copy) {
            super(spec, settings, copy);
        }

        static AlgorithmSpec of(String procedure, List<AlgorithmSpec.Column> columns, Set<AlgorithmSpec.Trait> traits) {
            return specOf(procedure, columns, traits);
        }
    }
}
