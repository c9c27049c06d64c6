package io.github.gdsspring.job;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.standing.StandingGraph;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GdsJobsTest extends ServerTest {

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final List<JobStatus> events = new CopyOnWriteArrayList<>();
    private final CountDownLatch gate = new CountDownLatch(1);
    private final Callable<Boolean> blocked = () -> gate.await(60, TimeUnit.SECONDS);

    private GdsJobs jobs;

    @BeforeEach
    void createJobs() {
        jobs = GdsJobs.builder(graphs.guard())
                .maxRunning(2)
                .history(3)
                .eventPublisher(
                        event -> events.add(((JobFinishedEvent) event).job().status()))
                .build();
    }

    @AfterEach
    void closeJobs() {
        jobs.close();
    }

    @Test
    void aStartedJobGivesItsResultAndAnEvent() throws Exception {
        createAccounts();
        Job<Long> job = jobs.requiringFit(transfers(), degree()).start("count", () -> {
            try (ProjectedGraph graph = graphs.project("accounts", transfers())) {
                return graph.size().nodeCount();
            }
        });

        assertThat(finished(job).result()).contains(7L);
        assertThat(job.cancel()).isFalse();
        assertThat(jobs.find(job.id())).containsSame(job);
        assertThat(events).containsExactly(job.status());
        assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(job.status().finishedAt()).isAfter(job.status().startedAt());
    }

    @Test
    void theStatusOfAFailedJobHasNoMessage() throws Exception {
        var failure = new IOException("account 4711");
        Job<?> job = finished(jobs.start("failing", () -> {
            throw failure;
        }));

        assertThat(job.state()).isEqualTo(JobState.FAILED);
        assertThat(job.failure()).containsSame(failure);
        assertThat(job.status().toString()).contains("IOException").doesNotContain("account");
    }

    @Test
    void refusesASecondRunAndOneJobTooMany() throws Exception {
        Job<?> first = jobs.start("a", blocked);
        jobs.start("b", blocked);

        assertThatThrownBy(() -> jobs.start("a", blocked))
                .isInstanceOfSatisfying(
                        JobAlreadyRunningException.class,
                        refusal -> assertThat(refusal.getJobId()).isEqualTo(first.id()));
        assertThatThrownBy(() -> jobs.run("a", blocked)).isInstanceOf(JobAlreadyRunningException.class);
        assertThatThrownBy(() -> jobs.start("c", blocked)).isInstanceOf(TooManyJobsException.class);
        gate.countDown();
        finished(first);
        assertThat(finished(jobs.start("a", blocked)).state()).isEqualTo(JobState.SUCCEEDED);
    }

    @Test
    void aRefusedLockCostsNoThread() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> jobs.withLocks(name -> Optional.empty()).start("a", blocked))
                    .isInstanceOf(JobAlreadyRunningException.class);
        }
        assertThat(jobs.recent()).isEmpty();
        assertThat(finished(jobs.start("a", () -> 1)).result()).contains(1);
    }

    @Test
    void aJobOverBudgetIsRefusedOnTheCallersThread() {
        createAccounts();
        GdsGraphs tight =
                graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxEstimatedBytes(1)));
        try (GdsJobs priced = GdsJobs.builder(tight.guard()).build()) {
            assertThatThrownBy(() -> priced.requiringFit(transfers()).start("big", blocked))
                    .isInstanceOf(AnalyticsRejectedException.class);
            assertThat(priced.recent()).isEmpty();
        }
    }

    @Test
    void aCancelStopsAProjectionThatReportsProgress() throws Exception {
        createAccounts();
        String endless = """
                MATCH (a:Account) UNWIND range(1, 100000) AS i UNWIND range(1, 100000) AS j
                WITH a WHERE i + j < 0
                WITH gds.graph.project($graphName, a, null) AS g
                RETURN g.nodeCount AS nodeCount, g.relationshipCount AS relationshipCount""";
        Job<?> job = jobs.start(
                "endless",
                () -> graphs.projectCypher("endless", endless, Map.of()).close());
        await().atMost(PATIENCE).until(() -> job.status().progress() != null);

        assertThat(job.cancel()).isTrue();

        assertThat(finished(job).state()).isEqualTo(JobState.CANCELLED);
        assertThat(job.failure()).containsInstanceOf(AnalyticsCancelledException.class);
    }

    @Test
    void aCancelLeavesNoInterruptOnTheCallersThread() throws Exception {
        jobs.run("self", () -> jobs.recent().get(0).cancel());

        assertThat(Thread.interrupted()).isFalse();
        assertThat(events).extracting(JobStatus::state).containsExactly(JobState.CANCELLED);
    }

    @Test
    void aGraphMayOutliveTheJobThatProjectedIt() throws Exception {
        createAccounts();
        try (ProjectedGraph graph = jobs.run("load", () -> graphs.project("accounts", transfers()))) {
            jobs.close();
            assertThat(scores(graph.stream(degree()))).containsEntry("c", 3.0);
        }
    }

    @Test
    void remembersRunningJobsAndTheLastFinished() throws Exception {
        jobs.start("running", blocked);
        for (String name : List.of("1", "2", "3", "4")) {
            jobs.run(name, () -> jobs.run(name, () -> "part of the same job"));
        }
        assertThat(jobs.recent()).extracting(Job::name).containsExactly("4", "3", "2", "running");
    }

    @Test
    void closingCancelsAndRefuses() {
        Job<?> job = jobs.start("a", blocked);

        jobs.close();

        assertThat(job.state()).isEqualTo(JobState.CANCELLED);
        assertThatThrownBy(() -> jobs.start("b", blocked)).hasMessageContaining("shutting down");
    }

    private static <T> Job<T> finished(Job<T> job) throws InterruptedException {
        assertThat(job.await(PATIENCE)).isTrue();
        return job;
    }

    @Test
    void aJobsLostGraphIsDroppedAtItsEndButNotOneThatItHandedOn() throws Exception {
        createAccounts();
        List<ProjectedGraph> kept = new ArrayList<>();
        try (StandingGraph standing =
                StandingGraph.builder(graphs, "standing", transfers()).build()) {
            String standingName = jobs.run("careless", () -> {
                assertThat(graphs.project("lost", transfers()).size().nodeCount())
                        .isEqualTo(7);
                kept.add(graphs.project("kept", transfers()));
                return standing.read(ProjectedGraph::name);
            });

            try (ProjectedGraph graph = kept.get(0)) {
                assertThat(server.graphNames()).containsExactlyInAnyOrder(graph.name(), standingName);
                assertThat(scores(graph.stream(degree()))).containsEntry("c", 3.0);
            }
        }
    }

    @Test
    void aStoppedJobsGraphIsDroppedThoughSomethingRefersToIt() throws Exception {
        createAccounts();
        CompletableFuture<ProjectedGraph> kept = new CompletableFuture<>();
        Job<Boolean> job =
                jobs.start("stopped", () -> kept.complete(graphs.project("kept", transfers())) && blocked.call());
        String name = kept.join().name();

        job.cancel();

        assertThat(job.await(PATIENCE)).isTrue();
        assertThat(server.graphNames()).doesNotContain(name);
    }

    @Test
    void closingAViewLeavesTheSharedJobsAlone() throws Exception {
        jobs.withLocks(JobLocks.none()).close();
        jobs.requiringFit(transfers()).close();

        assertThat(jobs.run("after", () -> 1)).isEqualTo(1);
    }
}
