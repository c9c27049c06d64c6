package io.github.gdsspring.job;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Knows the threads that are asking for a lock, so that shutdown can interrupt them if the lock's store is down. */
final class LockAttempts {

    private final Set<Thread> asking = new HashSet<>();

    Optional<JobLocks.Held> tryLock(JobLocks locks, String name) {
        synchronized (this) {
            asking.add(Thread.currentThread());
        }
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

    private synchronized void end() {
        if (!asking.remove(Thread.currentThread())) {
            // The interrupt was meant for this attempt alone.
            Thread.interrupted();
        }
    }
}
