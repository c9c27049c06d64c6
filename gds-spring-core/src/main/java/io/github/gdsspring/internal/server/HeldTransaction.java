package io.github.gdsspring.internal.server;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.AsyncTransaction;
import org.neo4j.driver.async.ResultCursor;
import org.neo4j.driver.summary.ResultSummary;

/** A transaction that is kept open, with no timeout, for what its being open says. */
final class HeldTransaction {

    private final AsyncSession session;
    private final CompletionStage<AsyncTransaction> transaction;

    HeldTransaction(Server server, Scope scope, Map<String, Object> metadata) {
        // WRITE, so that with a routing driver it is held on the member that hands out ids.
        this.session = server.session(server.config(scope, AccessMode.WRITE));
        this.transaction = session.beginTransactionAsync(TransactionConfig.builder()
                .withTimeout(Duration.ZERO)
                .withMetadata(metadata)
                .build());
    }

    CompletableFuture<ResultSummary> run(String text, Map<String, Object> parameters) {
        return transaction
                .thenCompose(open -> open.runAsync(text, parameters))
                .thenCompose(ResultCursor::consumeAsync)
                .toCompletableFuture();
    }

    /** Rolls back. Never fails. */
    CompletableFuture<Boolean> close() {
        return session.closeAsync().handle((nothing, failure) -> true).toCompletableFuture();
    }
}
