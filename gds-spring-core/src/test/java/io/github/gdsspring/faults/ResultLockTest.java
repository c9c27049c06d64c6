package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.StoredResult;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;

/** Runs on one name meet each other, and meet an application that holds their nodes. */
@Tag("slow")
class ResultLockTest extends FaultTest {

    private static final int TENANTS = 20;
    private static final CommunityNodes NODES = CommunityNodes.of("Community", "IN");
    private static final ReplaceOptions SMALL_BATCHES =
            ReplaceOptions.defaults().batchSize(10);
    private static final Duration SOON = Duration.ofSeconds(30);

    private static final String BLOCKED = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'";

    /** A commit that waits for a lock is not listed as blocked. */
    private static final String COMMITTING =
            "SHOW TRANSACTIONS YIELD status, metaData WHERE status = 'Closing' AND metaData.writes";

    /** Twenty chains of three, in which the nodes of a chain are far apart and so in different batches. */
    private static final String CHAINS = """
            UNWIND range(0, 59) AS key CREATE (n:N {key: key, chain: key % 20}) WITH collect(n) AS nodes
            UNWIND range(0, 39) AS i WITH nodes[i] AS a, nodes[i + 20] AS b CREATE (a)-[:NEXT]->(b)""";

    @Test
    void twentyTenantsAtOnceClearTheirOwnStaleNodesAndShareNoId() throws Exception {
        run("DROP CONSTRAINT gds_spring_result IF EXISTS");
        run("""
                UNWIND range(0, %d) AS tenant UNWIND range(0, 2) AS chain
                CREATE (:N {tenant: tenant, chain: chain, open: true})-[:NEXT]->(:N {tenant: tenant, chain: chain, open: true})""".formatted(TENANTS));
        assertThat(graphs.results().list()).isEmpty();
        List<GdsGraphs> instances = List.of(graphs, graphs(builder -> builder));

        assertThat(allTenantsAtOnce(instances)).allMatch(summary -> summary.created() == 6);
        assertThat(tenantsJob(graphs, TENANTS, new CyclicBarrier(1)).created()).isEqualTo(6);
        assertEachChainHasItsOwnId(3 * (TENANTS + 1));
        String ids =
                "MATCH (n:N WHERE n.chain > 0 OR n.tenant = %d)-[:IN]->(c) RETURN [elementId(n), n.component, c.id]"
                        .formatted(TENANTS);
        List<Object> lasting = column(ids);

        run("MATCH (n:N {chain: 0}) SET n.open = false");

        assertThat(allTenantsAtOnce(instances)).allMatch(summary -> summary.removed() == 2 && summary.unchanged() == 4);
        assertEachChainHasItsOwnId(2 * TENANTS + 3);
        assertThat(column(ids)).containsExactlyInAnyOrderElementsOf(lasting);
        assertThat(graphs.results().list())
                .allMatch(StoredResult::finished)
                .extracting(StoredResult::name)
                .containsExactly("Community", "IN", "component");
    }

