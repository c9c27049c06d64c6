package io.github.gdsspring.autoconfigure.lock;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import net.javacrumbs.shedlock.core.AbstractSimpleLock;
import net.javacrumbs.shedlock.core.ExtensibleLockProvider;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.SimpleLock;
import net.javacrumbs.shedlock.support.LockException;
import net.javacrumbs.shedlock.support.Utils;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;

/**
 * Keeps ShedLock's locks in Neo4j, as the same {@code (:shedlock)} nodes as {@code shedlock-provider-neo4j}, so the two
 * exclude each other.
 *
 * <p>Time is the server's. Each acquisition has a token, so a holder whose lock was taken over can neither extend nor
 * release it. A failure is a {@link LockException}, never an empty result. Calls use sessions of their own, outside any
 * transaction of the caller.
 */
public final class Neo4jLockProvider implements ExtensibleLockProvider {

    private final Driver driver;
    private final Supplier<@Nullable String> database;

    /**
     * Contacts nothing.
     *
     * @param database asked at each acquisition; null stands for the user's home database
     */
    public Neo4jLockProvider(Driver driver, Supplier<@Nullable String> database) {
        this.driver = driver;
        this.database = database;
    }

    @Override
    public Optional<SimpleLock> lock(LockConfiguration configuration) {
        String holder = Utils.getHostname() + "/" + UUID.randomUUID();
        var node = new LockNode(driver, database.get(), configuration.getName(), holder);
        return node.acquire(configuration.getLockAtMostFor()).map(now -> new HeldLock(configuration, node, now));
    }

    private static final class HeldLock extends AbstractSimpleLock {

        private final LockNode node;
        private final Instant since;

        HeldLock(LockConfiguration configuration, LockNode node, Instant since) {
            super(configuration);
            this.node = node;
            this.since = since;
        }

        @Override
        protected void doUnlock() {
            node.release(since.plus(lockConfiguration.getLockAtLeastFor()));
        }

        @Override
        protected Optional<SimpleLock> doExtend(LockConfiguration extension) {
            return node.extend(extension.getLockAtMostFor()).map(now -> new HeldLock(extension, node, now));
        }
    }
}
