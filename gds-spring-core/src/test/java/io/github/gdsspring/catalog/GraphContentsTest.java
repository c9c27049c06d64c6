package io.github.gdsspring.catalog;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.GraphCatalog;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.error.LeaseLostException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.result.RowCounts;
import io.github.gdsspring.result.Yield;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.data.neo4j.core.transaction.Neo4jTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class GraphContentsTest extends ServerTest {

    @Test
    void graphsAreListedAndDescribed() {
        createAccounts();
        try (var graph = graphs.project("transfers", transfers())) {
            graph.mutate(degree(), "degree");
            GraphDescription description = graph.catalog().describe();
            assertThat(description.size()).isEqualTo(new GraphSize(7, 14));
            assertThat(description.density()).isCloseTo(14.0 / 42, within(1e-9));
            assertThat(description.labels()).isEqualTo(Map.of("Account", Set.of("degree")));
            assertThat(description.types())
                    .isEqualTo(Map.of("TRANSFER", new GraphDescription.Type(true, Set.of("amount"))));
            assertThat(graphs.catalog().list()).containsExactly(description);
            assertThat(graphs.catalog().describe(graph.name())).contains(description);
            assertThat(graphs.catalog().describe("another")).isEmpty();
        }
    }

    @Test
    void propertiesAndRelationshipsAreReadIntoRecords() {
        record Person(
                String name, @Nullable Long age, @Nullable Double height, double[] place) {}
        record Aged(String name, long age) {}
        record Link(
                @Yield("sourceNodeId.name") String from,
                @Yield("targetNodeId.name") String to,
                @Nullable Double w) {}
        run("""
                CREATE (a:P {name: 'a', age: 30, height: 1.5, place: [1.0]}), (b:P {name: 'b', place: [2.0]}),
                    (c:P {name: 'c', age: 50, height: 2.0, place: [3.0]}), (a)-[:R {w: 2}]->(b), (b)-[:R]->(c), (:Other)""");
        var projection = Projection.nodes(
                        "P", n -> n.property("age").property("height").property("place"))
                .nodes("Other")
                .relationships("R", r -> r.property("w"));
        try (var graph = graphs.project("people", projection)) {
            GraphCatalog catalog = graph.catalog();
            for (var rows : List.of(
                    catalog.nodeProperties("age", "height", "place"),
                    catalog.nodeProperties("place", "height", "age"))) {
                assertThat(rows.list(Person.class))
                        .usingRecursiveFieldByFieldElementComparator()
                        .containsExactlyInAnyOrder(
                                new Person("a", 30L, 1.5, new double[] {1}),
                                new Person("b", null, null, new double[] {2}),
                                new Person("c", 50L, 2.0, new double[] {3}));
            }
            assertThat(catalog.nodeProperties("age").top(1).single(Aged.class)).isEqualTo(new Aged("c", 50));
            assertThat(catalog.relationships("R", "w").list(Link.class))
                    .containsExactlyInAnyOrder(new Link("a", "b", 2.0), new Link("b", "c", null));
            run("MATCH (c {name: 'c'}) DETACH DELETE c");
            assertThat(catalog.relationships("R").forEach(row -> {})).isEqualTo(new RowCounts(1, 1, 0));
            assertThatThrownBy(() -> catalog.nodeProperties("agee").list()).hasMessageContaining("Did you mean 'age'");
            assertThatThrownBy(() -> catalog.relationships("S").list()).isInstanceOf(UnknownNameException.class);
            assertThatThrownBy(() -> catalog.relationships("R", "v").list()).isInstanceOf(UnknownNameException.class);
        }
    }

    @Test
    void writingDoublesAndDestroysNothing() {
        createPurchases();
        run("CREATE CONSTRAINT FOR (c:Customer) REQUIRE c.id IS UNIQUE");
        try (var graph = graphs.project("purchases", purchases())) {
            GraphCatalog catalog = graph.catalog();
            graph.mutate(degree(), "bought");
            graph.mutate(nodeSimilarity().similarityCutoff(1), "TWIN", "score");
            graph.mutate(nodeSimilarity().similarityCutoff(1), "ALIKE", "score");

            assertThat(catalog.writeNodeProperties("bought")).isEqualTo(7);
            assertThat(catalog.writeNodeProperty("bought", "items")).isEqualTo(7);
            assertThat(count("(:Customer {bought: 2.0, items: 2.0})")).isEqualTo(3);
            assertThat(catalog.writeRelationships("TWIN", "score")).isEqualTo(2);
            assertThat(catalog.writeRelationships("ALIKE")).isEqualTo(2);

            assertThatThrownBy(() -> catalog.writeNodeProperty("bought", "id"))
                    .isInstanceOf(PublishRefusedException.class);
            assertThatThrownBy(() -> catalog.writeRelationships("TWIN", "score"))
                    .hasMessageContaining("would double");
            assertThatThrownBy(() -> catalog.writeRelationships("PURCHASED")).hasMessageContaining("would copy");
            try (var both = catalog.toUndirected("both", "TWIN", "TWINS", Aggregation.SINGLE)) {
                assertThatThrownBy(() -> both.catalog().writeRelationships("TWINS"))
                        .hasMessageContaining("twice");
            }
            new TransactionTemplate(new Neo4jTransactionManager(server.driver()))
                    .executeWithoutResult(status -> assertThatThrownBy(() -> catalog.writeNodeProperties("bought"))
                            .isInstanceOf(CallerTransactionException.class));
            terminate("anchor");
            assertThatThrownBy(() -> catalog.writeNodeProperty("bought", "late"))
                    .isInstanceOf(LeaseLostException.class);

            assertThat(count("()-[:TWIN {score: 1.0}]->()")).isEqualTo(2);
            assertThat(count("()-->()")).isEqualTo(10);
            assertThat(count("(n) WHERE n.late IS NOT NULL")).isZero();
        }
    }

    @Test
    void droppingFreesTheMemoryAndTheName() {
        createRing(2000);
        try (var graph = graphs.project(
                "ring",
                Projection.nodes("N", n -> n.property("key"))
                        .relationships("NEXT", RelationshipSelection::undirected))) {
            Supplier<Long> kept = () -> graph.estimate(degree()).graphBytes();
            graph.mutate(fastRP(256), "embedding");
            graph.mutate(nodeSimilarity(), "ALIKE", "score");
            long full = kept.get();

            graph.catalog().dropNodeProperties("embedding", "key");
            long withoutProperties = kept.get();
            graph.catalog().dropRelationships("ALIKE");

            assertThat(full - withoutProperties).isGreaterThanOrEqualTo(2000 * 256 * Float.BYTES);
            assertThat(kept.get()).isLessThan(withoutProperties).isPositive();
            assertThat(graph.size()).isEqualTo(new GraphSize(2000, 4000));
            assertThatThrownBy(() -> graph.stats(Algorithms.knn("key"))).isInstanceOf(UnknownNameException.class);
            assertThatThrownBy(() -> graph.stats(wcc().relationshipTypes("ALIKE")))
                    .isInstanceOf(UnknownNameException.class);
            assertThatThrownBy(() -> graph.catalog().dropRelationships("NEXT"))
                    .hasMessageContaining("last relationship type");
            assertThat(graph.mutate(degree(), "embedding").nodePropertiesWritten())
                    .isEqualTo(2000);
        }
    }

    @Test
    void parallelRelationshipsKeepTheirOwnValuesAndIntegersTheirDigits() {
        record Link(double v, @Nullable Double w) {}
        record Ids(long first, long second) {}
        run(
                "CREATE (a:P {first: 9007199254740993, second: 9007199254740995}), (a)-[:R {v: 1, w: 9}]->(a), (a)-[:R {v: 2}]->(a), (a)-[:R {v: 3, w: 7}]->(a)");
        var projection = Projection.nodes("P", n -> n.property("first").property("second"))
                .relationships("R", r -> r.property("v").property("w"));
        try (var graph = graphs.project("parallel", projection)) {
            assertThat(graph.catalog().relationships("R", "v", "w").list(Link.class))
                    .containsExactlyInAnyOrder(new Link(1, 9.0), new Link(2, null), new Link(3, 7.0));
            assertThat(graph.catalog().nodeProperties("first", "second").single(Ids.class))
                    .isEqualTo(new Ids(9007199254740993L, 9007199254740995L));
        }
    }

    @Test
    void everyProcedureOfTheCatalogHasAVerbOrAReason() {
        String withVerb =
                "project.*|list|exists|drop|filter|generate|sample\\..*|(node|relationship)Propert(y|ies)\\..*|relationships?\\..*";
        Map<String, String> without = Map.of(
                "export", "writes a database or files on the server",
                "graphProperty", "only Arrow, which needs a licence, sets such properties",
                "nodeLabel", "a filter derives the same nodes as a graph");
        assertThat(
                        column(
                                "SHOW PROCEDURES YIELD name, isDeprecated WHERE name STARTS WITH 'gds.graph.' AND NOT isDeprecated RETURN substring(name, 10)"))
                .isNotEmpty()
                .filteredOn(name -> !name.toString().matches(withVerb)
                        && without.keySet().stream().noneMatch(name.toString()::startsWith))
                .isEmpty();
    }
}