    @Test
    void twoRunsAtOnceGiveEachCommunityOneId() {
        assertThat(second(1, graph -> graph.replace(wcc(), "component", SMALL_BATCHES)))
                .succeedsWithin(SOON)
                .matches(PublishSummary::changedNothing);
        assertOneIdEach("n.component");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void twoRunsAtOnceGiveEachCommunityOneNode(int commits) {
        assertThat(second(commits, graph -> graph.replace(wcc(), NODES, SMALL_BATCHES)))
                .succeedsWithin(SOON)
                .matches(summary -> summary.changedNothing());
        assertOneIdEach("[(n)-[:IN]->(c) | c.id]");
        assertThat(List.of(count("(:Community)"), count("()-[:IN]->()"))).containsExactly(20L, 60L);
    }

    @Test
    void twoRunsAtOnceDoubleNoRelationship() {
        assertThat(second(1, graph -> graph.replace(nodeSimilarity(), "LIKE", "score", SMALL_BATCHES)))
                .succeedsWithin(SOON)
                .matches(PublishSummary::changedNothing);
        assertThat(count("()-[:LIKE]->()")).isEqualTo(40);
    }

    @Test
    void ofTwoWritesAtOnceTheSecondIsRefused() {
        assertThat(second(0, graph -> graph.write(nodeSimilarity(), "LIKE", "score")))
                .failsWithin(SOON)
                .withThrowableThat()
                .withCauseInstanceOf(PublishRefusedException.class);
        assertThat(count("()-[:LIKE]->()")).isEqualTo(40);
    }

    @Test
    void aWriteWaitsForAReplace() {
        assertThat(second(
                        1,
                        graph -> graph.replace(wcc().consecutiveIds(true), "component", SMALL_BATCHES),
                        graph -> graph.write(wcc(), "component")))
                .succeedsWithin(SOON);
        assertOneIdEach("n.component");
    }

    @Test
    void aReplaceWaitsForAWrite() {
        assertThat(second(
                        0,
                        graph -> graph.write(wcc(), "component"),
                        graph -> graph.replace(wcc(), "component", SMALL_BATCHES)))
                .succeedsWithin(SOON)
                .matches(PublishSummary::changedNothing);
        assertOneIdEach("n.component");
    }

    @Test
    void aRunThatWaitsCanBeCancelledAndObeysItsTimeout() {
        createRing(10);
        Pause pause = new Pause(0);
        try (ProjectedGraph holder = pause.project(graphs, ring());
                ProjectedGraph cancelled = graphs.project("cancelled", ring());
                ProjectedGraph limited =
                        graphs.withTimeout(Duration.ofSeconds(3)).project("limited", ring())) {
            var first = inBackground(() -> holder.replace(degree(), "degree"));
            pause.awaitReached();
            var waiting = inBackground(() -> cancelled.replace(degree(), "degree"));
            awaitBlocked();

            cancelled.cancel();

            assertThat(waiting)
                    .failsWithin(SOON)
                    .withThrowableThat()
                    .withCauseInstanceOf(AnalyticsCancelledException.class);
            await().atMost(SOON).until(() -> blocked().isEmpty());
            var late = inBackground(() -> limited.replace(degree(), "degree"));
            awaitBlocked();
            assertThat(late).failsWithin(SOON).withThrowableThat().withCauseInstanceOf(QueryTimeoutException.class);

            pause.end();
            assertThat(first.join().created()).isEqualTo(10);
            assertThat(limited.replace(degree(), "degree").unchanged()).isEqualTo(10);
        } finally {
            pause.end();
        }
    }

    @Test
    void aKilledHolderFreesTheLockWithoutASweep() {
        createRing(500);
        try (ProjectedGraph graph = graphs.project("next", Victim.RING)) {
            CompletableFuture<PublishSummary> next;
            try (Child child = new Child(Victim.class, server.uri(), "replace")) {
                next = waitBehind(child, graph);
            }
            assertThat(next).succeedsWithin(SOON);
        }
        assertThat(count("()-[:SIMILAR_TO]->()")).isEqualTo(1000);
        sweepUntilClean();
    }

    @Test
    void aFrozenHolderLosesTheLockToASweepAndWritesNothingWhenItThaws() throws Exception {
        createRing(500);
        try (Child child = new Child(Victim.class, server.uri(), "replace");
                ProjectedGraph graph = graphs.project("next", Victim.RING)) {
            CompletableFuture<PublishSummary> next = waitBehind(child, graph);
            child.signal("STOP");
            graphs.operations().sweep();
            assertThat(blocked()).hasSize(1);

            await().atMost(Duration.ofSeconds(60)).until(() -> {
                graphs.operations().sweep();
                return next.isDone();
            });
            assertThat(next.join().unchanged()).isEqualTo(200);
            StoredResult record = graphs.results().find("SIMILAR_TO").orElseThrow();

            child.signal("CONT");
            child.tell("go on");
            assertThat(child.listen()).isIn("LeaseLostException", "TransientDataAccessResourceException");
            assertThat(graphs.results().find("SIMILAR_TO")).contains(record);
        }
        sweepUntilClean();
        assertThat(count("()-[:SIMILAR_TO]->()")).isEqualTo(1000);
    }

    /** The batches wait for the application, and so ask for the lock's proof only after it has gone. */
    @Test
    void aTerminatedLockStopsTheRunBeforeItsNextCommit() {
        createRing(100);
        try (ProjectedGraph graph = graphs.project("ring", ring());
                Session session = server.driver().session();
                Transaction application = session.beginTransaction()) {
            application.run("MATCH (n:N) SET n.busy = true").consume();
            var replace = inBackground(() -> graph.replace(degree(), "degree", SMALL_BATCHES));
            await().atMost(SOON).until(() -> blocked().size() == 3);

            assertThat(run("""
                    SHOW TRANSACTIONS YIELD transactionId AS id, metaData, status WHERE metaData.writes AND status = 'Running'
                    TERMINATE TRANSACTIONS id YIELD message RETURN message""")).hasSize(1);
            application.rollback();

            assertThatExceptionOfType(RuntimeException.class)
                    .isThrownBy(replace::join)
                    .withCauseInstanceOf(TransientDataAccessResourceException.class);
            assertThat(count("(n:N WHERE n.degree IS NOT NULL)")).isZero();
            assertThat(graphs.results().find("degree").orElseThrow().finished()).isFalse();
            assertThat(graph.replace(degree(), "degree").created()).isEqualTo(100);
        }
    }

    /**
     * The batch takes its nodes in ascending order, and the application takes them from the other end, each when the batch
     * is waiting. The server ends the one with fewer locks, hence the ballast.
     */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplaceOutlastsTwentyDeadlocks(boolean ofRelationships) {
        createRing(100);
        run("UNWIND range(1, 2000) AS i CREATE (:Ballast)");
        List<Object> nodes = column("MATCH (n:N) RETURN n.key ORDER BY id(n) DESC");
        AtomicInteger deadlocks = new AtomicInteger();
        Driver observed = ObservedDriver.of(
                server.driver(), answer -> deadlocks.addAndGet(answer.failedWith("DeadlockDetected") ? 1 : 0));
        graphs = closedAfterTest(GdsGraphs.builder(observed).withoutSweeper().build());
        try (ProjectedGraph graph = graphs.project("ring", Victim.RING);
                Session session = server.driver().session();
                Transaction application = session.beginTransaction()) {
            application.run("MATCH (n:Ballast) SET n.busy = true").consume();
            Consumer<Object> take = key -> application
                    .run("MATCH (n:N {key: $key}) SET n.busy = true", Map.of("key", key))
                    .consume();
            take.accept(nodes.get(0));
            var replace = inBackground(() -> ofRelationships
                    ? graph.replace(
                            nodeSimilarity(),
                            "LIKE",
                            "score",
                            ReplaceOptions.defaults().batchSize(1000))
                    : graph.replace(degree(), "degree"));
            Iterator<Object> next = nodes.listIterator(1);
            await().atMost(SOON).pollInterval(Duration.ofMillis(10)).until(() -> {
                if (!column(ofRelationships ? COMMITTING : BLOCKED).isEmpty()) {
                    take.accept(next.next());
                }
                return deadlocks.get() >= 20 || replace.isDone();
            });
            application.commit();

            assertThat(replace.join().created()).isEqualTo(ofRelationships ? 200 : 100);
        }
        assertThat(count(ofRelationships ? "()-[:LIKE]->()" : "(:N {degree: 2.0})"))
                .isEqualTo(ofRelationships ? 200 : 100);
        assertThat(deadlocks).hasValueGreaterThanOrEqualTo(20);
    }

    /** Reads the records all the while, as a dashboard would. */
    private List<PublishSummary> allTenantsAtOnce(List<GdsGraphs> instances) {
        CyclicBarrier start = new CyclicBarrier(TENANTS);
        List<CompletableFuture<PublishSummary>> jobs = IntStream.range(0, TENANTS)
                .mapToObj(tenant -> inBackground(() -> tenantsJob(instances.get(tenant % 2), tenant, start)))
                .toList();
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(10))
                .until(() ->
                        graphs.results().list().size() <= 3 && jobs.stream().allMatch(CompletableFuture::isDone));
        return jobs.stream().map(CompletableFuture::join).toList();
    }

