package io.github.gdsspring.algorithm;

import java.util.Map;

/**
 * A GDS algorithm with its options: an immutable value, run by the verbs of {@code ProjectedGraph}.
 *
 * <p>The nested interfaces are the modes. An algorithm implements those that it has, so asking for another does not
 * compile.
 */
public interface Algorithm {

    /** Returns what the library knows about this algorithm, whatever its options. */
    AlgorithmSpec spec();

    /** Returns the options that were set, under the names that GDS gives them. */
    Map<String, Object> options();

    /**
     * Returns its result as rows.
     *
     * @param <R> the ready-made row
     */
    interface Streams<R> extends Algorithm {
        Class<R> rowType();
    }

    /**
     * Returns figures about its result.
     *
     * @param <S> the summary
     */
    interface HasStats<S> extends Algorithm {
        Class<S> statsType();
    }

    /**
     * Adds its result to the projected graph.
     *
     * @param <S> the summary
     */
    interface Mutates<S> extends Algorithm {
        Class<S> mutateSummaryType();
    }

    /** Adds a node property to the projected graph. */
    interface MutatesProperty<S> extends Mutates<S> {}

    /** Adds relationships to the projected graph, with one property that the caller names. */
    interface MutatesRelationships<S> extends Mutates<S> {}

    /** Adds relationships to the projected graph, with properties that GDS names. */
    interface MutatesPaths<S> extends Mutates<S> {}

    /**
     * Stores its result in the database.
     *
     * @param <S> the summary
     */
    interface Writes<S> extends Algorithm {
        Class<S> writeSummaryType();
    }

    /** Stores a node property. */
    interface WritesProperty<S> extends Writes<S> {}

    /** Stores relationships, with one property that the caller names. */
    interface WritesRelationships<S> extends Writes<S> {}

    /** Stores relationships, with properties that GDS names. */
    interface WritesPaths<S> extends Writes<S> {}
}
