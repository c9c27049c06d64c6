package io.github.gdsspring.internal.run;

import io.github.gdsspring.error.GraphGoneException;
import org.jspecify.annotations.Nullable;

/** Rows that have not been asked for yet: those of an {@link AlgorithmRows algorithm}, or a graph's own contents. */
public interface RowSource<R> {

    /** How often a search runs while nodes on its paths keep being deleted. */
    int SEARCHES = 3;

    static GraphGoneException pathLost(String procedure) {
        return new GraphGoneException(
                "A path that %s found leads through a node that has been deleted since the projection. Project the graph again."
                        .formatted(procedure));
    }

    /** Returns the procedure's name, for messages and metrics. */
    String name();

    Class<R> rowType();

    StreamColumns columns();

    /** Checks the call for one run. Each run does so anew, since the graph may have changed. */
    RowCall check();

    /**
     * Returns the same rows from a copy of the graph that lacks the deleted nodes, or null if those that are left must do.
     *
     * @param noneLeft whether every row had a deleted node
     */
    default @Nullable RowSource<R> withoutDeletedNodes(boolean noneLeft) {
        return null;
    }
}
