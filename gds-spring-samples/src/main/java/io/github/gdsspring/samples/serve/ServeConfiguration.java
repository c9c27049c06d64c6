package io.github.gdsspring.samples.serve;

import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobFinishedEvent;
import io.github.gdsspring.job.JobState;
import io.github.gdsspring.samples.batching.EventLinkingJob;
import io.github.gdsspring.samples.fraud.FraudJob;
import io.github.gdsspring.samples.pagerank.PageRankJob;
import io.github.gdsspring.samples.recommend.RecommendJob;
import io.github.gdsspring.samples.routes.Routes;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.Terminal;
import net.javacrumbs.shedlock.support.LockException;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Brings the other samples' components and commands into one application, and turns their schedules on. */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
@ComponentScan(
        basePackageClasses = {FraudJob.class, RecommendJob.class, PageRankJob.class, EventLinkingJob.class, Routes.class
        },
        includeFilters = @ComponentScan.Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Sample.class))
class ServeConfiguration {

    private final Terminal terminal;

    private volatile boolean loaded;

    ServeConfiguration(Terminal terminal) {
        this.terminal = terminal;
    }

    /** A run that got its lock is a job, whose failure is explained below. */
    @Bean
    ThreadPoolTaskSchedulerCustomizer explainLockFailure() {
        return scheduler -> scheduler.setErrorHandler(failure -> {
            if (failure instanceof LockException) {
                terminal.fail("A scheduled run was skipped: " + failure.getMessage());
            }
        });
    }

    /** Follows {@link GeneratedData}. A job that fails there ends the command, which prints the reason itself. */
    @EventListener(ContextRefreshedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE + 1)
    void onLoaded() {
        loaded = true;
    }

    /** A status holds no message, since one may quote the data, so the reason goes to whoever runs the command. */
    @EventListener
    void explainFailure(JobFinishedEvent event) {
        Job<?> job = event.job();
        if (loaded && job.state() == JobState.FAILED) {
            job.failure().ifPresent(failure -> terminal.fail(job.name() + ": " + failure.getMessage()));
        }
    }
}
