package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.standing.StandingGraph;
import io.github.gdsspring.testserver.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;

/** Faults that need a server of their own: 512 MB under Neo4j's usual collector, with short timeouts. */
@Tag("slow")
@Timeout(900)
class SmallServerTest {

    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final StoreProjection NODES = Projection.nodes("N");
    private static final TransactionConfig ONE_MINUTE =
            TransactionConfig.builder().withTimeout(Duration.ofMinutes(1)).build();

    @TempDir
    static Path data;

    private static EmbeddedNeo4j server;
    private static Driver driver;
    private static GdsGraphs graphs;

    @BeforeAll
    static void start() {
        server = builder().start();
        driver = GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), PASSWORD));
        graphs = GdsGraphs.builder(driver)
                .withoutSweeper()
                .timeout(Duration.ofMinutes(10))
                .build();
        run("UNWIND range(1, 30000) AS key CALL (key) { CREATE (:N {key: key}) } IN TRANSACTIONS OF 2000 ROWS");
    }

    @AfterAll
    static void stop() {
        graphs.close();
        driver.close();
        server.close();
    }

    @AfterEach
    void nothingIsLeft() {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> graphs.operations().status().graphs().isEmpty());
    }

    private static EmbeddedNeo4j.Builder builder() {
        return TestServer.builder()
                .heap("512m")
                .jvmArgument("-XX:-UseSerialGC")
                .jvmArgument("-XX:+UseG1GC")
                .jvmArgument("-XX:+ExitOnOutOfMemoryError")
                .setting("db.transaction.timeout", "5s")
                .setting("db.lock.acquisition.timeout", "200ms")
                .setting("db.memory.transaction.max", "16m")
                .dataDirectory(data)
                .password(PASSWORD);
    }

    private static void run(String cypher) {
        try (Session session = driver.session()) {
            session.run(cypher, ONE_MINUTE).consume();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MATCH (a:N), (b:N) RETURN gds.graph.project($graphName, a, b, {relationshipProperties: {v: 1.0, w: 2.0, x: 3.0, y: 4.0}})",
                "MATCH (a:N) RETURN gds.graph.project($graphName, a, null, {sourceNodeProperties: {v: [i IN range(1, 4000) | a.key + i]}, targetNodeProperties: null})",
                "MATCH (a:N), (b:N) WITH a.key AS a, b.key AS b, count(*) AS n RETURN gds.graph.project($graphName, a, b)"
            })
    void aRawQueryThatWouldFillTheHeapIsStoppedAndTheServerLives(String query) {
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> graphs.projectCypher("huge", query, Map.of()).close());

        try (ProjectedGraph graph = graphs.project("small", NODES)) {
            assertThat(graph.stats(wcc()).componentCount()).isEqualTo(30_000);
        }
    }

    /** GDS has a buffer for each type and thread, and a larger one for each type in a query. */
    @Test
    void twoHundredLabelsAndTypesFitAndWhatWouldFillTheHeapIsRejected() {
        run("UNWIND range(0, 199) AS i CREATE (n:$('L' + i) {tenant: 1})-[:$('T' + i)]->(n)");
        Function<String, String[]> names =
                prefix -> IntStream.range(0, 200).mapToObj(i -> prefix + i).toArray(String[]::new);
        StoreProjection labels = Projection.nodes(names.apply("L"));
        StoreProjection wide = labels.relationships(names.apply("T"));
        UnaryOperator<NodeSelection> tenant = n -> n.where(Filter.equalTo("tenant", 1));

        for (StoreProjection tooLarge : List.of(wide.readConcurrency(4), wide.eachLabel(tenant))) {
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> graphs.project("wide", tooLarge).close());
        }
        for (StoreProjection fitting : List.of(wide, labels.eachLabel(tenant).relationships(Projection.ALL))) {
            try (ProjectedGraph graph = graphs.project("wide", fitting)) {
                assertThat(graph.size()).isEqualTo(new GraphSize(200, 200));
            }
        }
    }

    @Test
    @Tag("nightly")
    void aCappedQueryThatWouldFillTheHeapIsRejected() {
        Projection pairs = Projection.cypher(
                "MATCH (source:N), (target:N) RETURN source, target, 1 AS a, 2 AS b, 3 AS c, 4 AS d, 5 AS e, 6 AS f");

        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> graphs.project("huge", pairs).close());
    }

    @Test
    void rowsTravelOneByOneWhereTheServerWillNotCollectThem() {
        record Embedded(long key, float[] embedding) {}

        try (ProjectedGraph graph = graphs.project("wide", NODES)) {
            assertThat(graph.stream(fastRP(128).nodeSelfInfluence(1))
                            .forEach(Embedded.class, row -> {})
                            .rows())
                    .isEqualTo(30_000);
        }
    }

    @Test
    void aLeaseOutlivesTheServersTransactionTimeout() {
        try (ProjectedGraph graph = graphs.project("idle", NODES)) {
            await().during(Duration.ofSeconds(9))
                    .atMost(Duration.ofSeconds(30))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> graph.stream(degree()).top(1).list().size() == 1);
        }
    }

    /** That takes longer than the server's transaction timeout, which the result's lock must outlive too. */
    @Test
    @Tag("nightly")
    void aReplaceOutlastsThirtyLockTimeouts() {
        run("UNWIND range(1, 10) AS key CREATE (:Busy {key: key})");
        AtomicInteger timeouts = new AtomicInteger();
        Driver observed = ObservedDriver.of(
                driver, answer -> timeouts.addAndGet(answer.failedWith("LockAcquisitionTimeout") ? 1 : 0));

        try (GdsGraphs watched = GdsGraphs.builder(observed).withoutSweeper().build();
                ProjectedGraph graph = watched.project("busy", Projection.nodes("Busy"));
                Session session = driver.session();
                Transaction application = session.beginTransaction(ONE_MINUTE)) {
            application.run("MATCH (n:Busy {key: 5}) SET n.busy = true").consume();
            var replace = FaultTest.inBackground(() -> graph.replace(degree(), "degree"));
            await().atMost(Duration.ofSeconds(50)).until(() -> timeouts.get() >= 30 || replace.isDone());
            application.commit();

            assertThat(replace.join().created()).isEqualTo(10);
            assertThat(timeouts).hasValueGreaterThanOrEqualTo(30);
        }
    }

    @Test
    void aRunThatWaitsForItsTurnObeysItsTimeoutThoughTheServersIsShorter() {
        run("CREATE (:Wanted)");
        Pause pause = new Pause(0);

        try (ProjectedGraph holder = pause.project(graphs, Projection.nodes("Wanted"));
                ProjectedGraph limited =
                        graphs.withTimeout(Duration.ofSeconds(3)).project("limited", Projection.nodes("Wanted"))) {
            var first = FaultTest.inBackground(() -> holder.replace(degree(), "wanted"));
            pause.awaitReached();

            assertThat(FaultTest.inBackground(() -> limited.replace(degree(), "wanted")))
                    .failsWithin(Duration.ofSeconds(20))
                    .withThrowableThat()
                    .withCauseInstanceOf(QueryTimeoutException.class);

            pause.end();
            assertThat(first.join().created()).isOne();
        } finally {
            pause.end();
        }
    }

    @Test
    @Tag("nightly")
    void aRestartFailsARunningJobAndAStandingGraphComesBack() {
        try (StandingGraph standing =
                        StandingGraph.builder(graphs, "standing", NODES).build();
                ProjectedGraph running = graphs.project("running", NODES)) {
            standing.refresh();
            int port = server.uri().getPort();

            server.close();
            assertThatExceptionOfType(DataAccessException.class)
                    .isThrownBy(() -> standing.read(graph -> graph.stats(wcc())));
            server = builder().port(port).start();

            assertThatExceptionOfType(GraphGoneException.class).isThrownBy(() -> running.stats(wcc()));
            assertThat(standing.<Long>read(graph -> graph.stats(wcc()).componentCount()))
                    .isEqualTo(30_000);
        }
    }
}
