package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.named;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.triangleCount;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.error.AmbiguousNodeException;
import io.github.gdsspring.error.ConcurrencyLimitException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.result.RowCounts;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DataAccessException;

/** Input on which GDS succeeds and gives wrong scores, or fails without saying why. */
class NoNonsenseTest extends ServerTest {

    static Stream<Function<GdsGraphs, ProjectedGraph>> weighted() {
        return Stream.of(
                graphs -> graphs.project("summed", transfers()),
                graphs -> graphs.project(
                        "filtered", transfers().eachLabel(n -> n.where(Filter.notEqualTo("accountNumber", "")))),
                graphs -> graphs.projectNative("maps", "Account", Map.of("TRANSFER", Map.of("properties", "amount"))),
                graphs -> graphs.project(
                        "rows",
                        Projection.cypher("MATCH (source)-[t]->(target) RETURN source, target, t.amount AS amount")),
                graphs -> graphs.projectCypher(
                        "raw",
                        "MATCH (a)-[t]->(b) RETURN gds.graph.project($graphName, a, b, {relationshipProperties: t {.amount}})",
                        Map.of()));
    }

    @ParameterizedTest
    @MethodSource("weighted")
    void refusesMissingNanAndNegativeWeightsEvenWhereASumHidesThem(Function<GdsGraphs, ProjectedGraph> projection) {
        createAccounts();
        run("MATCH (a {accountNumber: 'a'}), (b {accountNumber: 'b'}) CREATE (a)-[:TRANSFER {odd: true}]->(b)");

        for (Map.Entry<String, String> flaw : Map.of(
                        "null", "missing or NaN", "0.0 / 0.0", "missing or NaN", "-1", "negative")
                .entrySet()) {
            run("MATCH ()-[t {odd: true}]->() SET t.amount = " + flaw.getKey());
            try (ProjectedGraph graph = projection.apply(graphs)) {
                assertThatExceptionOfType(InvalidValuesException.class)
                        .isThrownBy(() -> graph.stream(louvain().relationshipWeightProperty("amount"))
                                .list())
                        .withMessageContainingAll("'amount'", flaw.getValue() + " on 1 ");
                assertThat(graph.stream(louvain()).list()).isNotEmpty();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "0.0 / 0.0", "-1e-300", "-1", "-1.0 / 0.0", "'1'", "true", "[1.0]", "date()"})
    void findsOneFlawedWeightFarFromTheFirstNode(String flawed) {
        run("UNWIND range(1, 500) AS i CREATE (:P)-[:R {w: CASE i WHEN 400 THEN " + flawed + " ELSE 1.0 END}]->(:P)");

        assertThatExceptionOfType(InvalidValuesException.class)
                .isThrownBy(() -> {
                    try (ProjectedGraph graph =
                            graphs.project("one", Projection.nodes("P").relationships("R", r -> r.property("w")))) {
                        graph.stats(pageRank().relationshipWeightProperty("w"));
                    }
                })
                .withMessageContaining("'w'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-0.0", "1e-300", "1e140"})
    void acceptsWeightsAtTheEdgesOfTheRange(String weight) {
        run(
                "CREATE (a:P)-[:R {w: %1$s}]->(b:P), (a)-[:R {w: %1$s}]->(a), (b)-[:R {w: %1$s}]->(a), (b)-[:R {w: %1$s}]->(b)"
                        .formatted(weight));

        try (ProjectedGraph graph =
                graphs.project("edge", Projection.nodes("P").relationships("R", r -> r.property("w")))) {
            assertThat(graph.stream(degree().relationshipWeightProperty("w")).list())
                    .hasSize(2)
                    .allMatch(row -> row.score() == 2 * Double.parseDouble(weight));
        }
    }

    /** Deleting a stored 0 leaves what a deletion during the load does. */
    @ParameterizedTest
    @ValueSource(strings = {"R", Projection.ALL})
    void takesAStoredSumOfZeroAsACost(String type) {
        run("""
                CREATE (a:P {key: 'a'})-[:R {toll: 0}]->(b:P {key: 'b'})-[:R {toll: 2}]->(c:P {key: 'c'}),
                       (b)-[:R {toll: 3}]->(c), (a)-[:R {toll: 9}]->(c)""");
        var projection = Projection.nodes("P")
                .relationships(
                        type,
                        r -> r.undirected()
                                .property(Property.named("toll")
                                        .aggregation(Aggregation.SUM)
                                        .as("cost")));
        var cheapest = dijkstra(NodeRef.of("P", "key", "c"), NodeRef.of("P", "key", "a"))
                .relationshipWeightProperty("cost");

        try (ProjectedGraph before = graphs.project("before", projection);
                ProjectedGraph after = graphs.project("after", projection)) {
            assertThat(before.stream(cheapest).single().totalCost()).isEqualTo(5);
            run("MATCH ()-[r {toll: 0}]->() DELETE r");

            assertThat(after.stream(cheapest).single().totalCost()).isEqualTo(5);
        }
    }

    @Test
    void keepsAnInfiniteWeightApartFromAMissingOne() {
        record Link(@Nullable Double w) {}
        run("CREATE (a:P)-[:R {w: 1.0 / 0.0}]->(a), (a)-[:S {w: 2.0}]->(a), (a)-[:S]->(a), (:Q)-[:T {w: 1.0}]->(a)");
        var projection = Projection.nodes("P")
                .relationships("R", r -> r.property("w"))
                .relationships("S", r -> r.property("w"))
                .relationships("T", r -> r.property("w"));

        try (ProjectedGraph graph = graphs.project("odd", projection)) {
            assertThat(graph.catalog().relationships("R", "w").list(Link.class))
                    .containsExactly(new Link(Double.POSITIVE_INFINITY));
            assertThat(graph.catalog().relationships("S", "w").list(Link.class))
                    .containsExactlyInAnyOrder(new Link(2.0), new Link(null));
            assertThat(graph.size().relationshipCount()).isEqualTo(3);
        }
    }

    @Test
    void aDefaultStandsInForMissingAndNanAndSomeAlgorithmsTakeNegatives() {
        run(
                "CREATE (a:Account {accountNumber: 'a'})-[:T]->(b:Account {accountNumber: 'b'}), (a)-[:T {w: 0.0 / 0.0}]->(b), (b)-[:U {w: -1}]->(a)");
        var projection = Projection.nodes("Account")
                .relationships("T", r -> r.sum("w", 2))
                .relationships("U", r -> r.property("w"));

        try (ProjectedGraph graph = graphs.project("defaults", projection)) {
            assertThat(scores(graph.stream(degree().relationshipTypes("T").relationshipWeightProperty("w"))))
                    .containsEntry("a", 4.0);
            assertThat(graph.stats(wcc().relationshipWeightProperty("w").threshold(3))
                            .componentCount())
                    .isOne();
        }
    }

    @Test
    void refusesAMissingNodePropertyExceptAsASeed() {
        run("CREATE (:P {x: 7})-[:R]->(:P), (:P {x: 9})");
        var projection = Projection.nodes(
                        "P",
                        n -> n.property("x")
                                .property(Property.named("neverSeenSeed").optional()))
                .relationships("R");

        try (ProjectedGraph graph = graphs.project("partial", projection)) {
            assertThatExceptionOfType(InvalidValuesException.class)
                    .isThrownBy(() -> graph.stream(knn("x")).list())
                    .withMessageContaining("missing or NaN on node "
                            + column("MATCH (p:P) WHERE p.x IS NULL RETURN elementId(p)")
                                    .get(0));
            record Component(long componentId) {}
            assertThat(graph.stream(wcc().seedProperty("x")).list(Component.class))
                    .extracting(Component::componentId)
                    .containsExactlyInAnyOrder(7L, 7L, 9L);
            assertThat(graph.stats(wcc().seedProperty("neverSeenSeed")).componentCount())
                    .isEqualTo(2);
        }
    }

    @Test
    void refusesEmbeddingsThatWouldAllBeZeroInEveryMode() {
        createPurchases();

        try (ProjectedGraph graph = graphs.project("directed", purchases())) {
            Stream.<Runnable>of(
                            () -> graph.stream(fastRP(64)).list(),
                            () -> graph.mutate(fastRP(64), "embedding"),
                            () -> graph.write(fastRP(64), "embedding"),
                            () -> graph.replace(fastRP(64), "embedding"))
                    .forEach(call -> assertThatExceptionOfType(UndirectedRequiredException.class)
                            .isThrownBy(call::run)
                            .withMessageContaining("undirected()"));
            assertThat(graph.stream(fastRP(64).iterationWeights(1.0).randomSeed(1))
                            .list())
                    .hasSize(7);
        }
        assertThat(count("(n WHERE n.embedding IS NOT NULL)")).isZero();
    }

    @Test
    void aZeroVectorGetsNoNeighboursAndIsCounted() {
        run("CREATE (:P {v: [1.0, 0.0]}), (:P {v: [1.0, 1.0]}), (:P {v: [0.0, 0.0]})");

        try (ProjectedGraph graph = graphs.project("vectors", Projection.nodes("P", n -> n.property("v")))) {
            assertThat(graph.stream(knn("v")).forEach(row -> {})).isEqualTo(new RowCounts(2, 0, 1));
            assertThat(graph.write(knn("v"), "WRITTEN", "score").relationshipsWritten())
                    .isEqualTo(2);
            assertThat(graph.replace(knn("v"), "REPLACED", "score").zeroVectors())
                    .isOne();
        }
        assertThat(count("(:P {v: [0.0, 0.0]})--()")).isZero();
    }

    @Test
    void laterAlgorithmsSeeAMutatedTypeOnlyIfTheyNameIt() {
        createPurchases();

        try (ProjectedGraph graph = graphs.project("purchases", purchases())) {
            graph.mutate(nodeSimilarity(), "SIMILAR", "score");

            assertThat(graph.size().relationshipCount()).isEqualTo(12);
            assertThat(graph.stream(degree()).top(1).single().score()).isEqualTo(2);
            assertThat(graph.stream(degree().relationshipTypes("SIMILAR").relationshipWeightProperty("score"))
                            .top(1)
                            .single()
                            .score())
                    .isCloseTo(1 + 1 / 3.0, within(1e-9));
        }
    }

    @Test
    void eachCauseHasItsOwnException() {
        createAccounts();
        run("CREATE (:Card {number: 1}), (:Card {number: 1})");
        NodeRef a = NodeRef.of("Account", "accountNumber", "a");

        try (ProjectedGraph graph = graphs.project(
                "directed", Projection.nodes("Account").relationships("TRANSFER", r -> r.property("amount")))) {
            run("CREATE (:Account {accountNumber: 'late'})");
            BiConsumer<Algorithm.Streams<?>, Map.Entry<Class<?>, String>> fails = (algorithm, expected) ->
                    assertThatThrownBy(() -> graph.stream(algorithm).list())
                            .isInstanceOf(DataAccessException.class)
                            .isExactlyInstanceOf(expected.getKey())
                            .hasMessageContaining(expected.getValue());

            fails.accept(triangleCount(), Map.entry(UndirectedRequiredException.class, "'TRANSFER' is directed"));
            fails.accept(degree().concurrency(5), Map.entry(ConcurrencyLimitException.class, "the limit is 4"));
            fails.accept(
                    degree().option("orientaton", "REVERSE"), Map.entry(InvalidOptionException.class, "orientaton"));
            fails.accept(
                    degree().nodeLabels("Acount"), Map.entry(UnknownNameException.class, "Did you mean 'Account'?"));
            fails.accept(
                    degree().relationshipWeightProperty("amont"),
                    Map.entry(UnknownNameException.class, "Did you mean 'amount'?"));
            fails.accept(
                    named("gds.pageRenk", Map.of()),
                    Map.entry(AlgorithmUnavailableException.class, "gds.pageRank.stream"));
            fails.accept(
                    dijkstra(a, NodeRef.of("Account", "accountNumber", "z")),
                    Map.entry(NodeNotFoundException.class, "accountNumber: 'z'"));
            fails.accept(
                    dijkstra(a, NodeRef.of("Card", "number", 1)), Map.entry(AmbiguousNodeException.class, "number: 1"));
            fails.accept(
                    dijkstra(a, NodeRef.of("Account", "accountNumber", "late")),
                    Map.entry(NodeNotInGraphException.class, "accountNumber: 'late'"));

            server.run("CALL gds.graph.drop($name) YIELD graphName", Map.of("name", graph.name()));
            fails.accept(degree(), Map.entry(GraphGoneException.class, graph.name()));
        }
    }

    @Test
    void sendsOnlyWhatWasSetBesideTheServersCores() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            Object sent = graph.stats(named("gds.pageRank", Map.of("dampingFactor", 0.85f)))
                    .get("configuration");

            assertThat(sent)
                    .asInstanceOf(org.assertj.core.api.InstanceOfAssertFactories.MAP)
                    .containsEntry("concurrency", (long)
                            Math.min(4, graphs.operations().serverInfo().processors()))
                    .containsEntry("dampingFactor", 0.85)
                    .containsEntry("sudo", false);
            // GDS's default of 20 iterations is too few even here, which only the summary tells.
            assertThat(graph.stats(pageRank()).didConverge()).isFalse();
            assertThat(graph.stats(pageRank().maxIterations(200)).didConverge()).isTrue();
        }
    }

    @Test
    void aStarRefusesWeightsThatAreNotDistances() {
        run("""
                CREATE (:Town {name: 'a', lat: 0.0, lon: 0.0})-[:ROAD {km: 111.2, hours: 1.5}]->(:Town {name: 'b', lat: 0.0, lon: 1.0})""");
        var roads = Projection.nodes("Town", n -> n.property("lat").property("lon"))
                .relationships("ROAD", r -> r.property("km").property("hours"));
        var route = Algorithms.astar(NodeRef.of("Town", "name", "a"), NodeRef.of("Town", "name", "b"), "lat", "lon");

        try (ProjectedGraph graph = graphs.project("roads", roads)) {
            assertThat(graph.stream(route.relationshipWeightProperty("km"))
                            .single()
                            .totalCost())
                    .isEqualTo(111.2);
            assertThatExceptionOfType(InvalidValuesException.class)
                    .isThrownBy(() -> graph.stream(route.relationshipWeightProperty("hours"))
                            .list())
                    .withMessageContaining("dijkstra");
            assertThatExceptionOfType(InvalidValuesException.class)
                    .isThrownBy(() -> graph.stream(route).list());
        }
    }

    @Test
    void topologicalSortRefusesACycle() {
        run("CREATE (a:Task)-[:BEFORE]->(b:Task)-[:BEFORE]->(c:Task), (c)-[:BACK]->(b), (c)-[:SELF]->(c)");

        try (ProjectedGraph graph =
                graphs.project("tasks", Projection.nodes("Task").relationships("BEFORE", "BACK", "SELF"))) {
            assertThat(graph.stream(Algorithms.topologicalSort().relationshipTypes("BEFORE"))
                            .list())
                    .hasSize(3);
            for (String closing : List.of("BACK", "SELF")) {
                assertThatExceptionOfType(InvalidValuesException.class)
                        .isThrownBy(
                                () -> graph.stream(Algorithms.topologicalSort().relationshipTypes("BEFORE", closing))
                                        .list())
                        .withMessageContaining("cycles");
            }
        }
    }
}
