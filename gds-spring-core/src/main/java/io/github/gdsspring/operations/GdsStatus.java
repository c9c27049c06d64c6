package io.github.gdsspring.operations;

import io.github.gdsspring.projection.GraphSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The graphs on the server and the memory that they hold, across all instances.
 *
 * @param jobBudgetBytes the budget of one job
 * @param sharedBudgetBytes the budget of all jobs together
 * @param graphs the graphs, including those still waiting or loading
 */
public record GdsStatus(long jobBudgetBytes, long sharedBudgetBytes, List<Graph> graphs) {

    /** Returns the bytes that count against the shared budget. */
    public long usedBytes() {
        return graphs.stream().mapToLong(Graph::bytes).sum();
    }

    /**
     * One graph.
     *
     * @param name its name in the catalog
     * @param database its database
     * @param owner the application and instance that hold its lease; null if it has none
     * @param size its size; null until it is loaded
     * @param bytes what its lease reserves, or else what it measures
     * @param waitingForBytes the reservation that it is waiting for, or 0
     * @param progress its running call, if it is this instance's
     */
    public record Graph(
            String name,
            String database,
            @Nullable String owner,
            @Nullable GraphSize size,
            long bytes,
            long waitingForBytes,
            @Nullable Progress progress) {}
}
