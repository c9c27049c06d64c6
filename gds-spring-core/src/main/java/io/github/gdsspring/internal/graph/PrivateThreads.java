package io.github.gdsspring.internal.graph;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads that are not beans, since Boot's one scheduler thread is busy with the very job that they keep alive. */
public final class PrivateThreads implements Executor {

    private static final Log log = LogFactory.getLog(PrivateThreads.class);

    private final List<Periodic> timers = new CopyOnWriteArrayList<>();
    private final ExecutorService workers = Executors.newCachedThreadPool(daemons("gds-worker-"));

    /** Runs a task now, and then again and again. */
    void every(String threadName, Duration interval, Runnable task) {
        timers.add(Periodic.start(threadName, interval, task));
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
        timers.forEach(Periodic::close);
        workers.shutdownNow();
    }

    private static CustomizableThreadFactory daemons(String prefix) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return factory;
    }
}