    private static PublishSummary tenantsJob(GdsGraphs instance, int tenant, CyclicBarrier start) throws Exception {
        Filter own = Filter.equalTo("tenant", tenant);
        ReplaceOptions options = ReplaceOptions.defaults().scope("N", own);
        Projection open = ring().eachLabel(n -> n.where(own).where(Filter.equalTo("open", true)));
        try (ProjectedGraph graph = instance.project("tenant", open)) {
            start.await(60, TimeUnit.SECONDS);
            PublishSummary summary = graph.replace(wcc(), "component", options);
            graph.replace(wcc(), NODES, options);
            return summary;
        }
    }

    private void assertEachChainHasItsOwnId(int chains) {
        for (String id : List.of("n.component", "head([(n)-[:IN]->(c) | c.id])")) {
            assertThat(column(
                            "MATCH (n:N) WITH n, %s AS id WHERE id IS NOT NULL WITH id, collect([n.tenant, n.chain]) AS members"
                                            .formatted(id)
                                    + " RETURN size(members) = 2 AND members[0] = members[1]"))
                    .hasSize(chains)
                    .containsOnly(true);
        }
        assertThat(count("(:Community)")).isEqualTo(chains);
    }

    private void assertOneIdEach(String id) {
        assertThat(column("MATCH (n:N) WITH n.chain AS chain, collect(DISTINCT %s) AS ids UNWIND ids AS id RETURN id"
                        .formatted(id)))
                .hasSize(20)
                .doesNotHaveDuplicates();
    }

