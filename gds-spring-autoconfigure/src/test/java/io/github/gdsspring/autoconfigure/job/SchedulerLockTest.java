package io.github.gdsspring.autoconfigure.job;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.autoconfigure.Accounts;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.autoconfigure.lock.Neo4jLockProvider;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobAlreadyRunningException;
import io.github.gdsspring.job.JobState;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.testserver.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.ExtensibleLockProvider;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockExtender;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.LockingTaskExecutor;
import net.javacrumbs.shedlock.core.SimpleLock;
import net.javacrumbs.shedlock.spring.annotation.LockProviderToUse;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import net.javacrumbs.shedlock.support.KeepAliveLockProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

@Timeout(120)
class SchedulerLockTest {

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final TestServer server = Accounts.create();
    private final Neo4jLockProvider sibling = new Neo4jLockProvider(server.driver(), () -> null);
    private final ApplicationContextRunner runner = Contexts.serverUp().withUserConfiguration(Tasks.class);

    @Test
    void aLockedMethodIsAJobWithItsTrueOutcomeUnderAShortLock() {
        runner.run(context -> {
            Tasks tasks = context.getBean(Tasks.class);

            assertThat(tasks.nightly(() -> Tasks.heldFor("nightly")).orElseThrow())
                    .isBetween(Duration.ofSeconds(1), Duration.ofMinutes(1));
            assertThatThrownBy(() -> tasks.nightly(() -> Files.readString(Path.of("absent"))))
                    .isInstanceOf(IOException.class);

            assertThat(tasks.events())
                    .extracting(JobStatus::state)
                    .containsExactly(JobState.SUCCEEDED, JobState.FAILED);
            assertThat(Tasks.heldFor("nightly")).isLessThanOrEqualTo(Duration.ZERO);
        });
    }

    @Test
    void aSiblingsLockSkipsTheMethodAndRefusesAStart() {
        assertThat(sibling.lock(lock("nightly"))).isPresent();
        runner.run(context -> {
            GdsJobs jobs = context.getBean(GdsJobs.class);

            assertThat(context.getBean(Tasks.class).nightly(() -> 1)).isEmpty();
            assertThatThrownBy(() -> jobs.start("nightly", () -> 1)).isInstanceOf(JobAlreadyRunningException.class);
            assertThat(jobs.recent()).isEmpty();
        });
    }

    @Test
    void aStartOfTheLockedMethodIsOneJobUnderOneLock() {
        runner.run(context -> {
            Tasks tasks = context.getBean(Tasks.class);
            Job<Optional<Boolean>> job = context.getBean(GdsJobs.class)
                    .start(
                            "nightly",
                            () -> tasks.nightly(
                                    () -> sibling.lock(lock("nightly")).isEmpty()));

            assertThat(job.await(PATIENCE)).isTrue();
            assertThat(job.result()).contains(Optional.of(true));
            assertThat(tasks.events()).containsExactly(job.status());
        });
    }

    @Test
    void lockAtLeastForHoldsForAScheduleAndForAStart() {
        runner.run(context -> {
            Tasks tasks = context.getBean(Tasks.class);
            assertThat(tasks.hourly()).isEqualTo("ran");
            assertThat(tasks.hourly()).isNull();
            assertThat(Tasks.heldFor("hourly")).isBetween(Duration.ofMinutes(29), Duration.ofMinutes(30));

            server.run("MATCH (n:shedlock) DELETE n");
            Job<String> job = context.getBean(GdsJobs.class).start("hourly", tasks::hourly);
            job.await(PATIENCE);
            assertThat(job.result()).contains("ran");
            assertThat(Tasks.heldFor("hourly")).isBetween(Duration.ofMinutes(29), Duration.ofMinutes(31));
        });
    }

    @Test
    void aJobThatLostItsLockWritesNothingAndLeavesTheNewHolders() {
        runner.run(context -> {
            Tasks tasks = context.getBean(Tasks.class);
            assertThatThrownBy(() -> tasks.nightly(() -> {
                        try (var graph = context.getBean(GdsGraphs.class).project("accounts", Accounts.TRANSFERS)) {
                            server.run("MATCH (n:shedlock) DELETE n");
                            assertThat(sibling.lock(lock("nightly"))).isPresent();
                            return graph.replace(degree(), "score");
                        }
                    }))
                    .isInstanceOf(AnalyticsCancelledException.class)
                    .hasMessageContaining("lost its lock");

            assertThat(Accounts.scored()).isZero();
            assertThat(tasks.events()).extracting(JobStatus::state).containsExactly(JobState.CANCELLED);
            assertThat(Tasks.heldFor("nightly")).isGreaterThan(Duration.ofMinutes(50));
        });
    }

