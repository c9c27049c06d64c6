package io.github.gdsspring.internal.run;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.MemoryHold;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A checked call that gives rows: an algorithm's stream mode, or a stream of a graph's own contents. */
public interface RowCall {

    String procedure();

    StreamColumns columns();

    Shape shape();

    /** Tells whether there are no nodes to run on, so that the result is empty and nothing need be sent. */
    boolean isEmpty();

    /** Returns the part of the graph that the rows come from. */
    Subgraph subgraph();

    /** Prices the call and waits for its memory. */
    MemoryHold reserve();

    /** Returns the call with columns put into variables, as in {@code score AS c1}, for more Cypher to continue. */
    Statement yielding(String aliases);

    /** Returns how many nodes have no rows because their vector is zero. */
    default long zeroVectors() {
        return 0;
    }

    /** Returns the checks of the numbers in the rows, or null if any may be there. */
    default @Nullable NumberChecks numberChecks() {
        return null;
    }

    /** Tells, after GDS has failed before the first row, whether the call is now another that gives the answer. */
    default boolean switchToStandIn(MemoryHold hold) {
        return false;
    }

    /** Runs a step of the call. If the server reports missing nodes by id, the error names them as the user did. */
    default <T extends @Nullable Object> T explained(Supplier<T> step) {
        return step.get();
    }

    /**
     * What is known of the rows beforehand.
     *
     * @param mostRows {@code Long.MAX_VALUE} if there is no known bound
     * @param isRanked whether GDS keeps only the best rows of all, in their order
     * @param dimension the length of an embedding, or 0
     */
    record Shape(long mostRows, boolean hasRowPerNode, boolean isRanked, long dimension) {

        public static final Shape UNKNOWN = new Shape(Long.MAX_VALUE, false, false, 0);
    }
}
