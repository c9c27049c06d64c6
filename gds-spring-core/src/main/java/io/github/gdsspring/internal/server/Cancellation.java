package io.github.gdsspring.internal.server;

import java.time.Duration;
import java.util.function.Supplier;

/** Says when work must stop. It is asked before each call and ten times a second during it, so it must not block. */
@FunctionalInterface
public interface Cancellation {

    /** Adds no reason to stop. The wait needs a limit from elsewhere, such as that of a short statement. */
    Cancellation NEVER = () -> {};

    /** Throws if the work must stop. */
    void check();

    /** Returns a cancellation that stops the work when either of the two does. */
    default Cancellation or(Cancellation other) {
        return () -> {
            check();
            other.check();
        };
    }

    /** Returns a cancellation that stops the work when this much time has passed from now. */
    static Cancellation after(Duration limit, Supplier<RuntimeException> failure) {
        long start = System.nanoTime();
        return () -> {
            if (Waits.since(start).compareTo(limit) > 0) {
                throw failure.get();
            }
        };
    }
}
