package io.github.gdsspring.internal.graph;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads that are not beans, since Boot's one scheduler thread is busy with the very job that they keep alive. */
public final class PrivateThreads implements Executor {

    private static final Log log = LogFactory.getLog(PrivateThreads.class);

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(daemons("gds-heartbeat-"));
    private final ExecutorService workers = Executors.newCachedThreadPool(daemons("gds-worker-"));

    /** Runs a task that does not block, again and again. */
    void every(Duration first, Duration interval, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException failure) {
                log.warn("A periodic task failed, and will run again", failure);
            }
        };
        var unused = timer.scheduleWithFixedDelay(guarded, first.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** After shutdown the task is skipped: the driver is closing, which ends its transactions. */
    @Override
    public void execute(Runnable task) {
        try {
            workers.execute(task);
        } catch (RejectedExecutionException afterShutdown) {
            log.debug("Skipped clean-up after shutdown", afterShutdown);
        }
    }

    void shutDown() {
        timer.shutdownNow();
        workers.shutdownNow();
    }

    private static CustomizableThreadFactory daemons(String prefix) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return factory;
    }
}
