package io.github.gdsspring.test;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import net.javacrumbs.shedlock.core.ExtensibleLockProvider;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.SimpleLock;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;

/**
 * Locks that are held exactly while their job runs. With {@code lockAtLeastFor}, a test's second call of a job would be
 * skipped in silence, and whatever it asserted about a rerun would pass.
 */
final class InMemoryLocks implements ExtensibleLockProvider, TestState {

    private final Map<String, Lock> held = new ConcurrentHashMap<>();

    static void replaceProviders(DefaultListableBeanFactory beans) {
        Beans.replace(beans, LockProvider.class, name -> true, InMemoryLocks::new);
    }

    @Override
    public Optional<SimpleLock> lock(LockConfiguration configuration) {
        Lock lock = new Lock(configuration.getName());
        return held.putIfAbsent(lock.name, lock) == null ? Optional.of(lock) : Optional.empty();
    }

    @Override
    public void reset() {
        held.clear();
    }

    private final class Lock implements SimpleLock {

        private final String name;

        Lock(String name) {
            this.name = name;
        }

        @Override
        public void unlock() {
            held.remove(name, this);
        }

        @Override
        public Optional<SimpleLock> extend(Duration atMostFor, Duration atLeastFor) {
            return equals(held.get(name)) ? Optional.of(this) : Optional.empty();
        }
    }
}
