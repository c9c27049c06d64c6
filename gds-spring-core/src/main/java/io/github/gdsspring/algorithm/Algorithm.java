package io.github.gdsspring.algorithm;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.lang.CheckReturnValue;

/**
 * A GDS algorithm with its options: an immutable value, run by the verbs of {@code ProjectedGraph}.
 *
 * <p>The nested interfaces are the modes. An algorithm implements those that it has, so asking for another does not
 * compile. Do not implement them: they are open only because predictions, in another package, have modes too.
 */
public sealed interface Algorithm
        permits AlgorithmSupport, Algorithm.Streams, Algorithm.HasStats, Algorithm.Mutates, Algorithm.Writes {

    /** Returns what the library knows about this algorithm, whatever its options. */
    AlgorithmSpec spec();

    /** Returns the options that were set, under the names that GDS gives them. */
    Map<String, Object> options();

    /**
     * Returns the options to send in one mode. Those that only say how another mode stores its result, such as
     * {@code writeConcurrency}, are left out.
     *
     * @throws io.github.gdsspring.error.InvalidOptionException if an option would change the result and this mode lacks it
     */
    Map<String, Object> options(Mode mode);

    /** Returns the node properties of the projected graph that the options name. */
    Set<String> nodeProperties();

    /** Returns the relationship properties of the projected graph that the options name: weights, costs, capacities. */
    Set<String> relationshipProperties();

    /**
     * Makes each run on the same graph give the same result: one thread, and a fixed seed if the algorithm takes one
     * and you set none. It holds whether other steps come before or after it.
     */
    @CheckReturnValue
    Algorithm reproducible();

    /** The ways in which GDS runs an algorithm. */
    enum Mode {
        STREAM,
        STATS,
        MUTATE,
        WRITE;

        /** Returns the name that ends the mode's procedure. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Returns its result as rows.
     *
     * @param <R> the ready-made row
     */
    non-sealed interface Streams<R> extends Algorithm {
        Class<R> rowType();
    }

    /**
     * Returns figures about its result.
     *
     * @param <S> the summary
     */
    non-sealed interface HasStats<S> extends Algorithm {
        Class<S> statsType();
    }

    /**
     * Adds its result to the projected graph.
     *
     * @param <S> the summary
     */
    sealed interface Mutates<S> extends Algorithm {
        Class<S> mutateSummaryType();
    }

    /** Adds a node property to the projected graph. */
    non-sealed interface MutatesProperty<S> extends Mutates<S> {}

    /** Adds relationships to the projected graph, with one property that the caller names. */
    non-sealed interface MutatesRelationships<S> extends Mutates<S> {}

    /** Adds relationships to the projected graph, with properties that GDS names. */
    non-sealed interface MutatesPaths<S> extends Mutates<S> {}

    /**
     * Stores its result in the database.
     *
     * @param <S> the summary
     */
    sealed interface Writes<S> extends Algorithm {
        Class<S> writeSummaryType();
    }

    /** Stores a node property. */
    non-sealed interface WritesProperty<S> extends Writes<S> {}

    /** Stores relationships, with one property that the caller names. */
    non-sealed interface WritesRelationships<S> extends Writes<S> {}

    /** Stores relationships, with properties that GDS names. */
    non-sealed interface WritesPaths<S> extends Writes<S> {}
}
