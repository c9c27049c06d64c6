package io.github.gdsspring.catalog;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.triangleCount;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.LeaseLostException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DerivedGraphsTest extends ServerTest {

    private record Keyed(long key) {}

    private static List<Long> kept(ProjectedGraph graph, GraphFilter filter) {
        try (var part = graph.catalog().filter("part", filter)) {
            return keys(part);
        }
    }

    private static List<Long> keys(ProjectedGraph graph) {
        return graph.stream(degree()).list(Keyed.class).stream()
                .map(Keyed::key)
                .sorted()
                .toList();
    }

    @Test
    void filtersCompareExactlyAndFailWhatLacksTheProperty() {
        run("""
                CREATE (:N {key: 0, i: 1, f: 0.000001}), (:N {key: 1, i: 2, f: 0.000002}), (:N {key: 2, i: 3, f: 0.3}),
                    (:N {key: 3}), (:Other {key: 4})""");
        try (var graph = graphs.project(
                "n", Projection.nodes("N", n -> n.property("i").property("f")).nodes("Other"))) {
            Map<Filter, List<Long>> expected = Map.of(
                    Filter.greaterThan("f", 0.000001), List.of(1L, 2L),
                    Filter.atMost("f", 0.000001), List.of(0L),
                    Filter.lessThan("f", 0.3), List.of(0L, 1L),
                    Filter.notEqualTo("f", 0.000002), List.of(0L, 2L, 3L, 4L),
                    Filter.notEqualTo("i", 2), List.of(0L, 2L, 3L, 4L),
                    Filter.atLeast("i", 1.5), List.of(1L, 2L),
                    Filter.lessThan("i", 3), List.of(0L, 1L),
                    Filter.in("i", List.of(1, 2.5, 3)), List.of(0L, 2L));
            expected.forEach(
                    (filter, keys) -> assertThat(kept(graph, GraphFilter.all().nodes(filter)))
                            .as("%s", filter)
                            .isEqualTo(keys));
            Map<String, List<Long>> expressions = Map.of(
                    "n.f > 0.000001", List.of(1L, 2L),
                    "1.5<=n.`i`", List.of(1L, 2L),
                    "n.i < 3 AND NOT n.f = 2e-6", List.of(0L),
                    "n.i <> 2 AND n:N", List.of(0L, 2L, 3L),
                    "n.i > -1 XOR n.i > 2", List.of(0L, 1L),
                    "n.i <= n.i", List.of(0L, 1L, 2L));
            expressions.forEach((expression, keys) -> assertThat(
                            kept(graph, GraphFilter.all().nodes(expression, Map.of())))
                    .as(expression)
                    .isEqualTo(keys));
            assertThat(kept(graph, GraphFilter.all().nodeLabels("Other"))).containsExactly(4L);
            assertThat(kept(graph, GraphFilter.all().nodes("n:Other OR n.i > $least", Map.of("least", 2))))
                    .containsExactly(2L, 4L);
            assertThat(kept(graph, GraphFilter.all().nodes(Filter.greaterThan("i", 9))))
                    .isEmpty();
            assertThatThrownBy(() -> kept(graph, GraphFilter.all().nodeLabels("Otter")))
                    .isInstanceOf(UnknownNameException.class);
            assertThatThrownBy(() -> kept(graph, GraphFilter.all().nodes(Filter.atLeast("g", 1))))
                    .isInstanceOf(UnknownNameException.class);
        }
        assertThatThrownBy(
                        () -> GraphFilter.all().nodes("n.i > $least", Map.of()).toString())
                .hasMessageContaining("$least");
        assertThatThrownBy(() -> GraphFilter.all()
                        .nodes(Filter.equalTo("i", "1 OR true"))
                        .toString())
                .isInstanceOf(InvalidOptionException.class);
    }

    @Test
    void aRelationshipFilterPassesOverTypesThatLackTheProperty() {
        run(
                "CREATE (a:N)-[:PAID {amount: 5}]->(b:N), (a)-[:PAID {amount: 1}]->(b), (a)-[:KNOWS]->(b), (a)-[:RATED {stars: 9}]->(b)");
        var projection = Projection.nodes("N")
                .relationships("PAID", r -> r.undirected().property("amount"))
                .relationships("RATED", r -> r.property("stars"))
                .relationships("KNOWS");
        try (var graph = graphs.project("n", projection);
                var large =
                        graph.catalog().filter("large", GraphFilter.all().relationships(Filter.atLeast("amount", 2)))) {
            assertThat(large.size()).isEqualTo(new GraphSize(2, 2));
            assertThat(large.stats(triangleCount()).globalTriangleCount()).isZero();
            try (var either = graph.catalog()
                    .filter("either", GraphFilter.all().relationships("r.amount > 2 OR r.stars < 2", Map.of()))) {
                assertThat(either.size()).isEqualTo(new GraphSize(2, 2));
            }
        }
    }

    @Test
    void aDerivedGraphOutlivesItsParentAndKeepsItsAnchorButNotItsMemory() {
        createRing(10);
        ProjectedGraph parent = graphs.project("parent", ring());
        ProjectedGraph child = parent.catalog().filter("child", GraphFilter.all());
        ProjectedGraph grandchild = child.catalog().filter("grandchild", GraphFilter.all());
        parent.close();
        child.close();
        try (grandchild) {
            assertThat(server.graphNames()).containsExactly(grandchild.name());
            await().untilAsserted(() -> assertThat(leases().stream()
                            .collect(Collectors.toMap(
                                    lease -> lease.get("graph").asString(),
                                    lease -> lease.get("reservedBytes").asLong() > 0)))
                    .isEqualTo(Map.of(parent.name(), false, grandchild.name(), true)));
            assertThat(graphs.operations().sweep()).isEmpty();
            assertThat(keys(grandchild)).hasSize(10);
            assertThatThrownBy(() ->
                            parent.catalog().filter("late", GraphFilter.all()).close())
                    .isInstanceOf(GraphGoneException.class);

            server.run("""
                    SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.gdsSpring = 'anchor' AND metaData.graph = $graph
                    TERMINATE TRANSACTIONS id YIELD message RETURN message""", Map.of("graph", parent.name()));
            assertThatThrownBy(() -> keys(grandchild)).isInstanceOf(LeaseLostException.class);
        }
    }

    @Test
    void whatWasLearntOfTheParentHolds() {
        run("CREATE (a:N {key: 0})-[:NEXT {w: -1}]->(b:N {key: 1}), (a)-[:NEXT {w: 3}]->(b)");
        try (var graph = graphs.project(
                        "n", Projection.nodes("N", n -> n.property("key")).relationships("NEXT", r -> r.sum("w")));
                var copy = graph.catalog().filter("copy", GraphFilter.all());
                var both = graph.catalog().toUndirected("both", "NEXT", "NEAR", Aggregation.SUM)) {
            for (ProjectedGraph derived : List.of(copy, both)) {
                assertThatThrownBy(() -> derived.stats(pageRank().relationshipWeightProperty("w")))
                        .hasMessageContaining("negative on 1");
                assertThatThrownBy(() -> derived.write(degree(), "key")).isInstanceOf(PublishRefusedException.class);
            }
        }
    }

    @Test
    void anUndirectedCopyLeavesItsParentDirected() {
        createAccounts();
        try (var graph = graphs.project(
                        "transfers", Projection.nodes("Account").relationships("TRANSFER", r -> r.property("amount")));
                var both = graph.catalog().toUndirected("both", "TRANSFER", "DEALS", Aggregation.SUM)) {
            assertThat(both.catalog().describe().types())
                    .isEqualTo(Map.of("DEALS", new GraphDescription.Type(true, Set.of("amount"))));
            assertThat(both.stats(triangleCount()).globalTriangleCount()).isEqualTo(2);
            assertThat(scores(both.stream(degree().relationshipWeightProperty("amount"))))
                    .containsEntry("c", 21.0)
                    .containsEntry("g", 0.0);
            assertThat(graph.catalog().describe().size()).isEqualTo(new GraphSize(7, 7));
            assertThatThrownBy(() -> both.catalog()
                            .toUndirected("again", "DEALS", "X", Aggregation.NONE)
                            .close())
                    .hasMessageContaining("undirected already");
        }
    }

    @Test
    void samplesKeepTheirShareAndTheirStart() {
        createRing(40);
        run("CREATE (:Other {key: 99})");
        try (var graph = graphs.project(
                "ring",
                Projection.nodes("N").relationships("NEXT", r -> r.undirected().property("w")))) {
            for (Sampling kind :
                    List.of(Sampling.randomWalkWithRestarts(0.25), Sampling.commonNeighbourAwareRandomWalk(0.25))) {
                Sampling sampling = kind.startNodes(NodeRef.of("N", "key", 7))
                        .restartProbability(0.05)
                        .relationshipWeightProperty("w")
                        .nodeLabelStratification()
                        .randomSeed(1);
                try (var sample = graph.catalog().sample("sample", sampling);
                        var again = graph.catalog().sample("again", sampling)) {
                    assertThat(keys(sample)).hasSize(10).contains(7L).isEqualTo(keys(again));
                }
            }
            assertThatThrownBy(() -> graph.catalog()
                            .sample("none", Sampling.randomWalkWithRestarts(0.001))
                            .close())
                    .hasMessageContaining("Raise the ratio");
            assertThatThrownBy(() -> graph.catalog()
                            .sample(
                                    "off",
                                    Sampling.randomWalkWithRestarts(0.5).startNodes(NodeRef.of("Other", "key", 99)))
                            .close())
                    .isInstanceOf(NodeNotInGraphException.class)
                    .hasMessageContaining("Other");
        }
    }

    @Test
    void generatedGraphsAreNumberedFromZero() {
        record Degree(int node, double score) {}
        createAccounts();
        try (var graph = graphs.catalog()
                .generate("random", RandomGraph.of(20, 3).randomSeed(1).weight("w", 2, 2))) {
            assertThat(graph.stream(degree().relationshipWeightProperty("w")).list(Degree.class))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 20)
                            .mapToObj(node -> new Degree(node, 6))
                            .toList());
            assertThat(graph.stream(dijkstra(NodeRef.ofKey(3), NodeRef.ofKey(3L)))
                            .single()
                            .totalCost())
                    .isZero();
            assertThatThrownBy(() -> graph.write(degree(), "d")).hasMessageContaining("not in the database");
        }
        var skewed = RandomGraph.of(4, 2)
                .distribution(RandomGraph.DegreeDistribution.POWER_LAW)
                .undirected()
                .weight("w", 0, 1)
                .randomSeed(1);
        try (var graph = graphs.catalog().generate("skewed", skewed)) {
            assertThat(graph.catalog().describe().types())
                    .isEqualTo(Map.of("REL", new GraphDescription.Type(true, Set.of("w"))));
        }
        assertThatThrownBy(() -> RandomGraph.of(1, 2).toString()).isInstanceOf(InvalidOptionException.class);
    }

    @Test
    void theyArePricedBeforeTheyAreMade() {
        assertThatThrownBy(() -> graphs.catalog()
                        .generate("huge", RandomGraph.of(Long.MAX_VALUE, Long.MAX_VALUE))
                        .close())
                .isInstanceOf(AnalyticsRejectedException.class);
        createRing(10);
        long bytes = graphs.guard().estimate(ring()).totalBytes();
        GdsGraphs tight =
                graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxEstimatedBytes(bytes)));
        try (var graph = tight.project("ring", ring())) {
            assertThatThrownBy(() ->
                            graph.catalog().filter("copy", GraphFilter.all()).close())
                    .isInstanceOf(AnalyticsRejectedException.class);
            assertThat(server.graphNames()).containsExactly(graph.name());
        }
    }

    @Test
    @Tag("slow")
    void whatAFilterEmptiedIsStillKnown() {
        createRing(4);
        var projection = Projection.nodes("N", n -> n.property("key")).relationships("NEXT", r -> r.property("w"));
        for (GraphFilter filter : List.of(
                GraphFilter.all().nodes(Filter.lessThan("key", 0)),
                GraphFilter.all().relationships(Filter.lessThan("w", 0)))) {
            try (var graph = graphs.project("ring", projection);
                    var bare = graph.catalog().filter("bare", filter);
                    var again = bare.catalog()
                            .filter("again", filter.nodeLabels("N").relationshipTypes("NEXT"));
                    var both = bare.catalog().toUndirected("both", "NEXT", "NEAR", Aggregation.NONE);
                    var sample = bare.catalog()
                            .sample("sample", Sampling.randomWalkWithRestarts(1).relationshipWeightProperty("w"))) {
                assertThat(List.of(again.size(), both.size(), sample.size())).containsOnly(bare.size());
                assertThat(bare.catalog().nodeProperties("key").list())
                        .hasSize((int) bare.size().nodeCount());
                assertThat(bare.catalog().relationships("NEXT", "w").list()).isEmpty();
                assertThat(both.stats(triangleCount().relationshipTypes("NEAR")).globalTriangleCount())
                        .isZero();
            }
        }
    }

    @Test
    void aGraphWithoutLabelsOrTypesHasTheSameVerbs() {
        createRing(4);
        try (var graph = graphs.projectNative("all", "*", "*");
                var both = graph.catalog().toUndirected("both", "__ALL__", "NEAR", Aggregation.SINGLE)) {
            graph.mutate(degree(), "degree");
            assertThat(both.size()).isEqualTo(new GraphSize(4, 8));
            assertThat(kept(graph, GraphFilter.all().nodes(Filter.equalTo("degree", 1))))
                    .hasSize(4);
            assertThat(graph.catalog().relationships("__ALL__").list()).hasSize(4);
            assertThat(graph.catalog().nodeProperties("degree").list()).hasSize(4);
            assertThatThrownBy(() -> graph.catalog().writeRelationships("__ALL__"))
                    .isInstanceOf(PublishRefusedException.class);
        }
    }

    @Test
    void aChainNeedsTwoPermitsOfWhichTheFirstGraphsLeaseKeepsOne() {
        createRing(10);
        GdsGraphs two = graphs(builder ->
                builder.budget(MemoryBudget.defaults().withMaxOpenGraphs(2).withAdmissionWait(Duration.ofMillis(500))));
        ProjectedGraph graph = two.project("first", ring());
        for (int link = 0; link < 3; link++) {
            try (ProjectedGraph parent = graph) {
                graph = parent.catalog().filter("next", GraphFilter.all());
            }
        }

        try (ProjectedGraph last = graph) {
            assertThat(keys(last)).hasSize(10);
            assertThat(leases()).hasSize(2);
            assertThatThrownBy(() -> two.project("third", ring()).close())
                    .hasMessageContainingAll("derived", "max-open-graphs");
        }
        try (ProjectedGraph one = two.project("one", ring());
                ProjectedGraph other = two.project("other", ring())) {
            assertThat(leases()).hasSize(2);
        }
    }
}
