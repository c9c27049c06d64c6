package io.github.gdsspring.job;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The threads that are asking for a lock, which takes long when its store is down and must not hold up shutdown. */
final class LockAttempts {

    private final Set<Thread> asking = new HashSet<>();

    Optional<JobLocks.Held> tryLock(JobLocks locks, String name) {
        begin();
        try {
            return locks.tryLock(name);
        } finally {
            end();
        }
    }

    synchronized void interruptAll() {
        asking.forEach(Thread::interrupt);
        asking.clear();
    }

    private synchronized void begin() {
        asking.add(Thread.currentThread());
    }

    private synchronized void end() {
        if (!asking.remove(Thread.currentThread())) {
            // The interrupt was meant for this attempt alone.
            Thread.interrupted();
        }
    }
}
