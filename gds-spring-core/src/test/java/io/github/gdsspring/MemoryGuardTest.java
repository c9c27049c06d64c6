package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.memory.MemoryEstimate;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MemoryGuardTest extends ServerTest {

    private static final String JOB_BUDGET = "analytics.gds.max-estimated-bytes";
    private static final String ALL_PAIRS = "MATCH (source:N), (target:N) ";

    private GdsGraphs withBudget(long bytes) {
        return graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxEstimatedBytes(bytes)));
    }

    @Test
    void rejectsAProjectionBeforeLoadingIt() {
        createAccounts();
        long needed = graphs.guard().estimate(transfers()).totalBytes();
        withBudget(needed).project("fits", transfers()).close();

        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() ->
                        withBudget(needed - 1).project("transfers", transfers()).close())
                .withMessageContainingAll("'transfers'", JOB_BUDGET)
                .extracting(
                        AnalyticsRejectedException::getEstimatedBytes,
                        AnalyticsRejectedException::getBudgetBytes,
                        AnalyticsRejectedException::getProperty)
                .containsExactly(needed, needed - 1, JOB_BUDGET);
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> withBudget(1).guard().requireFits(List.of("Account"), Map.of("TRANSFER", Map.of())));
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> graphs(builder ->
                                builder.budget(MemoryBudget.defaults().withMaxHeapShare(1e-6)))
                        .project("x", transfers())
                        .close())
                .satisfies(rejection -> assertThat(rejection.getProperty()).isEqualTo("analytics.gds.max-heap-share"));
    }

    @Test
    void pricesEachAlgorithmOnTopOfTheGraphAndWhatWasMutated() {
        createRing(2000);
        var undirected = Projection.nodes("N").relationships("NEXT", r -> r.undirected());
        long embeddingBytes = 2000 * 1024 * 4;

        long budget;
        try (ProjectedGraph graph = graphs.project("ring", undirected)) {
            MemoryEstimate estimate = graph.estimate(fastRP(1024));
            assertThat(estimate.algorithmBytes())
                    .isEqualTo(column("CALL gds.fastRP.stream.estimate('%s', {embeddingDimension: 1024}) YIELD bytesMax"
                                    .formatted(graph.name()))
                            .get(0));
            budget = estimate.totalBytes() + embeddingBytes / 2;
        }

        GdsGraphs limited = withBudget(budget);
        limited.guard().requireFits(undirected, fastRP(1024));
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> limited.guard().requireFits(undirected, fastRP(1024), fastRP(1024)));
        try (ProjectedGraph graph = limited.project("ring", undirected)) {
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> graph.stream(fastRP(4096)).list());
            graph.mutate(fastRP(1024), "first");
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> graph.mutate(fastRP(1024), "second"));
            assertThat(graph.stats(wcc()).componentCount()).isOne();
        }
    }

    @Test
    void pricesAWholeJobBeforeAnythingIsLoaded() {
        createPurchases();

        MemoryEstimate estimate = graphs.guard()
                .requireFits(
                        purchases(),
                        fastRP(64),
                        knn("embedding").nodeLabels("Customer"),
                        dijkstra(NodeRef.of("Customer", "id", "c1"), NodeRef.of("Product", "id", "p1")),
                        Algorithms.topologicalSort());

        assertThat(estimate.totalBytes())
                .isGreaterThan(graphs.guard().estimate(purchases()).totalBytes());
        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    void rejectsSoManyIterationsThatGdsWouldRunOutOfHeapPlanningThem() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> graph.stats(louvain().maxIterations(100_000)));
        }
    }

    @Test
    void aQuerysRowsAreCappedByAnErrorAndNeverTruncated() {
        createRing(1000);
        GdsGraphs limited = withBudget(5 << 19);

        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> limited.project("pairs", Projection.cypher(ALL_PAIRS + "RETURN source, target"))
                        .close())
                .withMessageContainingAll("was stopped after", JOB_BUDGET);
        assertThat(server.graphNames()).isEmpty();
        try (ProjectedGraph graph = limited.project(
                "pairs", Projection.cypher(ALL_PAIRS + "WHERE source.key < 100 RETURN source, target"))) {
            assertThat(graph.size()).isEqualTo(new GraphSize(1000, 100_000));
        }
    }

    @Test
    @Tag("slow")
    void aQueryThatNeedsMoreThanItsFirstClaimIsLoadedAgainWhole() {
        createRing(600);
        Projection pairs = Projection.cypher(ALL_PAIRS + "RETURN source, target, 1 AS a, 2 AS b");
        double share = 1.1
                * graphs.guard().estimate(pairs).totalBytes()
                / graphs.operations().serverInfo().heapBytes();

        try (ProjectedGraph graph = graphs(
                        builder -> builder.budget(MemoryBudget.defaults().withMaxHeapShare(share)))
                .project("pairs", pairs)) {
            assertThat(graph.size()).isEqualTo(new GraphSize(600, 360_000));
        }
    }

    @Test
    void aRawQueryIsMeasuredAndDroppedIfOver() {
        createRing(200);
        String query =
                ALL_PAIRS + "RETURN gds.graph.project($graphName, source, target, {relationshipProperties: {w: 1.0}})";

        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> withBudget(1 << 20)
                        .projectCypher("pairs", query, Map.of())
                        .close())
                .withMessageContainingAll("gave a graph of", JOB_BUDGET);
        assertThat(server.graphNames()).isEmpty();
    }
}
