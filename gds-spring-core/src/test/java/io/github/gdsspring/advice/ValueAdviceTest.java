package io.github.gdsspring.advice;

import static io.github.gdsspring.algorithm.Algorithms.conductance;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.harmonic;
import static io.github.gdsspring.algorithm.Algorithms.kmeans;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.labelPropagation;
import static io.github.gdsspring.algorithm.Algorithms.longestPath;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.scaleProperties;
import static io.github.gdsspring.algorithm.Algorithms.sllpa;
import static io.github.gdsspring.algorithm.Algorithms.spanningTree;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.algorithm.Scaler;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.Computed;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Values that would make an algorithm wrong, in each way of making a graph, and results that are no numbers. */
class ValueAdviceTest extends AdviceServerTest {

    private static final String RAW = """
            MATCH (s:Account) OPTIONAL MATCH (s)-[r:TRANSFER]->(t)
            RETURN gds.graph.project($graphName, s, t, {sourceNodeProperties: s {.x, .v}, targetNodeProperties: t {.x, .v},
              relationshipProperties: r {.amount}}, {undirectedRelationshipTypes: ['*']})""";
    private static final StoreProjection VALUES = Projection.nodes(
                    "Account", n -> n.property("x").property("v"))
            .relationships("TRANSFER", r -> r.undirected().property("amount"));

    @Override
    protected String[] fixture() {
        return new String[] {
            super.fixture()[0], super.fixture()[1], "MATCH (a:Account) SET a.x = a.age - 1.0, a.v = [1.0, a.age / 10.0]"
        };
    }

    @Test
    void aVectorOfAnotherLengthOrWithAFlawIsRefusedInEveryGraph() {
        Map.of("[1.0]", "another length", "[1.0, 0.0 / 0.0]", "missing or NaN", "[1.0, -1.0 / 0.0]", "infinite")
                .forEach((vector, cause) -> {
                    String node = change("a.v = " + vector);
                    inEveryGraph(graph -> refused(
                            InvalidValuesException.class,
                            () -> graph.stream(knn("v")).list(),
                            "'v'",
                            cause,
                            node,
                            "filter"));
                });
        try (ProjectedGraph all = graphs.project("advice", VALUES);
                ProjectedGraph others =
                        all.catalog().filter("others", GraphFilter.all().nodes(Filter.notEqualTo("x", 2.0)))) {
            assertThat(others.stream(knn("v").topK(1)).list()).hasSize(6);
        }
    }

    @Test
    void aQuerysNumberThatDoesNotFitTheTypeOfItsFirstIsRefusedRatherThanCut() {
        String query = """
                MATCH (s:Account) WITH s, CASE WHEN s.age = 1 THEN $first ELSE $later END AS x ORDER BY s.age
                RETURN gds.graph.project($graphName, s, null, {sourceNodeProperties: {x: %s}, targetNodeProperties: null})""";
        Map<String, Map<String, Object>> mixed = Map.of(
                "toFloat(x)", Map.of("first", 1, "later", 2.5),
                "toFloatList(x)", Map.of("first", List.of(1, 2), "later", List.of(1.5, 2.5)));

        mixed.forEach((converted, values) -> {
            refused(
                    InvalidValuesException.class,
                    () -> size(graphs.projectCypher("advice", query.formatted("x"), values)),
                    "toFloat or toFloatList");
            try (ProjectedGraph graph = graphs.projectCypher("advice", query.formatted(converted), values)) {
                assertThat(server.run(
                                        "MATCH (a:Account {age: 7}) RETURN gds.util.nodeProperty($graph, a, 'x')",
                                        Map.of("graph", graph.name()))
                                .get(0)
                                .get(0)
                                .asObject())
                        .isEqualTo(values.get("later"));
            }
        });
    }

    @Test
    void anEmptyListIsASetLikeAnyOtherButNoVector() {
        run("MATCH (a:Account) SET a.tags = CASE a.age WHEN 1 THEN [] ELSE [1, a.age] END");
        run(
                "MATCH (a:Account) SET a.others = CASE WHEN a.age > 1 THEN [a.age] END WITH a ORDER BY id(a) LIMIT 1 SET a.v = []");
        var projection = Projection.nodes(
                "Account",
                n -> n.property("tags")
                        .property("v")
                        .property("others", List.of())
                        .property(Property.named("v").as("filled").defaultValue(List.of(0.5, 0.5))));

        try (ProjectedGraph graph = graphs.project("advice", projection)) {
            assertThat(graph.stats(knn("tags")).nodesCompared()).isEqualTo(7);
            assertThat(graph.stats(knn("others")).nodesCompared()).isEqualTo(7);
            refused(InvalidValuesException.class, () -> graph.stats(knn("v")), "missing", elementId("a"), "default");
            assertThat(graph.stats(kmeans("filled").k(1)).centroids().get(0).get(0))
                    .isCloseTo(6.5 / 7, within(1e-9));
        }
    }

