package io.github.gdsspring.job;

import io.github.gdsspring.memory.GdsMemoryGuard;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.core.task.TaskDecorator;
import org.springframework.util.Assert;

/** Builds a {@link GdsJobs} without Spring Boot. The settings are those of {@code analytics.gds.jobs.*}. */
public final class GdsJobsBuilder {

    private final GdsMemoryGuard guard;

    private int maxRunning = 4;
    private int history = 50;
    private JobLocks locks = JobLocks.none();
    private ApplicationEventPublisher events = event -> {};
    private TaskDecorator decorator = task -> task;

    GdsJobsBuilder(GdsMemoryGuard guard) {
        this.guard = guard;
    }

    /** Sets how many jobs may run in the background at once. The default is 4. There is no queue. */
    public GdsJobsBuilder maxRunning(int jobs) {
        Assert.isTrue(jobs > 0, "max-running must be positive");
        this.maxRunning = jobs;
        return this;
    }

    /** Sets how many finished jobs are remembered, with their results. The default is 50. */
    public GdsJobsBuilder history(int jobs) {
        Assert.isTrue(jobs >= 0, "history must not be negative");
        this.history = jobs;
        return this;
    }

    /** Sets the locks that other instances see. By default, jobs exclude each other only within this one. */
    public GdsJobsBuilder locks(JobLocks shared) {
        this.locks = shared;
        return this;
    }

    /** Sets who gets each {@link JobFinishedEvent}. */
    public GdsJobsBuilder eventPublisher(ApplicationEventPublisher publisher) {
        this.events = publisher;
        return this;
    }

    /** Carries the caller's context, such as its tenant or trace, over to the background thread. */
    public GdsJobsBuilder taskDecorator(TaskDecorator taskDecorator) {
        this.decorator = taskDecorator;
        return this;
    }

    public GdsJobs build() {
        return new DefaultGdsJobs(new JobRunner(maxRunning, history, events, decorator), guard, locks, () -> {}, false);
    }
}
