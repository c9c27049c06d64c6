package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run does.
 *
 * @param seeds the graph's node properties that it may both read and store
 * @param writers how many transactions may write at once; null lets the library choose
 */
record Work(
        String verb,
        String procedure,
        Collection<?> seeds,
        @Nullable Integer writers) {

    /** The procedure of values that were computed in Java. */
    static final String COMPUTED = "computed";

    boolean replaces() {
        return verb.equals("replace");
    }

    static Work of(String verb, Algorithm algorithm) {
        return new Work(
                verb,
                algorithm.spec().procedure(),
                Stream.ofNullable(algorithm.options().get("seedProperty")).toList(),
                algorithm.options().get("writeConcurrency") instanceof Number writers ? writers.intValue() : null);
    }
}