    @Test
    void mutatedListsNeedOneLengthToo() {
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            graph.mutate(sllpa(20).minAssociationStrength(0.01).reproducible(), "groups");

            refused(
                    InvalidValuesException.class,
                    () -> graph.stats(scaleProperties(Scaler.MAX, "groups")),
                    "another length");
            assertThat(graph.stats(knn("groups")).nodesCompared())
                    .as("kNN takes them as sets")
                    .isEqualTo(7);
        }
    }

    @Test
    void anInfinitePropertyOrWeightIsRefusedInEveryGraphAndNothingIsStored() {
        String node = change("a.x = 1.0 / 0.0");
        run("MATCH ()-[t:TRANSFER {amount: 1}]->() SET t.amount = 1.0 / 0.0");
        var weighted = pageRank().relationshipWeightProperty("amount");

        inEveryGraph(graph -> {
            refused(
                    InvalidValuesException.class,
                    () -> graph.write(scaleProperties(Scaler.MAX, "x"), "result"),
                    "'x' is infinite",
                    node);
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(fastRP(4).featureProperties("x").propertyRatio(1))
                            .list(),
                    "'x' is infinite");
            refused(
                    InvalidValuesException.class,
                    () -> graph.write(weighted, "result"),
                    "'amount' is infinite",
                    "Filter.lessThan(\"amount\", 1e100)");
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(spanningTree(A).relationshipWeightProperty("amount"))
                            .list(),
                    "'amount' is infinite");
        });
        try (ProjectedGraph graph = graphs.project(
                "advice",
                Edges.of(List.of(1), edge -> "p", edge -> "q").weight("amount", edge -> Double.NEGATIVE_INFINITY))) {
            refused(
                    InvalidValuesException.class,
                    () -> graph.stats(wcc().relationshipWeightProperty("amount")),
                    "infinite",
                    "node 'p'");
        }

        assertThat(count("(a) WHERE a.result IS NOT NULL")).isZero();
        var finite = Projection.nodes("Account")
                .relationships(
                        "TRANSFER",
                        r -> r.property("amount")
                                .where(Filter.greaterThan("amount", -1e100))
                                .where(Filter.lessThan("amount", 1e100)));
        try (ProjectedGraph graph = graphs.project("advice", finite)) {
            assertThat(graph.write(weighted, "result").nodePropertiesWritten()).isEqualTo(7);
        }
    }

    /** The account a has an x of 0, and a PageRank from b does not reach g. */
    @Test
    void theLogarithmOfZeroIsNeitherHandedOverNorKeptNorStored() {
        String a = elementId("a");
        var scaled = scaleProperties(Scaler.LOG, "x");
        var ranks = pageRank().sourceNodes(account("b")).scaler(Scaler.LOG);

        try (ProjectedGraph graph = graphs.project("advice", VALUES)) {
            Map<String, ?> before = graph.catalog().describe().labels();
            refused(InvalidValuesException.class, () -> graph.stream(scaled).list(), a, "logarithm of 0", "MIN_MAX");
            refused(InvalidValuesException.class, () -> graph.stream(scaled).forEach(row -> {}), a);
            refused(InvalidValuesException.class, () -> graph.mutate(scaled, "result"), a);
            refused(InvalidValuesException.class, () -> graph.write(scaled, "result"), a);
            refused(InvalidValuesException.class, () -> graph.replace(scaled, "result"), a);
            refused(InvalidValuesException.class, () -> graph.write(ranks, "result"), elementId("g"));
            refused(InvalidValuesException.class, () -> graph.replace(ranks, "result"), elementId("g"));

            assertThat(count("(a) WHERE a.result IS NOT NULL")).isZero();
            assertThat(graphs.results().list()).isEmpty();
            assertThat(graph.catalog().describe().labels()).isEqualTo(before);
            assertThat(graph.write(scaleProperties(Scaler.MIN_MAX, "x"), "result")
                            .nodePropertiesWritten())
                    .isEqualTo(7);
            assertThat(column("MATCH (a:Account {accountNumber: 'd'}) RETURN a.result"))
                    .containsExactly(List.of(0.5));
            assertThat(graph.catalog().describe().labels()).isEqualTo(before);
        }
    }

    @Test
    void aRefusedMutateLeavesWhatTheUsersOwnQueryAdded() {
        try (ProjectedGraph graph = graphs.project("advice", VALUES)) {
            graph.stats(knn("v"));
            server.run("CALL gds.degree.mutate($graph, {mutateProperty: 'own'})", Map.of("graph", graph.name()));

            refused(
                    InvalidValuesException.class,
                    () -> graph.mutate(scaleProperties(Scaler.LOG, "x"), "result"),
                    "logarithm");

            assertThat(graph.catalog().describe().labels().get("Account")).containsExactlyInAnyOrder("x", "v", "own");
        }
    }

    @Test
    void topDoesNotPassOverANanThatItsRecordDoesNotRead() {
        record Key(String accountNumber) {}
        try (ProjectedGraph graph =
                graphs.project("advice", Projection.nodes("Account", n -> n.where(Filter.equalTo("age", 1))))) {
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(harmonic()).top(1).list(Key.class),
                    "'score'",
                    elementId("a"),
                    "no relationship");
        }
    }

    @Test
    void aHugeCostIsRefusedOnlyWhereItAddsUpToInfinity() {
        run("MATCH (from)-[t:TRANSFER]->() WHERE from.accountNumber IN ['c', 'd'] SET t.amount = 1e308");
        var projection = Projection.nodes("Account").relationships("TRANSFER", r -> r.property("amount"));

        try (ProjectedGraph graph = graphs.project("advice", projection)) {
            assertThat(graph.stream(dijkstra(A, account("c")).relationshipWeightProperty("amount"))
                            .single()
                            .totalCost())
                    .isEqualTo(20);
            var far = dijkstra(A, account("e")).relationshipWeightProperty("amount");
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(far).list(),
                    "'totalCost'",
                    elementId("e"),
                    "overflowed");
            refused(InvalidValuesException.class, () -> graph.write(far, "ROUTE"), "overflowed");
            refused(InvalidValuesException.class, () -> graph.mutate(far, "ROUTE"), "too large");
            refused(
                    InvalidValuesException.class,
                    () -> graph.stats(pageRank().relationshipWeightProperty("amount")),
                    "too large");
        }
    }

    @Test
    void communityIdsThatWouldFillTheServerAreNumberedAnew() {
        record Member(NodeRef nodeId, long iban) {}
        run("MATCH (a:Account) SET a.iban = a.team * 1000000000000000");
        Function<String, Projection> with =
                name -> Projection.nodes("Account", n -> n.property(name)).relationships("TRANSFER");

        try (ProjectedGraph graph = graphs.project("advice", with.apply("iban"))) {
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(conductance("iban")).list(),
                    "ten digits",
                    "community(name)");
            refused(InvalidValuesException.class, () -> graph.stats(wcc().seedProperty("iban")), "ten digits");
            record Small(NodeRef node, long small) {}
            graph.replace(Computed.nodes(
                            Small.class,
                            graph.catalog().nodeProperties("iban").list(Member.class).stream()
                                    .map(member -> new Small(member.nodeId(), member.iban()))
                                    .toList())
                    .community("small"));
        }
        try (ProjectedGraph graph = graphs.project("advice", with.apply("small"))) {
            assertThat(graph.stream(conductance("small")).list()).hasSize(2);
        }
    }

    @Test
    void nodesWithoutASeedGetNoDefault() {
        run("MATCH (a:Account {team: 1}) SET a.seed = 5");
        var seeded = labelPropagation().seedProperty("seed");

        try (ProjectedGraph graph = graphs.project("advice", Projection.nodes("Account", n -> n.property("seed", -1)));
                ProjectedGraph mended =
                        graphs.project("advice", Projection.nodes("Account", n -> n.property("seed")))) {
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(seeded).list(),
                    "negative seed on 4 nodes",
                    "without a default");
            assertThat(mended.stats(seeded).communityCount()).isEqualTo(5);
            assertThat(graph.stats(wcc().seedProperty("seed")).componentCount()).isEqualTo(5);
        }
    }

    @Test
    void aLongestPathNeedsAGraphWithoutCycles() {
        try (ProjectedGraph graph =
                        graphs.project("advice", Projection.nodes("Account").relationships("TRANSFER"));
                ProjectedGraph forwards = graphs.project(
                        "advice", Projection.cypher(ROWS + "WHERE source.age < target.age " + ENDS, Map.of()))) {
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(longestPath()).list(),
                    "without cycles");
            assertThat(forwards.stream(longestPath()).top(1).single().totalCost())
                    .isEqualTo(5);
        }
    }

    private void inEveryGraph(Consumer<ProjectedGraph> check) {
        try (ProjectedGraph stored = graphs.project("advice", VALUES);
                ProjectedGraph raw = graphs.projectCypher("advice", RAW, Map.of());
                ProjectedGraph derived = stored.catalog().filter("advice", GraphFilter.all())) {
            List.of(stored, raw, derived).forEach(check);
        }
    }

    /** Changes the account c, and returns its element id. */
    private String change(String assignment) {
        run("MATCH (a:Account {accountNumber: 'c'}) SET " + assignment);
        return elementId("c");
    }

    private String elementId(String number) {
        return column("MATCH (a:Account {accountNumber: '%s'}) RETURN elementId(a)".formatted(number))
                .get(0)
                .toString();
    }
}
