package io.github.gdsspring.internal.server;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** One server, reached through sessions of the library's own, so that nothing joins the caller's transaction. */
public final class Server {

    private final Driver driver;
    private final Neo4jBookmarkManager bookmarks;
    private final AtomicLong connectionFailures = new AtomicLong();

    public Server(Driver driver, Neo4jBookmarkManager bookmarks) {
        this.driver = driver;
        this.bookmarks = bookmarks;
    }

    /** Tells whether Spring has bound a transaction on this driver to the thread, in which the caller may write. */
    public boolean isCallerWriting() {
        return TransactionSynchronizationManager.hasResource(driver)
                && !TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    }

    /** Counts lost connections, after any of which the server may have come back as a different one. */
    public long connectionFailures() {
        return connectionFailures.get();
    }

    void noteFailure(@Nullable Throwable failure) {
        if (failure != null && ServerErrors.isConnectionFailure(failure)) {
            connectionFailures.incrementAndGet();
        }
    }

    AsyncSession session(SessionConfig.Builder config) {
        return driver.session(AsyncSession.class, config.build());
    }

    Neo4jBookmarkManager bookmarks() {
        return bookmarks;
    }
}
