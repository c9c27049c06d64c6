package io.github.gdsspring.standing;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.pipeline.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;

class StandingGraphTest extends ServerTest {

    private static final Function<ProjectedGraph, Long> NODES =
            graph -> graph.stream(degree()).forEach(row -> {}).rows();

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    private StandingGraphBuilder standing() {
        return StandingGraph.builder(graphs, "standing", transfers());
    }

    @Test
    void isProjectedOnceAndSharedByThreads() {
        try (StandingGraph standing = standing().build()) {
            assertThat(standing.age()).isEmpty();

            Set<String> names = IntStream.range(0, 24)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> standing.read(graph -> graph.name() + " " + NODES.apply(graph)),
                            task -> new Thread(task).start()))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .collect(Collectors.toSet());

            assertThat(names).containsExactly(server.graphNames().get(0) + " 7");
            assertThat(standing.age()).isPresent();
        }
    }

    @Test
    void aReaderFinishesOnTheOldGraphWhileNewOnesSeeTheRefresh() {
        try (StandingGraph standing = standing().build()) {
            long seenByOldReader = standing.read(old -> {
                run("CREATE (:Account {accountNumber: 'h'})");
                standing.refresh();
                assertThat(standing.read(NODES)).isEqualTo(8);
                assertThat(server.graphNames()).hasSize(2);
                return NODES.apply(old);
            });

            assertThat(seenByOldReader).isEqualTo(7);
            assertThat(server.graphNames()).hasSize(1);
        }
    }

    @Test
    @Tag("slow")
    void aFailedRefreshKeepsTheOldGraphUntilItIsTooOld() {
        AtomicBoolean broken = new AtomicBoolean();
        Consumer<ProjectedGraph> preparation = graph -> Assert.state(!broken.get(), "broken");
        try (StandingGraph standing =
                standing().prepare(preparation).maxAge(Duration.ofSeconds(6)).build()) {
            standing.refresh();
            standing.refresh();
            broken.set(true);

            assertThatIllegalStateException().isThrownBy(standing::refresh).withMessage("broken");
            assertThat(standing.read(NODES)).isEqualTo(7);

            await().atMost(Duration.ofSeconds(30))
                    .until(() -> standing.age().isEmpty() && server.graphNames().isEmpty());
            assertThatIllegalStateException().isThrownBy(() -> standing.read(NODES));
            broken.set(false);
            assertThat(standing.read(NODES)).isEqualTo(7);
        }
    }

    @Test
    void refreshesOnItsSchedule() {
        try (StandingGraph standing =
                standing().refreshEvery(Duration.ofMillis(300)).build()) {
            assertThat(standing.read(NODES)).isEqualTo(7);
            run("CREATE (:Account {accountNumber: 'h'})");

            await().until(() -> standing.read(NODES) == 8);
        }
    }

    @Test
    void comesBackWhenItsGraphOrLeaseIsLost() {
        try (StandingGraph standing = standing().build()) {
            server.run(
                    "CALL gds.graph.drop($name) YIELD graphName", Map.of("name", standing.read(ProjectedGraph::name)));
            assertThat(standing.read(NODES)).isEqualTo(7);

            terminateLeases();
            assertThat(standing.read(NODES)).isEqualTo(7);

            graphs.operations().cancelAll();
            assertThat(standing.read(NODES)).isEqualTo(7);
        }
    }

    @Test
    void isAdmittedOnlyIfTwoCopiesFit() {
        long one = graphs.guard().estimate(transfers()).totalBytes();
        double share = 1.5 * one / graphs.operations().serverInfo().heapBytes();
        GdsGraphs tight =
                graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxHeapShare(share)));
        tight.project("fits-alone", transfers()).close();

        try (StandingGraph standing =
                StandingGraph.builder(tight, "standing", transfers()).build()) {
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(standing::refresh)
                    .withMessageContaining("two copies")
                    .satisfies(rejection ->
                            assertThat(rejection.getEstimatedBytes()).isEqualTo(2 * one));
        }
    }

    @Test
    void aPathThroughADeletedNodeBringsAFreshGraphAndNotNoRoute() {
        run("MATCH (a {accountNumber: 'a'}), (f {accountNumber: 'f'}) CREATE (a)-[:TRANSFER {amount: 500}]->(f)");
        var cheapest = dijkstra(
                        NodeRef.of("Account", "accountNumber", "a"), NodeRef.of("Account", "accountNumber", "f"))
                .relationshipWeightProperty("amount");

        try (StandingGraph standing = standing().build()) {
            standing.refresh();
            run("MATCH (c {accountNumber: 'c'}) DETACH DELETE c");

            assertThat(standing.<Double>read(graph ->
                            graph.stream(cheapest).optional().orElseThrow().totalCost()))
                    .isEqualTo(500);
        }
    }

    @Test
    void nobodyChangesOrEndsTheGraphOnceItIsPrepared() {
        AtomicReference<ProjectedGraph> prepared = new AtomicReference<>();
        Consumer<ProjectedGraph> preparation = graph -> {
            graph.mutate(degree(), "degree");
            prepared.set(graph);
        };
        List<Consumer<ProjectedGraph>> changes = List.of(
                graph -> graph.mutate(pageRank(), "rank"),
                graph -> graph.catalog().dropNodeProperties("degree"),
                graph -> graph.catalog().dropRelationships("TRANSFER"),
                graph -> graph.train(Pipeline.graphSage("degree")).close(),
                ProjectedGraph::cancel,
                ProjectedGraph::close);
        try (StandingGraph standing = standing().prepare(preparation).build()) {
            ProjectedGraph escaped = standing.read(graph -> graph);
            for (Consumer<ProjectedGraph> change : changes) {
                assertThatThrownBy(() -> standing.read(graph -> {
                            change.accept(graph);
                            return true;
                        }))
                        .isInstanceOf(InvalidDataAccessApiUsageException.class)
                        .hasMessageContaining("prepare");
                assertThatThrownBy(() -> change.accept(escaped)).hasMessageContaining("prepare");
                assertThatThrownBy(() -> change.accept(prepared.get())).hasMessageContaining("prepare");
            }

            String name = standing.read(graph -> {
                try (ProjectedGraph copy = graph.catalog().filter("copy", GraphFilter.all())) {
                    copy.mutate(pageRank(), "rank");
                }
                assertThat(graph.replace(degree(), "stored").created()).isEqualTo(7);
                assertThat(graph.catalog().nodeProperties("degree").list()).hasSize(7);
                return graph.name();
            });
            assertThat(name).isEqualTo(escaped.name());
        }
    }

    @Test
    void anErrorWhilePreparingLeavesNothingAndTheNextReadTriesAgain() {
        AtomicBoolean broken = new AtomicBoolean(true);
        Consumer<ProjectedGraph> preparation = graph -> {
            if (broken.getAndSet(false)) {
                throw new StackOverflowError();
            }
        };
        try (StandingGraph standing = standing().prepare(preparation).build()) {
            assertThatThrownBy(() -> standing.read(NODES)).isInstanceOf(StackOverflowError.class);
            assertThat(server.graphNames()).isEmpty();
            assertThat(standing.read(NODES)).isEqualTo(7);
        }
    }
}
