package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.NotificationSeverity;
import org.neo4j.driver.Record;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.ResultCursor;
import org.springframework.dao.TransientDataAccessResourceException;

/** One database of a server, as one user sees it. It runs the short statements that belong to no job. */
public record Database(Server server, DatabaseAndUser selection) {

    /** Short statements answer at once, so one that takes this long has lost its connection. */
    private static final Duration SHORT_LIMIT = Duration.ofSeconds(60);

    /** A limit of our own, so that a low {@code db.transaction.timeout} cannot keep a graph from being dropped. */
    private static final TransactionConfig SHORT =
            TransactionConfig.builder().withTimeout(SHORT_LIMIT).build();

    /** Runs a short statement that needs no data to be up to date. */
    public List<Record> query(Statement statement, Cancellation cancellation) {
        return await(queryAsync(statement), cancellation);
    }

    public CompletableFuture<List<Record>> queryAsync(Statement statement) {
        return inSession(config(AccessMode.READ), statement, ResultCursor::listAsync);
    }

    /** Waits for the answer to a short statement. */
    public static <T> T await(CompletableFuture<T> answer, Cancellation cancellation) {
        return Waits.await(answer, cancellation.or(silenceOf(SHORT_LIMIT)));
    }

    /** Returns the time that one step of a clean-up may take, counted from now. */
    static Cancellation cleanUpLimit() {
        return silenceOf(Waits.CLEAN_UP);
    }

    private static Cancellation silenceOf(Duration limit) {
        return Cancellation.after(
                limit,
                () -> new TransientDataAccessResourceException(
                        "The server has not answered for %d seconds.".formatted(limit.toSeconds())));
    }

    /** Returns the address that the driver picks for this kind of access. */
    public String address(AccessMode mode, Cancellation cancellation) {
        return await(inSession(config(mode), Statement.of("RETURN 1"), ResultCursor::consumeAsync), cancellation)
                .server()
                .address();
    }

    /** Plans a query without running it. */
    CompletableFuture<Explanation> explain(Statement statement) {
        // A cached plan would repeat its warnings about names that have been created since.
        Statement explain = new Statement("EXPLAIN CYPHER replan=force " + statement.text(), statement.parameters());
        return inSession(
                config(AccessMode.READ)
                        .withBookmarks(server.bookmarks().getBookmarks())
                        .withMinimumNotificationSeverity(NotificationSeverity.WARNING),
                explain,
                cursor -> cursor.consumeAsync().thenApply(summary -> Explanation.of(cursor.keys(), summary)));
    }

    /** Notifications are off because {@code id()}, the only way from a node to the id that GDS uses, raises one. */
    SessionConfig.Builder config(AccessMode mode) {
        SessionConfig.Builder config = SessionConfig.builder()
                .withDefaultAccessMode(mode)
                .withMinimumNotificationSeverity(NotificationSeverity.OFF);
        if (selection.database() != null) {
            config.withDatabase(selection.database());
        }
        return selection.user() == null ? config : config.withImpersonatedUser(selection.user());
    }

    private <T> CompletableFuture<T> inSession(
            SessionConfig.Builder config, Statement statement, Function<ResultCursor, CompletionStage<T>> reader) {
        AsyncSession session = server.session(config.withFetchSize(-1));
        CompletableFuture<T> answer = session.runAsync(statement.text(), statement.parameters(), SHORT)
                .thenCompose(reader)
                .toCompletableFuture();
        return answer.handle((result, failure) -> {
                    server.noteFailure(failure);
                    return session.closeAsync().exceptionally(alreadyReported -> null);
                })
                .thenCompose(closed -> closed.thenCompose(nothing -> answer));
    }
}
