package io.github.gdsspring.job;

import io.github.gdsspring.error.AnalyticsCancelledException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Keeps instances from running the same job at once. Within one instance, {@link GdsJobs} sees to that itself. */
@FunctionalInterface
public interface JobLocks {

    /** Returns locks that are always granted, for an application with one instance. */
    static JobLocks none() {
        return name -> Optional.of(() -> {});
    }

    /** Takes the lock without waiting, or returns nothing if somebody holds it. */
    Optional<Held> tryLock(String name);

    /** A lock that has been taken. Its methods are called on any thread. */
    @FunctionalInterface
    interface Held {

        /** Releases the lock. Called once. */
        void release();

        /** Throws {@link AnalyticsCancelledException} if the lock is known to be lost. Must not block. */
        default void check() {}

        /** Throws {@link AnalyticsCancelledException} unless the lock is certainly still held. */
        default void confirm() {}

        /** Surrounds the work, on the job's thread. */
        default <T> @Nullable T around(Callable<T> work) throws Exception {
            return work.call();
        }
    }
}
