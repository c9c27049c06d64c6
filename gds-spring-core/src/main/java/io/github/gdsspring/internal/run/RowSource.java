package io.github.gdsspring.internal.run;

import org.jspecify.annotations.Nullable;

/** Rows that have not been asked for yet: those of an {@link AlgorithmRows algorithm}, or a graph's own contents. */
public interface RowSource<R> {

    /** Returns the procedure's name, for messages and metrics. */
    String name();

    Class<R> rowType();

    StreamColumns columns();

    /** Checks the call for one run. Each run does so anew, since the graph may have changed. */
    RowCall check();

    /** Returns the same rows from a copy of the graph that lacks the deleted nodes, or null if there is to be no copy. */
    default @Nullable RowSource<R> withoutDeletedNodes() {
        return null;
    }
}
