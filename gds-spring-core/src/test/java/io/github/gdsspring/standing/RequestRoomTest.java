package io.github.gdsspring.standing;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.internal.engine.Reservation;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.graph.Shareable;
import io.github.gdsspring.memory.MemoryBudget;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Requests beside a job that holds all the rest of the shared budget, and never ends before they do. */
class RequestRoomTest extends ServerTest {

    private static final int NODES = 500;
    private static final long SHARED = 64 << 20;

    private GdsGraphs tight;

    @BeforeEach
    void shrinkTheBudget() {
        createRing(NODES);
        double share = (double) SHARED / graphs.operations().serverInfo().heapBytes();
        tight = graphs(builder -> builder.budget(
                MemoryBudget.defaults().withMaxHeapShare(share).withAdmissionWait(Duration.ofSeconds(20))));
    }

    private StandingGraphBuilder standing() {
        return StandingGraph.builder(tight, "standing", ring());
    }

    private OpenGraph fillTheBudget() {
        OpenGraph job = ((Shareable) tight.project("job", ring())).share();
        Reservation memory = job.engineGraph().memory();
        for (long step = SHARED; step > 1000; step /= 2) {
            var unused = memory.tryHold(step);
        }
        await().until(() -> tight.operations().status().usedBytes() > SHARED * 0.999);
        return job;
    }

    private static <T> CompletableFuture<T> async(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    private static long request(StandingGraph standing, int kind) {
        List<Algorithm.Streams<?>> kinds = List.of(
                degree(),
                pageRank(),
                wcc(),
                louvain(),
                betweenness(),
                fastRP(64),
                dijkstra(NodeRef.of("N", "key", 0), NodeRef.of("N", "key", 9)));
        return standing.read(graph ->
                graph.stream(kinds.get(kind % kinds.size())).forEach(row -> {}).rows());
    }

    @Test
    void theFirstRequestsOfEachKindRunOnSeveralThreadsWhileTheJobWaitsForMore() {
        try (StandingGraph standing = standing().build()) {
            standing.refresh();
            try (OpenGraph job = fillTheBudget()) {
                CompletableFuture<?> more = async(() -> job.engineGraph().reserve(1 << 20, "Growing"));
                await().until(() -> leases().stream().anyMatch(lease -> lease.get("wantedBytes", 0L) > 0));

                List<CompletableFuture<Long>> requests = IntStream.range(0, 14)
                        .mapToObj(kind -> async(() -> request(standing, kind)))
                        .toList();

                assertThat(requests.stream().map(CompletableFuture::join)).containsOnly(1L, (long) NODES);
                assertThat(more.isDone() && !more.isCompletedExceptionally())
                        .as("the job got the room")
                        .isFalse();
            }
        }
    }

    @Test
    @Tag("slow")
    void roomIsKeptForLargeRequestsThatWereNamedOrSeenBeforeARefresh() {
        Function<ProjectedGraph, Long> large =
                graph -> graph.stats(fastRP(1500)).nodeCount();
        try (StandingGraph named = standing().keepRoomFor(fastRP(1500)).build();
                StandingGraph seen = standing().build()) {
            assertThat(named.<Long>read(graph -> graph.estimate(fastRP(1500)).algorithmBytes()))
                    .isGreaterThan(SHARED / 8);
            seen.read(large);
            seen.refresh();
            try (OpenGraph job = fillTheBudget()) {
                assertThat(named.read(large)).isEqualTo(NODES);
                assertThat(seen.read(large)).isEqualTo(NODES);
            }
        }
    }

    @Test
    @Tag("nightly")
    void requestsGoOnWhenTheJobLeavesNoRoomForARefreshUntilTheMaximumAge() {
        try (StandingGraph standing = standing()
                .maxAge(Duration.ofSeconds(4))
                .refreshEvery(Duration.ofMillis(3500))
                .build()) {
            standing.refresh();
            try (OpenGraph job = fillTheBudget()) {
                CompletableFuture<?> unused = async(() -> job.engineGraph().reserve(4 << 20, "Growing"));
                Set<String> copies = ConcurrentHashMap.newKeySet();
                IntStream.range(0, 4)
                        .mapToObj(thread -> async(() -> {
                            for (int kind = thread; copies.size() < 3; kind++) {
                                request(standing, kind);
                                copies.add(standing.read(ProjectedGraph::name));
                            }
                            return true;
                        }))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
        }
    }
}
