package io.github.gdsspring.internal.graph;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Runs a task again and again on a thread of its own. An Error would end a scheduled executor's task or thread for good. */
public final class Periodic implements AutoCloseable {

    private static final Log log = LogFactory.getLog(Periodic.class);

    private final Runnable task;
    private final long intervalNanos;
    private final Thread thread = new Thread(this::run);
    private volatile boolean closed;

    private Periodic(Duration interval, Runnable task) {
        this.task = task;
        this.intervalNanos = interval.toNanos();
    }

    /** Starts with a run, and waits for the interval after each. */
    public static Periodic start(String threadName, Duration interval, Runnable task) {
        Periodic periodic = new Periodic(interval, task);
        periodic.thread.setName(threadName);
        periodic.thread.setDaemon(true);
        periodic.thread.start();
        return periodic;
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }

    private void run() {
        while (!closed) {
            try {
                task.run();
            } catch (RuntimeException | Error failure) {
                report(failure);
            }
            long due = System.nanoTime() + intervalNanos;
            while (!closed && due - System.nanoTime() > 0) {
                LockSupport.parkNanos(due - System.nanoTime());
                Thread.interrupted();
            }
        }
    }

    private static void report(Throwable failure) {
        try {
            log.warn("A periodic task failed, and will run again", failure);
        } catch (RuntimeException | Error ignored) {
            // Without memory, even the log fails.
        }
    }
}
