package io.github.gdsspring.internal.supervision;

import io.github.gdsspring.operations.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whoever runs a job, such as a scheduler's lock or a background handle. Graphs answer to the supervisors that were
 * bound to the thread that projected them, on whichever thread they are used afterwards.
 */
public interface Supervisor {

    /** Throws to stop the job. Called before each call and ten times a second during it, so it must not block. */
    default void checkRunning() {}

    /** Throws to stop the job. Called before each write batch commits, and before GDS's own write. */
    default void checkMayWrite() {}

    /** Returns the name of the job, for the records of its results. */
    default @Nullable String jobName() {
        return null;
    }

    /** Called about once a second while a call runs. */
    default void onProgress(Progress progress) {}

    /** Called for each graph or model, before it is loaded or trained. */
    default void onOpened(Opened opened) {}

    /** Tells whether requests are waiting for this work, which then gets its memory before any job. Must not block. */
    default boolean isAwaitedByRequests() {
        return false;
    }

    /** Supervises the graphs that this thread projects, beside any supervisor already bound, until it is closed. */
    default Binding bind() {
        List<Supervisor> bound = Supervisors.BOUND.get();
        bound.add(this);
        return () -> bound.remove(this);
    }

    /** Returns the supervisors bound to this thread, as one. */
    static Supervisor current() {
        return new Supervisors(List.copyOf(Supervisors.BOUND.get()));
    }

    /** Ends a supervision when closed, on any thread. */
    interface Binding extends AutoCloseable {
        @Override
        void close();
    }
}
