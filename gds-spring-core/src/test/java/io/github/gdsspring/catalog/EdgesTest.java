package io.github.gdsspring.catalog;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.springframework.dao.InvalidDataAccessApiUsageException;

class EdgesTest extends ServerTest {

    private static final List<Road> ROADS = List.of(
            new Road(new Town("a"), new Town("b"), 1.0),
            new Road(new Town("b"), new Town("c"), 2.0),
            new Road(new Town("a"), new Town("c"), 5.0));

    private record Town(String name) {}

    private record Road(Town from, Town to, @Nullable Double km) {}

    private record Score(Town town, double score) {}

    private record Route(double totalCost, @Yield("nodeIds") List<Town> stops, Town targetNode, NodeRef sourceNode) {}

    private static Edges<Road> roads(List<Road> roads) {
        return Edges.of(roads, Road::from, Road::to).weight("km", Road::km);
    }

    private static NodeRef town(String name) {
        return NodeRef.ofKey(new Town(name));
    }

    @Test
    void resultsComeUnderTheCallersKeysAndNeverFromTheDatabase() {
        // These have the very ids by which the server knows the towns.
        createAccounts();
        try (var graph = graphs.project("roads", roads(ROADS).nodes(List.of(new Town("island"), new Town("a"))))) {
            assertThat(graph.size())
                    .isEqualTo(new GraphSize(4, 3))
                    .isEqualTo(graph.catalog().describe().size());
            assertThat(graph.stream(degree().relationshipWeightProperty("km")).list(Score.class))
                    .containsExactlyInAnyOrder(
                            new Score(new Town("a"), 6), new Score(new Town("b"), 2),
                            new Score(new Town("c"), 0), new Score(new Town("island"), 0));
            assertThat(graph.stream(degree()).top(1).single().node().properties())
                    .isEqualTo(Map.of("key", new Town("a")));
            assertThat(graph.stream(Algorithms.named("gds.degree", Map.of()))
                            .top(1)
                            .single()
                            .get("nodeId"))
                    .isEqualTo(new StoredNode("", Set.of(), Map.of("key", new Town("a"))));
            assertThat(graph.stream(dijkstra(town("a"), town("c")).relationshipWeightProperty("km"))
                            .single(Route.class))
                    .isEqualTo(new Route(
                            3, List.of(new Town("a"), new Town("b"), new Town("c")), new Town("c"), town("a")));
        }
        assertThat(count("()")).isEqualTo(7);
    }

    @Test
    void aStreamGivesPairsAndTypesAndIsClosed() {
        record Pair(
                @Yield("node1.id") int one, @Yield("node2") long other, double similarity) {}
        AtomicBoolean closed = new AtomicBoolean();
        Stream<List<Integer>> rows = Stream.of(List.of(10, 1), List.of(10, 2), List.of(20, 2), List.of(20, -3))
                .onClose(() -> closed.set(true));
        var edges = Edges.of(rows, row -> row.get(0), row -> row.get(1))
                .type(row -> row.get(1) < 0 ? "RETURNED" : "BOUGHT");
        try (var graph = graphs.project("purchases", edges)) {
            assertThat(closed).isTrue();
            assertThat(graph.stream(nodeSimilarity().relationshipTypes("BOUGHT"))
                            .list(Pair.class))
                    .containsExactlyInAnyOrder(new Pair(10, 20, 0.5), new Pair(20, 10, 0.5));
        }
    }

    @Test
    void keysSurviveDerivation() {
        record Link(Town sourceNodeId, Town targetNodeId, double km) {}
        ProjectedGraph near;
        try (var graph = graphs.project("roads", roads(ROADS))) {
            near = graph.catalog().filter("near", GraphFilter.all().relationships(Filter.lessThan("km", 2)));
        }
        try (near) {
            assertThat(near.catalog().relationships("REL", "km").single(Link.class))
                    .isEqualTo(new Link(new Town("a"), new Town("b"), 1));
        }
    }

    @Test
    void flawedWeightsAreJudgedWhenTheyAreUsed() {
        List<Road> unknown = List.of(
                new Road(new Town("a"), new Town("b"), null), new Road(new Town("b"), new Town("c"), Double.NaN));
        try (var graph = graphs.project(
                "roads", roads(unknown).weight("orTwo", Road::km, 2).weight("below", road -> -1))) {
            assertThatThrownBy(() -> graph.stream(degree().relationshipWeightProperty("km"))
                            .list())
                    .isInstanceOf(InvalidValuesException.class)
                    .hasMessageContaining("missing or NaN on 2");
            assertThatThrownBy(() -> graph.stream(dijkstra(town("a"), town("c")).relationshipWeightProperty("below"))
                            .list())
                    .isInstanceOf(InvalidValuesException.class)
                    .hasMessageContaining("negative on 2");
            assertThat(graph.stream(dijkstra(town("a"), town("c")).relationshipWeightProperty("orTwo"))
                            .single()
                            .totalCost())
                    .isEqualTo(4);
        }
    }

