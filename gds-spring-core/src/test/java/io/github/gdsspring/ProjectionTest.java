package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.triangleCount;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.ReplaceOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectionTest extends ServerTest {

    /** Passes everything, and so only forces the Cypher path. */
    private static final Filter ANY_ACCOUNT = Filter.notEqualTo("accountNumber", "");

    private static StoreProjection accounts(boolean filtered) {
        return Projection.nodes("Account", n -> filtered ? n.where(ANY_ACCOUNT) : n);
    }

    private List<String> arcs(Projection projection, String property) {
        try (ProjectedGraph graph = graphs.project("arcs", projection)) {
            return server.run("""
                            CALL gds.graph.relationshipProperty.stream($graph, $property) YIELD sourceNodeId, targetNodeId, propertyValue
                            RETURN gds.util.asNode(sourceNodeId).accountNumber + gds.util.asNode(targetNodeId).accountNumber + '=' + propertyValue""", Map.of("graph", graph.name(), "property", property)).stream()
                    .map(row -> row.get(0).asString())
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void orientsAndMergesAlikeNativelyAndByCypher(boolean filtered) {
        run("""
                CREATE (a:Account {accountNumber: 'a'}), (b:Account {accountNumber: 'b'}),
                       (a)-[:T {w: 1}]->(b), (a)-[:T {w: 2.5}]->(b), (b)-[:T {w: 4}]->(a), (b)-[:T]->(a), (a)-[:T {w: 9}]->(:Other)""");
        BiFunction<UnaryOperator<RelationshipSelection>, String, List<String>> arcs =
                (how, property) -> arcs(accounts(filtered).relationships("T", how), property);

        assertThat(arcs.apply(r -> r.property("w", 7), "w"))
                .containsExactlyInAnyOrder("ab=1.0", "ab=2.5", "ba=4.0", "ba=7.0");
        assertThat(arcs.apply(r -> r.reversed().sum("w", 7), "w")).containsExactlyInAnyOrder("ba=3.5", "ab=11.0");
        assertThat(arcs.apply(r -> r.undirected().sum("w", 7), "w")).containsExactlyInAnyOrder("ab=14.5", "ba=14.5");
        assertThat(arcs.apply(r -> r.count("n"), "n")).containsExactlyInAnyOrder("ab=2.0", "ba=2.0");
        Property w = Property.named("w").defaultValue(3);
        assertThat(arcs.apply(r -> r.property(w.aggregation(Aggregation.MIN).as("least")), "least"))
                .containsExactlyInAnyOrder("ab=1.0", "ba=3.0");
        assertThat(arcs.apply(r -> r.property(w.aggregation(Aggregation.MAX)), "w"))
                .containsExactlyInAnyOrder("ab=2.5", "ba=4.0");
        try (ProjectedGraph graph = graphs.project(
                "distinct",
                accounts(filtered).relationships("T", r -> r.undirected().distinct()))) {
            assertThat(graph.size()).isEqualTo(new GraphSize(2, 2));
        }
    }

    @Test
    void filtersByTimeWindowAndTenantAndKeepsIsolatedNodes() {
        run("""
                CREATE (a:Account {accountNumber: 'a', tenant: 'X'}), (b:Account {accountNumber: 'b', tenant: 'X'}),
                       (c:Account {accountNumber: 'c', tenant: 'X'}), (y:Account {accountNumber: 'y', tenant: 'Y'}),
                       (a)-[:T {at: datetime('2024-06-01T00:00Z')}]->(b), (a)-[:T {at: datetime('2020-01-01T00:00Z')}]->(c),
                       (a)-[:T {at: datetime('2024-06-01T00:00Z')}]->(y)""");
        enum Tenant {
            X
        }
        var window = Projection.nodes("Account")
                .eachLabel(n -> n.where(Filter.equalTo("tenant", Tenant.X)))
                .relationships("T", r -> r.where(Filter.atLeast("at", Instant.parse("2024-01-01T00:00:00Z"))));

        try (ProjectedGraph graph = graphs.project("window", window)) {
            assertThat(scores(graph.stream(degree().nodeLabels("Account").relationshipTypes("T"))))
                    .isEqualTo(Map.of("a", 1.0, "b", 0.0, "c", 0.0));
        }
    }

    @Test
    void refusesAFilterThatCannotBeComparedWithWhatIsStored() {
        createAccounts();

        assertThatExceptionOfType(InvalidValuesException.class)
                .isThrownBy(() -> graphs.project(
                                "x",
                                accounts(false)
                                        .relationships(
                                                "TRANSFER", r -> r.where(Filter.atLeast("amount", Instant.EPOCH))))
                        .close())
                .withMessageContainingAll("'amount'", "ZONED DATETIME", "INTEGER");
        assertThatExceptionOfType(InvalidValuesException.class)
                .isThrownBy(() -> graphs.project(
                                "x", Projection.nodes("Account", n -> n.where(Filter.in("accountNumber", List.of(7)))))
                        .close());
    }

    @Test
    void aLabelOrTypeThatMatchesNothingCanStillBeNamed() {
        createAccounts();
        run("MATCH (a:Account {accountNumber: 'a'}) CREATE (a)-[:OWNS {amount: 1}]->(:Card {active: false})");
        var projection = Projection.nodes("Account")
                .nodes("Card", n -> n.where(Filter.equalTo("active", true)))
                .relationships("TRANSFER", r -> r.undirected().property("amount"))
                .relationships("OWNS", r -> r.undirected().property("amount"));

        try (ProjectedGraph graph = graphs.project("partly-empty", projection)) {
            assertThat(graph.stream(degree().nodeLabels("Card")).list()).isEmpty();
            assertThat(scores(
                            graph.stream(degree().nodeLabels("Card", "Account").relationshipWeightProperty("amount"))))
                    .containsEntry("c", 21.0);
            assertThat(graph.stats(louvain().relationshipTypes("OWNS").relationshipWeightProperty("amount"))
                            .communityCount())
                    .isEqualTo(7);
        }
    }

    @Test
    void aKnownNameThatMatchesNothingGivesAnEmptyGraphAndEmptyResults() {
        run("CREATE (n:Former)-[r:FORMER {w: 1}]->(n) DELETE r, n");
        List<Supplier<ProjectedGraph>> empties = List.of(
                () -> graphs.project(
                        "native", Projection.nodes("Former").relationships("FORMER", r -> r.property("w"))),
                () -> graphs.project(
                        "optional",
                        Projection.nodes("NeverSeen", NodeSelection::optional)
                                .relationships("NEVER_SEEN", RelationshipSelection::optional)),
                () -> graphs.project(
                        "rows",
                        Projection.cypher("MATCH (source:Former)-[r]->(target) RETURN source, target, r.w AS w")),
                () -> graphs.project(
                        "bare", Projection.cypher("MATCH (source:Former)-->(target) RETURN source, target")),
                () -> graphs.projectCypher(
                        "raw", "MATCH (a:Former)-->(b) RETURN gds.graph.project($graphName, a, b)", Map.of()));

        for (Supplier<ProjectedGraph> empty : empties) {
            try (ProjectedGraph graph = empty.get()) {
                assertThat(graph.size()).isEqualTo(new GraphSize(0, 0));
                assertThat(server.graphNames()).containsExactly(graph.name());
                assertThat(graph.stats(wcc()).componentCount()).isZero();
                assertThat(graph.mutate(pageRank().relationshipWeightProperty("w"), "rank")
                                .nodePropertiesWritten())
                        .isZero();
                assertThat(graph.stream(knn("rank")).list()).isEmpty();
                boolean byQuery = empties.indexOf(empty) >= 2;
                ReplaceOptions options = byQuery ? ReplaceOptions.defaults().keepOthers() : ReplaceOptions.defaults();
                assertThat(graph.replace(louvain(), "communityId", options).changedNothing())
                        .isTrue();
            }
        }
    }

    @Test
    void namesTheNearestLabelTypeOrProperty() {
        createAccounts();
        Map<Projection, String> nearest = Map.of(
                Projection.nodes("Acount"), "Account",
                Projection.nodes("Account").relationships("transfers"), "TRANSFER",
                Projection.nodes("Account").relationships("TRANSFER", r -> r.property("amuont", 1)), "amount",
                Projection.nodes("Account", n -> n.where(Filter.equalTo("acountNumber", "a"))), "accountNumber",
                Projection.cypher("MATCH (source:Accounts)-->(target) RETURN source, target"), "Account",
                Projection.cypher("MATCH (source)-[r]->(target) WHERE r.amont > 1 RETURN source, target"), "amount");

        nearest.forEach((projection, name) -> assertThatExceptionOfType(UnknownNameException.class)
                .isThrownBy(() -> graphs.project("typo", projection).close())
                .withMessageContaining("Did you mean '" + name + "'?")
                .satisfies(failure -> assertThat(failure.getNearestName()).isEqualTo(name)));
    }

    @Test
    void loadsNodePropertiesOfMixedNumberTypesWithDefaults() {
        run("CREATE (:P {x: 1, v: [1, 2]}), (:P {x: 1.5, v: [0.5, 1.0]}), (:P {x: 0.0 / 0.0}), (:P)-[:R]->(:P)");
        var projection = Projection.nodes("P", n -> n.property("x", 0).property("v", new int[] {0, 0}))
                .relationships("R");

        try (ProjectedGraph graph = graphs.project("mixed", projection)) {
            String stream = "CALL gds.graph.nodeProperty.stream('" + graph.name()
                    + "', '%s') YIELD propertyValue RETURN propertyValue";
            assertThat(column(stream.formatted("x"))).containsExactlyInAnyOrder(1.0, 1.5, 0.0, 0.0, 0.0);
            assertThat(column(stream.formatted("v")))
                    .hasSize(5)
                    .containsOnly(List.of(1.0, 2.0), List.of(0.5, 1.0), List.of(0.0, 0.0));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refusesText(boolean filtered) {
        createAccounts();
        run("MATCH ()-[t {amount: 1}]->() SET t.amount = '1'");

        assertThatExceptionOfType(InvalidValuesException.class)
                .isThrownBy(() -> graphs.project("x", accounts(filtered).eachLabel(n -> n.property("accountNumber")))
                        .close())
                .withMessageContainingAll("accountNumber", "STRING");
        assertThatExceptionOfType(InvalidValuesException.class)
                .isThrownBy(() -> graphs.project(
                                "x", accounts(filtered).relationships("TRANSFER", r -> r.sum("amount")))
                        .close())
                .withMessageContaining("amount");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takesNamesAsTextAndNeverAsCypher(boolean filtered) {
        String odd = "a`) DETACH DELETE n //'{}$x";
        String quoted = "`" + odd.replace("`", "``") + "`";
        run("CREATE (:%1$s {%1$s: 1})-[:%1$s {%1$s: 2}]->(:%1$s {%1$s: 1})".formatted(quoted));
        var projection = Projection.nodes(
                        odd, n -> filtered ? n.property(odd).where(Filter.atLeast(odd, 0)) : n.property(odd))
                .relationships(odd, r -> r.sum(odd));

        try (ProjectedGraph graph = graphs.project(odd, projection)) {
            graph.replace(
                    degree().nodeLabels(odd).relationshipWeightProperty(odd),
                    odd + "2",
                    filtered
                            ? ReplaceOptions.defaults().scope(odd, Filter.atLeast(odd, 0))
                            : ReplaceOptions.defaults());
        }

        assertThat(server.run("MATCH (n:!GdsSpringResult) RETURN n[$key] ORDER BY n[$key]", Map.of("key", odd + "2")))
                .extracting(row -> row.get(0).asDouble())
                .containsExactly(0.0, 2.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"50%s off", " padded "})
    void loadsNamesThatGdsStumblesOver(String odd) {
        run("CREATE (:`%1$s` {`%1$s`: 1})-[:`%1$s` {`%1$s`: 2}]->(:`%1$s` {`%1$s`: 1})".formatted(odd));

        try (ProjectedGraph graph = graphs.projectNative(
                odd, Map.of(odd, Map.of("properties", odd)), Map.of(odd, Map.of("properties", odd)))) {
            assertThat(graph.stats(wcc().nodeLabels(odd).relationshipTypes(odd)).componentCount())
                    .isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void projectsEverything(boolean filtered) {
        createAccounts();
        var all = Projection.nodes(Projection.ALL, n -> filtered ? n.where(ANY_ACCOUNT) : n)
                .relationships(Projection.ALL, r -> r.undirected().property("amount"));

        try (ProjectedGraph graph = graphs.project("all", all)) {
            assertThat(graph.size()).isEqualTo(new GraphSize(7, 14));
            assertThat(graph.stats(triangleCount()).globalTriangleCount()).isEqualTo(2);
            graph.mutate(nodeSimilarity(), "SIMILAR", "score");
            assertThat(scores(graph.stream(degree().relationshipWeightProperty("amount"))))
                    .containsEntry("c", 21.0);
        }
    }

    @Test
    void projectsTheRowsOfAQuery() {
        createPurchases();
        run("CREATE (:Product {id: 'p4'})");
        record Scored(String id, double score) {}
        var boughtWith = Projection.cypher("""
                        MATCH (source:Product)
                        OPTIONAL MATCH (source)<-[:PURCHASED]-(c)-[:PURCHASED]->(target) WHERE source.id < target.id AND c.id <> $skip
                        RETURN source, target, count(c) AS customers;""", Map.of("skip", UUID.randomUUID()))
                .type("BOUGHT_WITH")
                .undirected();

        try (ProjectedGraph graph = graphs.project("products", boughtWith)) {
            assertThat(graph.stream(degree().nodeLabels("Product")
                                    .relationshipTypes("BOUGHT_WITH")
                                    .relationshipWeightProperty("customers"))
                            .list(Scored.class))
                    .containsExactlyInAnyOrder(
                            new Scored("p1", 2), new Scored("p2", 3), new Scored("p3", 1), new Scored("p4", 0));
        }
    }

    @Test
    void refusesQueriesThatItCouldNotCleanUpOrUnderstand() {
        createAccounts();

        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> graphs.project("x", Projection.cypher("MATCH (a)-->(b) RETURN a, b"))
                        .close())
                .withMessageContaining("source and target");
        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> graphs.project(
                                "x", Projection.cypher("MATCH (source)-[r]->(target) DELETE r RETURN source, target"))
                        .close())
                .withMessageContaining("changes the database");
        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> graphs.projectCypher("x", "MATCH (a) RETURN gds.graph.project('mine', a)", Map.of())
                        .close())
                .withMessageContaining("$graphName");
        assertThat(count("()-->()")).isEqualTo(7);
    }

    @Test
    void neverLooksUpPlainNumbersAsNodes() {
        createAccounts();
        record ById(long nodeId, double score) {}

        try (ProjectedGraph graph =
                graphs.projectCypher("numbers", "RETURN gds.graph.project($graphName, 1, 987654321)", Map.of())) {
            assertThat(graph.stream(degree()).list(ById.class))
                    .containsExactly(new ById(1, 1), new ById(987_654_321, 0));
            assertThatThrownBy(() -> graph.stream(degree()).list(Ranked.class)).hasMessageContaining("plain numbers");
            assertThatThrownBy(() -> graph.replace(degree(), "degree")).hasMessageContaining("plain numbers");
        }
    }

    @Test
    void readsEveryShorthandOfTheNativeSyntaxAndRefusesMisspeltKeys() {
        assertThat(Projection.fromNative(
                        Map.of("Person", Map.of("label", "User", "properties", Map.of("years", "age"))),
                        List.of(
                                "A",
                                Map.of(
                                        "B",
                                        Map.of(
                                                "orientation",
                                                "undirected",
                                                "properties",
                                                Map.of("w", Map.of("defaultValue", 0.85f, "aggregation", "SUM")))))))
                .isEqualTo(Projection.nodes(
                                "User",
                                n -> n.as("Person")
                                        .property(Property.named("age").as("years")))
                        .relationships("A")
                        .relationships("B", r -> r.undirected().sum("w", 0.85)));
        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> Projection.fromNative(
                        "A", Map.of("B", Map.of("properties", Map.of("w", Map.of("defaultValeu", 1))))))
                .withMessageContaining("Did you mean 'defaultValue'?");
        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> Projection.fromNative("A", Map.of("B", Map.of("orientation", "DIRECTED"))))
                .withMessageContaining("NATURAL");
    }

    /** Several loading threads number the nodes in the order of their race, which Louvain's result depends on. */
    @Test
    void loadsWithOneThreadSoThatRerunsSeeTheSameGraph() {
        createAccounts();

        for (boolean filtered : List.of(false, true)) {
            try (ProjectedGraph graph = graphs.project("one", accounts(filtered).relationships("TRANSFER"))) {
                assertThat(column("CALL gds.graph.list('" + graph.name()
                                + "') YIELD configuration RETURN configuration.readConcurrency"))
                        .containsExactly(1L);
            }
        }
    }

    @Test
    void notEqualToKeepsWhatLacksThePropertyAndEverythingLeavesOutLocks() {
        createAccounts();
        run("MATCH ()-[t {amount: 1}]->() SET t.status = 'VOID' CREATE (:shedlock {name: 'job'})");

        try (ProjectedGraph valid = graphs.project(
                        "valid",
                        accounts(false).relationships("TRANSFER", r -> r.where(Filter.notEqualTo("status", "VOID"))));
                ProjectedGraph all = graphs.projectNative("all", "*", "*")) {
            assertThat(valid.size()).isEqualTo(new GraphSize(7, 6));
            assertThat(all.size()).isEqualTo(new GraphSize(7, 7));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"undirectedRelationshipType: ['*']", "orientation: 'UNDIRECTED'"})
    void refusesAKeyThatTheAggregationWouldIgnore(String setting) {
        String query = "MATCH (a)-->(b) RETURN gds.graph.project($graphName, a, b, {}, {" + setting + "})";

        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> graphs.projectCypher("x", query, Map.of()).close())
                .withMessageContaining("Did you mean 'undirectedRelationshipTypes'?");
    }

    @Test
    void sampledBetweennessRunsWhereNoRelationshipMatched() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project(
                "none", accounts(false).relationships("TRANSFER", r -> r.where(Filter.atLeast("amount", 99))))) {
            assertThat(scores(graph.stream(betweenness().samplingSize(2))).values())
                    .hasSize(7)
                    .containsOnly(0.0);
        }
    }
}
