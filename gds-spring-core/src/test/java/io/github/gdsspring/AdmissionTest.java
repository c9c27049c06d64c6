package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/** Two instances, which know of each other only through their leases. */
class AdmissionTest extends ServerTest {

    private static final StoreProjection RING =
            Projection.nodes("N").relationships("NEXT", r -> r.undirected().property("w"));

    private long graphBytes;
    private long heapBytes;

    @BeforeEach
    void measure() {
        createRing(2000);
        graphBytes = graphs.guard().estimate(RING).totalBytes();
        heapBytes = graphs.operations().serverInfo().heapBytes();
    }

    private GdsGraphs sharing(double bytes, Duration wait) {
        return graphs(builder -> builder.budget(
                MemoryBudget.defaults().withMaxHeapShare(bytes / heapBytes).withAdmissionWait(wait)));
    }

    private static <T> CompletableFuture<T> async(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    private void awaitWaiting(int jobs) {
        await().until(() -> leases().stream()
                        .filter(lease -> lease.get("wantedBytes", 0L) > 0)
                        .count()
                == jobs);
    }

    @Test
    void jobsWaitForRoomAndTheOldestGoesFirst() {
        Supplier<GdsGraphs> instance = () -> sharing(1.5 * graphBytes, Duration.ofMinutes(1));
        List<GdsGraphs> others = List.of(instance.get(), instance.get());
        ProjectedGraph holder = instance.get().project("holder", RING);
        CompletableFuture<ProjectedGraph> older = async(() -> others.get(0).project("older", RING));
        awaitWaiting(1);
        CompletableFuture<ProjectedGraph> younger = async(() -> others.get(1).project("younger", RING));
        awaitWaiting(2);
        assertThat(graphs.operations().status().graphs())
                .extracting(GdsStatus.Graph::waitingForBytes)
                .containsExactly(0L, graphBytes, graphBytes);

        holder.close();

        try (ProjectedGraph graph = older.join()) {
            assertThat(server.graphNames()).containsExactly(graph.name());
        }
        younger.join().close();
    }

    @Test
    @Tag("slow")
    void neverAdmitsMoreThanTheShareHoweverManyRace() {
        List<GdsGraphs> instances = List.of(
                sharing(2.5 * graphBytes, Duration.ofMinutes(1)), sharing(2.5 * graphBytes, Duration.ofMinutes(1)));

        List<CompletableFuture<Integer>> jobs = IntStream.range(0, 12)
                .mapToObj(job -> async(() -> {
                    try (ProjectedGraph graph = instances.get(job % 2).project("race", RING)) {
                        return server.graphNames().size();
                    }
                }))
                .toList();

        assertThat(jobs.stream().map(CompletableFuture::join)).allMatch(open -> open == 1 || open == 2);
    }

    @Test
    void countsGraphsMadeByHandAndRejectsWhenTheWaitIsOver() {
        run("CALL gds.graph.project('by-hand', 'N', {NEXT: {properties: 'w'}}) YIELD graphName");
        long byHand = (Long)
                column("CALL gds.graph.list('by-hand') YIELD sizeInBytes").get(0);
        GdsGraphs tight = sharing(byHand + graphBytes / 2.0, Duration.ofMillis(300));

        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> tight.project("ring", RING).close())
                .withMessageContainingAll("none was freed in time", "analytics.gds.admission-wait");
        assertThat(tight.operations().status().usedBytes()).isCloseTo(byHand, withinPercentage(1));

        run("CALL gds.graph.drop('by-hand') YIELD graphName");
        tight.project("ring", RING).close();
    }

    @Test
    void aHolderGoesBeforeANewcomerAndTheYoungestHolderBreaksADeadlock() {
        long algorithmBytes;
        try (ProjectedGraph graph = graphs.project("price", RING)) {
            algorithmBytes = graph.estimate(fastRP(256)).algorithmBytes();
        }
        assertThat(algorithmBytes).isGreaterThan(graphBytes);
        GdsGraphs instance = sharing(1.5 * graphBytes + algorithmBytes, Duration.ofMinutes(1));
        ProjectedGraph older = instance.project("older", RING);
        ProjectedGraph younger = instance.project("younger", RING);

        CompletableFuture<Long> waiting = async(() -> older.stats(fastRP(256)).nodeCount());
        awaitWaiting(1);
        CompletableFuture<ProjectedGraph> newcomer = async(() -> instance.project("newcomer", RING));
        awaitWaiting(2);
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> younger.stats(fastRP(256)))
                .withMessageContaining("youngest");
        assertThat(newcomer).isNotDone();
        younger.close();

        assertThat(waiting.join()).isEqualTo(2000);
        older.close();
        newcomer.join().close();
        await().until(() -> instance.operations().reservedBytes() == 0);
    }

    @Test
    void limitsOpenGraphs() {
        GdsGraphs one = graphs(builder ->
                builder.budget(MemoryBudget.defaults().withMaxOpenGraphs(1).withAdmissionWait(Duration.ofMillis(200))));

        try (ProjectedGraph graph = one.project("first", RING)) {
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> one.project("second", RING).close())
                    .satisfies(rejection ->
                            assertThat(rejection.getProperty()).isEqualTo("analytics.gds.max-open-graphs"));
        }
        one.project("third", RING).close();
    }

    @Test
    void moreJobsThanConnectionsDoNotDeadlock() {
        Config small = Config.builder().withMaxConnectionPoolSize(9).build();
        try (Driver driver = GraphDatabase.driver(
                        server.uri(), AuthTokens.basic(server.username(), server.password()), small);
                GdsGraphs instance = GdsGraphs.builder(driver)
                        .budget(MemoryBudget.defaults().withMaxOpenGraphs(2))
                        .build()) {
            List<CompletableFuture<Long>> jobs = IntStream.range(0, 8)
                    .mapToObj(job -> async(() -> {
                        try (ProjectedGraph graph = instance.project("pool", RING)) {
                            return graph.replace(degree(), "degree" + job).created();
                        }
                    }))
                    .toList();

            assertThat(jobs.stream().map(CompletableFuture::join)).containsOnly(2000L);
        }
    }
}
