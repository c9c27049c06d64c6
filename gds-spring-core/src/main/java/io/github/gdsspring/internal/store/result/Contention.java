package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;

/** Repeats a transaction that other writers got in the way of, for as long as the work is not cancelled. */
public final class Contention {

    private static final long LONGEST_PAUSE_MILLIS = 200;

    private Contention() {}

    public static <T> T retrying(Cancellation cancellation, Supplier<T> transaction) {
        for (long pause = 5; ; pause = Math.min(LONGEST_PAUSE_MILLIS, 2 * pause)) {
            try {
                return transaction.get();
            } catch (DataAccessException failure) {
                if (!ServerErrors.isLockConflict(failure) && !ServerErrors.isConcurrentDeletion(failure)) {
                    throw failure;
                }
                Waits.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(pause)));
                cancellation.check();
            }
        }
    }
}
