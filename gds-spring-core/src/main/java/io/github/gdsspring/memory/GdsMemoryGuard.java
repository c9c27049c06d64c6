package io.github.gdsspring.memory;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;

/**
 * Prices work before anything is loaded. Every projection and algorithm passes the guard anyway; ask it yourself to
 * learn at the start that a job's last step would not fit.
 *
 * <pre>{@code
 * guard.requireFits(purchases, fastRP(256), knn("embedding").topK(10));
 * }</pre>
 */
public interface GdsMemoryGuard {

    /**
     * Prices a projection with the algorithms that will run on it, one after the other, each but the last keeping its
     * result in the graph. A {@code Projection.cypher} query is run to count its rows.
     */
    MemoryEstimate estimate(Projection projection, Algorithm... algorithms);

    /**
     * As {@link #estimate}, and checks the price against the budget of one job and the share of the heap.
     *
     * @throws AnalyticsRejectedException if the job could not run even on an idle server
     */
    MemoryEstimate requireFits(Projection projection, Algorithm... algorithms);

    /** As {@link #requireFits(Projection, Algorithm...)}, for the arguments of {@code gds.graph.project}. */
    default MemoryEstimate requireFits(List<String> labels, Map<String, ?> relationshipProjection) {
        return requireFits(Projection.fromNative(labels, relationshipProjection));
    }
}
