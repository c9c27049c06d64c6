package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.AsyncTransaction;
import org.neo4j.driver.async.ResultCursor;
import org.neo4j.driver.summary.ResultSummary;

/** A transaction that does no work and has no timeout. It matters only that it is open. It begins on first use. */
public class HeldTransaction {

    private final Database database;
    private final Map<String, Object> metadata;
    private @Nullable AsyncSession session;
    private @Nullable CompletionStage<AsyncTransaction> transaction;

    private boolean closed;

    protected HeldTransaction(Database database, Map<String, Object> metadata) {
        this.database = database;
        this.metadata = Map.copyOf(metadata);
    }

    /** Fails unless the transaction has been open ever since it began. */
    final CompletableFuture<ResultSummary> proveOpen() {
        return run(Statement.of("RETURN 1"));
    }

    final synchronized CompletableFuture<ResultSummary> run(Statement statement) {
        if (closed) {
            return CompletableFuture.failedFuture(new IllegalStateException("The lease has ended"));
        }
        if (transaction == null) {
            // WRITE, so that with a routing driver it is held on the member that hands out ids.
            session = database.server().session(database.config(AccessMode.WRITE));
            transaction = session.beginTransactionAsync(TransactionConfig.builder()
                    .withTimeout(Duration.ZERO)
                    .withMetadata(metadata)
                    .build());
        }
        return transaction
                .thenCompose(open -> open.runAsync(statement.text(), statement.parameters()))
                .thenCompose(ResultCursor::consumeAsync)
                .toCompletableFuture();
    }

    /** Rolls back, and answers whether that worked. Never fails. */
    final synchronized CompletableFuture<Boolean> close() {
        closed = true;
        return session == null
                ? CompletableFuture.completedFuture(true)
                : session.closeAsync()
                        .handle((nothing, failure) -> failure == null)
                        .toCompletableFuture();
    }
}
