package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.job.JobLocks;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import net.javacrumbs.shedlock.core.ClockProvider;
import net.javacrumbs.shedlock.core.ExtensibleLockProvider;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Takes ShedLock's locks for a short time, and keeps them alive on threads that no job can occupy. */
final class ShedLockJobLocks implements JobLocks {

    private final Supplier<LockProvider> defaultProvider;
    private final Duration timeout;

    ShedLockJobLocks(Supplier<LockProvider> defaultProvider, Duration timeout) {
        this.defaultProvider = defaultProvider;
        this.timeout = timeout;
    }

    @Override
    public Optional<Held> tryLock(String name) {
        return tryLock(defaultProvider.get(), new LockConfiguration(ClockProvider.now(), name, timeout, Duration.ZERO));
    }

    /** A provider that cannot extend its locks gets the configuration as it is. */
    Optional<Held> tryLock(LockProvider provider, LockConfiguration wanted) {
        boolean extensible = provider instanceof ExtensibleLockProvider;
        LockConfiguration taken =
                extensible ? KeptLock.shortened(wanted.getName(), timeout, wanted.getLockAtLeastFor()) : wanted;
        long askedAt = System.nanoTime();
        return provider.lock(taken).map(lock -> {
            // A thread for each lock, so that a renewal that hangs costs no other job its lock.
            var kept = new KeptLock(lock, taken, askedAt, Executors.newSingleThreadScheduledExecutor(daemons()));
            if (extensible) {
                kept.keepAlive(timeout);
            }
            return kept;
        });
    }

    private static CustomizableThreadFactory daemons() {
        CustomizableThreadFactory factory = new CustomizableThreadFactory("gds-lock-");
        factory.setDaemon(true);
        return factory;
    }
}
