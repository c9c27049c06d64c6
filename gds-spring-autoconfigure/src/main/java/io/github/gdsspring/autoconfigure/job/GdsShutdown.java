package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.job.GdsJobs;
import java.util.List;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/** Ends jobs after the web server has drained, and just before the scheduler would wait for them. */
final class GdsShutdown implements SmartLifecycle {

    private final ConfigurableApplicationContext context;
    private final List<GdsJobs> jobs;
    private final List<GdsGraphs> graphs;

    private volatile boolean running;

    GdsShutdown(ConfigurableApplicationContext context, List<GdsJobs> jobs, List<GdsGraphs> graphs) {
        this.context = context;
        this.jobs = jobs;
        this.graphs = graphs;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        if (context.isClosed()) {
            jobs.forEach(GdsJobs::close);
            graphs.forEach(GdsGraphs::close);
        } else {
            // Only paused, as a cached test context is, so everything must work again after a restart.
            jobs.forEach(GdsJobs::cancelAll);
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return ExecutorConfigurationSupport.DEFAULT_PHASE + 1;
    }
}