    private <T> CompletableFuture<T> second(int commits, Function<ProjectedGraph, T> job) {
        return second(commits, job, job);
    }

    /** Starts the second job on another instance when the first has committed so often, and returns once both have ended. */
    private <T> CompletableFuture<T> second(
            int commits, Function<ProjectedGraph, ?> firstJob, Function<ProjectedGraph, T> secondJob) {
        run(CHAINS);
        Pause pause = new Pause(commits);
        try (ProjectedGraph one = pause.project(graphs, Victim.RING);
                ProjectedGraph other = graphs(builder -> builder).project("second", Victim.RING)) {
            var first = inBackground(() -> firstJob.apply(one));
            pause.awaitReached();
            CompletableFuture<T> second = inBackground(() -> secondJob.apply(other));
            await().atMost(SOON).until(() -> second.isDone() || !blocked().isEmpty());
            boolean waited = !second.isDone();
            pause.end();
            first.join();
            await().atMost(SOON).until(second::isDone);
            assertThat(waited).as("the second run waited for the first").isTrue();
            return second;
        } finally {
            pause.end();
        }
    }

    private CompletableFuture<PublishSummary> waitBehind(Child holder, ProjectedGraph graph) {
        assertThat(holder.listen()).isEqualTo("paused");
        await().atMost(SOON).until(() -> count("()-[:SIMILAR_TO]->()") == 200);
        var next = inBackground(() -> graph.replace(nodeSimilarity(), "SIMILAR_TO", "score"));
        awaitBlocked();
        return next;
    }

    private void awaitBlocked() {
        await().atMost(SOON).until(() -> !blocked().isEmpty());
    }

    private List<Object> blocked() {
        return column(BLOCKED);
    }
}
