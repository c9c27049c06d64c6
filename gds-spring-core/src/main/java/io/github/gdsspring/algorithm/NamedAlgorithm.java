package io.github.gdsspring.algorithm;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.Settings;
import io.github.gdsspring.result.Columns;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.lang.CheckReturnValue;

/**
 * An algorithm given by the name of its procedure, for whatever a newer server adds. It has every mode as far as the
 * compiler knows; the server says which exist. If it stores paths, pass {@link #paths()} to mutate or write.
 *
 * @see Algorithms#named(String, Map)
 */
public final class NamedAlgorithm extends AbstractAlgorithm<NamedAlgorithm>
        implements Algorithm.Streams<Columns>,
                Algorithm.HasStats<Columns>,
                Algorithm.MutatesProperty<Columns>,
                Algorithm.MutatesRelationships<Columns>,
                Algorithm.WritesProperty<Columns>,
                Algorithm.WritesRelationships<Columns> {

    // The name becomes part of a statement, so nothing else may pass.
    private static final Pattern PROCEDURE = Pattern.compile("[A-Za-z]\\w*(\\.[A-Za-z]\\w*)+");

    private static final Pattern MODE = Pattern.compile("\\.(stream|stats|mutate|write|estimate)$");

    /** The options that mean the same in every algorithm that has them. */
    static final List<Option> CONVENTIONAL = List.of(
            Option.relationshipProperty("relationshipWeightProperty"),
            Option.of("sourceNodes"),
            Option.of("targetNodes"),
            Option.of("sourceNodeFilter"),
            Option.of("targetNodeFilter"),
            Option.of("writeNodeIds").sentOnlyIn("write"),
            Option.of("writeCosts").sentOnlyIn("write"),
            Option.of("writeConcurrency").sentOnlyIn("write"));

    private NamedAlgorithm(AlgorithmSpec spec, Settings settings) {
        super(spec, settings, NamedAlgorithm::new);
    }

    static NamedAlgorithm of(String procedure, Map<String, ?> options) {
        if (!PROCEDURE.matcher(procedure).matches() || MODE.matcher(procedure).find()) {
            throw new InvalidOptionException(
                    "'" + procedure + "' is not the name of a procedure without its mode, such as gds.pageRank");
        }
        Definition definition =
                Definition.known(procedure).orElseGet(() -> Definition.unknown(procedure, CONVENTIONAL));
        return new NamedAlgorithm(definition.spec(), definition.unset().withAll(options));
    }

    /**
     * Returns this algorithm as one that stores paths. Without this step, the one name given to mutate or write is that
     * of a node property; with it, that of a relationship type.
     */
    @CheckReturnValue
    public Paths paths() {
        return new Paths(spec(), settings());
    }

    @Override
    public Class<Columns> rowType() {
        return Columns.class;
    }

    @Override
    public Class<Columns> statsType() {
        return Columns.class;
    }

    @Override
    public Class<Columns> mutateSummaryType() {
        return Columns.class;
    }

    @Override
    public Class<Columns> writeSummaryType() {
        return Columns.class;
    }

    /** A named algorithm that stores relationships whose properties GDS names. */
    public static final class Paths extends AbstractAlgorithm<Paths>
            implements Algorithm.MutatesPaths<Columns>, Algorithm.WritesPaths<Columns> {

        private Paths(AlgorithmSpec spec, Settings settings) {
            super(spec, settings, Paths::new);
        }

        @Override
        public Class<Columns> mutateSummaryType() {
            return Columns.class;
        }

        @Override
        public Class<Columns> writeSummaryType() {
            return Columns.class;
        }
    }
}
