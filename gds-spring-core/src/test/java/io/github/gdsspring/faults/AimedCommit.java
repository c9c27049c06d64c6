package io.github.gdsspring.faults;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.neo4j.driver.Transaction;

/** Steers commits into a read: after one that came before it the next is later, and otherwise earlier. */
final class AimedCommit {

    private static final long STEP = Duration.ofMillis(2).toNanos();

    /** How long after the start of the read the commit starts. If it is negative, the read waits instead. */
    private long offset;

    /** Commits while the read runs, which tells whether it saw the whole commit. */
    void during(Transaction transaction, BooleanSupplier read) {
        long delay = offset;
        CompletableFuture<Void> commit = CompletableFuture.runAsync(
                () -> {
                    LockSupport.parkNanos(delay);
                    transaction.commit();
                },
                task -> new Thread(task).start());
        try {
            LockSupport.parkNanos(-delay);
            offset += read.getAsBoolean() ? STEP : -STEP;
        } finally {
            commit.join();
        }
    }
}
