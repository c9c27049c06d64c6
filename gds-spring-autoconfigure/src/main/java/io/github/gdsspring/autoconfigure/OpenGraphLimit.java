package io.github.gdsspring.autoconfigure;

import io.github.gdsspring.memory.MemoryBudget;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/** Keeps jobs from deadlocking on the connection pool: each can hold two connections, and needs a third briefly. */
final class OpenGraphLimit {

    private static final String POOL_SIZE = "spring.neo4j.pool.max-connection-pool-size";

    private OpenGraphLimit() {}

    static int of(@Nullable Integer requested, int poolSize) {
        // To the driver, a negative size means no limit.
        int most = poolSize < 0 ? Integer.MAX_VALUE : (poolSize - 1) / 2;
        if (most < 1) {
            throw new InvalidConfigurationPropertyValueException(
                    POOL_SIZE, poolSize, "A GDS job needs three connections. Raise it to at least 3.");
        }
        if (requested == null) {
            return Math.min(MemoryBudget.defaults().maxOpenGraphs(), most);
        }
        if (requested > most) {
            throw new InvalidConfigurationPropertyValueException(
                    GdsProperties.PREFIX + ".max-open-graphs",
                    requested,
                    "So many jobs could deadlock on a pool of %d connections. Lower it to %d, or raise %s to %d."
                            .formatted(poolSize, most, POOL_SIZE, 2L * requested + 1));
        }
        return requested;
    }
}
