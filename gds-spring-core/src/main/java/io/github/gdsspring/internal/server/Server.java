package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.NotificationSeverity;
import org.neo4j.driver.Record;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.ResultCursor;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** One server, reached through sessions of the library's own, so that nothing joins the caller's transaction. */
public final class Server {

    /** Bookkeeping statements answer at once, so one that takes this long has lost its connection. */
    private static final Duration BOOKKEEPING_LIMIT = Duration.ofSeconds(60);

    /** So that a short {@code db.transaction.timeout} cannot keep a graph from being dropped. */
    private static final TransactionConfig BOOKKEEPING =
            TransactionConfig.builder().withTimeout(BOOKKEEPING_LIMIT).build();

    private final Driver driver;
    private final Neo4jBookmarkManager bookmarks;
    private final AtomicLong connectionFailures = new AtomicLong();

    public Server(Driver driver, Neo4jBookmarkManager bookmarks) {
        this.driver = driver;
        this.bookmarks = bookmarks;
    }

    /** Runs a short statement that needs no data to be up to date. */
    public List<Record> query(Scope scope, Statement statement, Runnable watch) {
        return await(queryAsync(scope, statement), watch);
    }

    public CompletableFuture<List<Record>> queryAsync(Scope scope, Statement statement) {
        return inSession(config(scope, AccessMode.READ), statement, ResultCursor::listAsync);
    }

    /** Waits for bookkeeping statements. */
    public static <T> T await(CompletableFuture<T> answer, Runnable watch) {
        Runnable deadline = Waits.deadline(
                BOOKKEEPING_LIMIT,
                () -> new TransientDataAccessResourceException(
                        "The server has not answered for %d seconds.".formatted(BOOKKEEPING_LIMIT.toSeconds())));
        return Waits.await(answer, () -> {
            watch.run();
            deadline.run();
        });
    }

    /** Tells whether Spring has bound a transaction on this driver to the thread, in which the caller may write. */
    public boolean isCallerWriting() {
        return TransactionSynchronizationManager.hasResource(driver)
                && !TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    }

    /** Plans a query without running it, and returns its columns and the server's warnings. */
    CompletableFuture<QueryPlan> explain(Scope scope, Statement statement) {
        // A cached plan would repeat its warnings about names that have been created since.
        Statement explain = new Statement("EXPLAIN CYPHER replan=force " + statement.text(), statement.parameters());
        return inSession(
                config(scope, AccessMode.READ)
                        .withBookmarks(bookmarks.getBookmarks())
                        .withMinimumNotificationSeverity(NotificationSeverity.WARNING),
                explain,
                cursor -> cursor.consumeAsync().thenApply(summary -> QueryPlan.of(cursor.keys(), summary)));
    }

    /** Returns the address that the driver picks for this kind of access. */
    CompletableFuture<String> address(Scope scope, AccessMode mode) {
        return inSession(
                config(scope, mode),
                Statement.of("RETURN 1"),
                cursor -> cursor.consumeAsync()
                        .thenApply(summary -> summary.server().address()));
    }

    /** Notifications are off because {@code id()}, the only way from a node to the id that GDS uses, raises one. */
    SessionConfig.Builder config(Scope scope, AccessMode mode) {
        SessionConfig.Builder config = SessionConfig.builder()
                .withDefaultAccessMode(mode)
                .withMinimumNotificationSeverity(NotificationSeverity.OFF);
        if (scope.database() != null) {
            config.withDatabase(scope.database());
        }
        return scope.user() == null ? config : config.withImpersonatedUser(scope.user());
    }

    AsyncSession session(SessionConfig.Builder config) {
        return driver.session(AsyncSession.class, config.build());
    }

    Neo4jBookmarkManager bookmarks() {
        return bookmarks;
    }

    /** Counts lost connections, after any of which the server may have come back as a different one. */
    long connectionFailures() {
        return connectionFailures.get();
    }

    void noteFailure(@Nullable Throwable failure) {
        if (failure != null && Errors.isConnectionFailure(failure)) {
            connectionFailures.incrementAndGet();
        }
    }

    private <T> CompletableFuture<T> inSession(
            SessionConfig.Builder config, Statement statement, Function<ResultCursor, CompletionStage<T>> reader) {
        AsyncSession session = session(config.withFetchSize(-1));
        CompletableFuture<T> answer = session.runAsync(statement.text(), statement.parameters(), BOOKKEEPING)
                .thenCompose(reader)
                .toCompletableFuture();
        return answer.handle((result, failure) -> {
                    noteFailure(failure);
                    return session.closeAsync().exceptionally(alreadyReported -> null);
                })
                .thenCompose(closed -> closed.thenCompose(nothing -> answer));
    }
}
