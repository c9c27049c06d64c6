package io.github.gdsspring.autoconfigure;

import io.github.gdsspring.memory.MemoryBudget;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/**
 * Keeps jobs from deadlocking on the connection pool. Each can hold two connections for its lease, one for its rows and
 * one for a batch, and one more must stay free for short calls.
 */
final class OpenGraphLimit {

    private static final String POOL_SIZE = "spring.neo4j.pool.max-connection-pool-size";

    private static final int HELD_PER_JOB = 4;

    private OpenGraphLimit() {}

    static int of(@Nullable Integer requested, int poolSize) {
        // To the driver, a negative size means no limit.
        int most = poolSize < 0 ? Integer.MAX_VALUE : (poolSize - 1) / HELD_PER_JOB;
        if (most < 1) {
            throw new InvalidConfigurationPropertyValueException(
                    POOL_SIZE, poolSize, "A GDS job needs five connections. Raise it to at least 5.");
        }
        if (requested == null) {
            return Math.min(MemoryBudget.defaults().maxOpenGraphs(), most);
        }
        if (requested > most) {
            throw new InvalidConfigurationPropertyValueException(
                    GdsProperties.PREFIX + ".max-open-graphs",
                    requested,
                    "So many jobs could deadlock on a pool of %d connections. Lower it to %d, or raise %s to %d."
                            .formatted(poolSize, most, POOL_SIZE, (long) HELD_PER_JOB * requested + 1));
        }
        return requested;
    }
}
