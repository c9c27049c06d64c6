package io.github.gdsspring.autoconfigure.job;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.autoconfigure.Accounts;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobState;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

@Timeout(120)
class ShutdownTest {

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final TestServer server = Accounts.create();
    private final ApplicationContextRunner runner = Contexts.serverUp().withUserConfiguration(Tasks.class);

    @Test
    void closingEndsScheduledAndStartedJobsAndLeavesNothing() {
        var events = new AtomicReference<List<JobStatus>>();
        runner.withConfiguration(AutoConfigurations.of(TaskSchedulingAutoConfiguration.class))
                .withPropertyValues("spring.task.scheduling.pool.size=2")
                .withUserConfiguration(Endless.class)
                .run(context -> {
                    events.set(context.getBean(Tasks.class).events());
                    context.getBean(GdsJobs.class).start("started", context.getBean(Endless.class)::unlocked);
                    await().atMost(PATIENCE).until(() -> server.graphNames().size() == 3);
                    Endless endless = context.getBean(Endless.class);

                    context.close();

                    // The scheduler interrupts its threads only once it has waited in vain.
                    assertThat(endless.interrupts()).isZero();
                });

        assertThat(events.get()).extracting(JobStatus::state).containsExactly(JobState.CANCELLED, JobState.CANCELLED);
        assertThat(server.graphNames()).isEmpty();
        assertThat(Tasks.heldFor("scheduled")).isLessThanOrEqualTo(Duration.ZERO);
        assertThat(Tasks.heldFor("started")).isLessThanOrEqualTo(Duration.ZERO);
    }

    @Test
    @Timeout(25) // The driver tries for 30 seconds to get the lock.
    void closingDoesNotWaitForTheLockOfAServerThatIsDown() {
        Contexts.serverDown()
                .withConfiguration(AutoConfigurations.of(TaskSchedulingAutoConfiguration.class))
                .withUserConfiguration(Tasks.class, Endless.class)
                .run(context -> {
                    await().until(() -> Thread.getAllStackTraces().values().stream()
                            .flatMap(Arrays::stream)
                            .anyMatch(frame -> frame.getMethodName().equals("executeWrite")));
                    Endless endless = context.getBean(Endless.class);

                    context.close();

                    assertThat(endless.interrupts()).isZero();
                });
    }

    @Test
    void aPausedContextKeepsItsOpenGraphsAndWorksAfterItsRestart() {
        runner.run(context -> {
            GdsJobs jobs = context.getBean(GdsJobs.class);
            try (ProjectedGraph graph = context.getBean(GdsGraphs.class).project("kept", Accounts.TRANSFERS)) {
                Job<?> before = jobs.start("job", () -> new CountDownLatch(1).await(1, TimeUnit.MINUTES));

                context.pause();
                context.restart();

                assertThat(before.state()).isEqualTo(JobState.CANCELLED);
                jobs.run("job", () -> graph.replace(degree(), "score"));
                assertThat(Accounts.scored()).isEqualTo(3);
            }
        });
    }

    @EnableScheduling
    static class Endless {

        private final GdsGraphs graphs;
        private final AtomicInteger interrupts = new AtomicInteger();

        Endless(GdsGraphs graphs) {
            this.graphs = graphs;
        }

        @Scheduled(initialDelay = 0)
        @SchedulerLock(name = "scheduled")
        public void locked() {
            unlocked();
        }

        @Scheduled(initialDelay = 0)
        public void unlocked() {
            try (ProjectedGraph graph = graphs.project("endless", Accounts.TRANSFERS)) {
                while (true) {
                    graph.stats(degree());
                }
            } finally {
                if (Thread.currentThread().isInterrupted()
                        && Thread.currentThread().getName().startsWith("scheduling")) {
                    interrupts.incrementAndGet();
                }
            }
        }

        public int interrupts() {
            return interrupts.get();
        }
    }
}