    @Test
    void mistakesAreNamed() {
        record Misspelt(Town town, double scor) {}
        record Mistyped(String town, double score) {}
        createAccounts();
        try (var graph = graphs.project("roads", roads(ROADS));
                var stored = graphs.project("transfers", transfers())) {
            assertThatThrownBy(() -> graph.stream(degree()).list(Misspelt.class))
                    .isInstanceOf(RowMappingException.class)
                    .hasMessageContaining("scor");
            assertThatThrownBy(() -> graph.stream(degree()).list(Mistyped.class))
                    .isInstanceOf(RowMappingException.class)
                    .hasMessageContaining("Town");
            assertThatThrownBy(
                            () -> graph.stream(dijkstra(town("a"), town("z"))).list())
                    .isInstanceOf(NodeNotInGraphException.class);
            assertThatThrownBy(() -> graph.stream(dijkstra(town("a"), NodeRef.of("Account", "accountNumber", "b")))
                            .list())
                    .hasMessageContaining("NodeRef.ofKey");
            assertThatThrownBy(
                            () -> stored.stream(dijkstra(town("a"), town("b"))).list())
                    .hasMessageContaining("NodeRef.of(");
            graph.mutate(degree(), "degree");
            for (Runnable write : List.<Runnable>of(
                    () -> graph.write(degree(), "d"),
                    () -> graph.replace(degree(), "d"),
                    () -> graph.catalog().writeNodeProperties("degree"))) {
                assertThatThrownBy(write::run)
                        .isInstanceOf(InvalidDataAccessApiUsageException.class)
                        .hasMessageContaining("not in the database");
            }
        }
        assertThatThrownBy(() -> graphs.project("bad", Edges.of(List.of("a"), edge -> edge, edge -> null))
                        .close())
                .isInstanceOf(InvalidValuesException.class)
                .hasMessageContaining("null");
    }

    @Test
    void aGraphMayHaveNoEdgesOrNothingAtAll() {
        try (var nothing = graphs.project("none", roads(List.of()));
                var alone =
                        graphs.project("alone", roads(List.of()).undirected().nodes(List.of(new Town("a"))))) {
            assertThat(nothing.stream(degree().relationshipWeightProperty("km")).list(Score.class))
                    .isEmpty();
            assertThat(alone.stream(degree().relationshipWeightProperty("km")).list(Score.class))
                    .containsExactly(new Score(new Town("a"), 0));
        }
    }

    @Test
    void anEndlessStreamIsRefusedAtTheBudget() {
        GdsGraphs small =
                graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxEstimatedBytes(8 << 20)));
        var endless = Edges.of(Stream.iterate(0L, key -> key + 1), key -> key, key -> key + 1);
        assertThatThrownBy(() -> small.project("endless", endless).close())
                .isInstanceOf(AnalyticsRejectedException.class)
                .hasMessageContainingAll("was stopped after", "max-estimated-bytes");
    }

    @Test
    void aStreamIsClosedEvenIfItIsNeverRead() {
        AtomicBoolean closed = new AtomicBoolean();
        var edges = Edges.of(ROADS.stream().onClose(() -> closed.set(true)), Road::from, Road::to);
        graphs.close();
        assertThatThrownBy(() -> graphs.project("roads", edges).close())
                .isInstanceOf(AnalyticsCancelledException.class);
        assertThat(closed).isTrue();
    }

    @Test
    @Tag("slow")
    void theReservationCoversTheGraph() {
        Random random = new Random(1);
        var edges = Edges.of(random.ints(50_000, 0, 10_000).boxed(), key -> key, key -> random.nextInt(10_000))
                .weight("w", key -> random.nextDouble())
                .undirected();
        try (var graph = graphs.project("edges", edges);
                var generated = graphs.catalog()
                        .generate(
                                "random",
                                RandomGraph.of(10_000, 5)
                                        .weight("w", 0, 1)
                                        .undirected()
                                        .randomSeed(1))) {
            for (ProjectedGraph each : List.of(graph, generated)) {
                Record measured = server.run(
                                "CALL gds.graph.list($name) YIELD sizeInBytes, relationshipCount",
                                Map.of("name", each.name()))
                        .get(0);
                assertThat(each.size().relationshipCount())
                        .isEqualTo(100_000)
                        .isEqualTo(measured.get(1).asLong());
                assertThat(each.estimate(degree()).graphBytes())
                        .as(each.name())
                        .isGreaterThanOrEqualTo(measured.get(0).asLong());
            }
        }
    }
}