    @Test
    void aJobThatCannotRenewItsLockIsStopped() {
        SimpleLock unreachable = new SimpleLock() {
            @Override
            public void unlock() {}

            @Override
            public Optional<SimpleLock> extend(Duration atMost, Duration atLeast) {
                throw new IllegalStateException("The lock store is down");
            }
        };
        runner.withBean(ExtensibleLockProvider.class, () -> wanted -> Optional.of(unreachable))
                .withPropertyValues("analytics.gds.jobs.lock-timeout=1s")
                .run(context -> {
                    Tasks tasks = context.getBean(Tasks.class);
                    tasks.nightly(() -> {
                        Supervisor supervisor = Supervisor.current();
                        assertThatThrownBy(() -> await().until(() -> {
                                    supervisor.checkRunning();
                                    return false;
                                }))
                                .hasMessageContaining("could not be renewed");
                        return "the exception was caught";
                    });
                    assertThat(tasks.events()).extracting(JobStatus::state).containsExactly(JobState.CANCELLED);
                });
    }

    @Test
    void aProviderThatCannotExtendKeepsLockAtMostFor() {
        ScheduledExecutorService keeper = Executors.newSingleThreadScheduledExecutor();
        runner.withBean(LockProvider.class, () -> new KeepAliveLockProvider(sibling, keeper))
                .run(context -> {
                    assertThat(context.getBean(Tasks.class)
                                    .nightly(() -> Tasks.heldFor("nightly"))
                                    .orElseThrow())
                            .isGreaterThan(Duration.ofHours(9));
                    assertThat(Tasks.heldFor("nightly")).isLessThanOrEqualTo(Duration.ZERO);
                });
        keeper.shutdownNow();
    }

    @Test
    void shedLocksOwnToolsStillWork() {
        runner.run(context -> {
            Tasks tasks = context.getBean(Tasks.class);
            LockingTaskExecutor.TaskWithResult<Optional<Integer>> nested = () -> tasks.nightly(() -> 1);
            assertThat(new DefaultLockingTaskExecutor(sibling)
                            .executeWithLock(nested, lock("nightly"))
                            .getResult())
                    .contains(1);

            tasks.nightly(() -> {
                LockExtender.extendActiveLock(Duration.ofHours(2), Duration.ofHours(1));
                return 1;
            });
            assertThat(Tasks.heldFor("nightly")).isBetween(Duration.ofMinutes(59), Duration.ofMinutes(61));
        });
    }

    @Test
    void aMethodMayChooseItsProvider() {
        runner.withBean("granting", LockProvider.class, () -> wanted -> Optional.of(() -> {}))
                .withBean("refusing", LockProvider.class, () -> wanted -> Optional.empty())
                .withBean(Choosy.class)
                .run(context -> {
                    assertThat(context.getBean(Choosy.class).granted()).isEqualTo("ran");
                    assertThat(context.getBean(Choosy.class).refused()).isNull();
                });
    }

    @Test
    void theAnnotationWithoutShedLockEnabledFailsStartUp() {
        Contexts.serverDown().withBean(Choosy.class).run(context -> {
            FailureAnalysis analysis = new SchedulerLockFailureAnalyzer().analyze(context.getStartupFailure());
            assertThat(analysis.getDescription()).contains("Choosy.");
            assertThat(analysis.getAction()).contains("@EnableSchedulerLock");
        });
    }

    @Test
    void withoutShedLockJobsExcludeEachOtherWithinTheInstance() {
        Contexts.serverDown()
                .withClassLoader(new FilteredClassLoader("net.javacrumbs"))
                .run(context -> {
                    GdsJobs jobs = context.getBean(GdsJobs.class);
                    jobs.start("a", () -> new CountDownLatch(1).await(1, TimeUnit.MINUTES));
                    assertThatThrownBy(() -> jobs.start("a", () -> 1)).isInstanceOf(JobAlreadyRunningException.class);
                });
    }

    private static LockConfiguration lock(String name) {
        return new LockConfiguration(Instant.now(), name, Duration.ofHours(1), Duration.ZERO);
    }

    @LockProviderToUse("refusing")
    static class Choosy {

        @LockProviderToUse("granting")
        @SchedulerLock(name = "granted")
        public String granted() {
            return "ran";
        }

        @SchedulerLock(name = "refused")
        public String refused() {
            return "ran";
        }
    }
}
