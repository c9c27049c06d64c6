package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.Yield;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProjectionExamplesTest extends ExamplesTest {

    @Test
    void filtersStoredRelationships() {
        Instant since = Instant.parse("2024-01-01T00:00:00Z");

        var transfers = Projection.nodes("Account")
                .relationships("TRANSFER", r -> r.undirected().sum("amount").where(Filter.atLeast("timestamp", since)));

        try (ProjectedGraph graph = graphs.project("transfers", transfers)) {
            long components = graph.stats(wcc()).componentCount();
            assertThat(components).as("a-b-c, x and y").isEqualTo(3);
        }
    }

    @Test
    void derivesRelationships() {
        var boughtWith = Projection.cypher("""
                        MATCH (source:Product)
                        OPTIONAL MATCH (source)<-[:PURCHASED]-(c)-[:PURCHASED]->(target) WHERE source.id < target.id
                        RETURN source, target, count(c) AS customers
                        """, Map.of()).type("BOUGHT_WITH").undirected();

        record Product(String id, double score) {}
        try (var graph = graphs.project("products", boughtWith)) {
            assertThat(graph.stream(degree().relationshipWeightProperty("customers"))
                            .list(Product.class))
                    .containsExactlyInAnyOrder(new Product("tea", 2), new Product("milk", 2), new Product("jam", 0));
        }
    }

    @Test
    void takesHandWrittenProjections() {
        String query = """
                MATCH (a:Account)-[t:TRANSFER]->(b:Account) WHERE t.amount >= $minimumAmount
                WITH gds.graph.project($graphName, a, b) AS g
                RETURN g.nodeCount AS nodeCount, g.relationshipCount AS relationshipCount""";

        ProjectedGraph a = graphs.projectNative(
                "accounts",
                List.of("Account"),
                Map.of("TRANSFER", Map.of("orientation", "NATURAL", "properties", List.of("amount"))));
        ProjectedGraph b = graphs.projectCypher("transfers", query, Map.of("minimumAmount", 1_000));

        try (a;
                b) {
            assertThat(a.size()).isEqualTo(new GraphSize(5, 3));
            assertThat(b.size()).isEqualTo(new GraphSize(3, 2));
        }
    }

    @Test
    void pricesAWholeJob() {
        GdsMemoryGuard guard = graphs.guard();

        guard.requireFits(purchases, fastRP(256), knn("embedding").topK(10));

        assertThatThrownBy(() -> guard.requireFits(purchases, fastRP(100_000_000), knn("embedding")))
                .isInstanceOf(AnalyticsRejectedException.class);
    }

    @Test
    void buildsAGraphFromJava() {
        record Payment(String payer, String payee, BigDecimal amount) {}
        record Ranked(String account, double score) {}
        Stream<Payment> payments =
                Stream.of(new Payment("alice", "carol", BigDecimal.TEN), new Payment("carol", "bob", BigDecimal.ONE));

        var edges = Edges.of(payments, Payment::payer, Payment::payee).weight("amount", Payment::amount);

        try (var graph = graphs.project("payments", edges)) {
            List<Ranked> top = graph.stream(pageRank().relationshipWeightProperty("amount"))
                    .top(10)
                    .list(Ranked.class);
            assertThat(top).extracting(Ranked::account).containsExactly("bob", "carol", "alice");
        }
    }

    @Test
    void readsAndNamesKeys() {
        record Similar(String node1, String node2, double similarity) {}
        record Route(double totalCost, @Yield("nodeIds") List<String> stops) {}

        var edges = List.of(Map.entry("alice", "carol"), Map.entry("carol", "bob"));
        try (var graph = graphs.project(
                "people",
                Edges.of(edges, Map.Entry::getKey, Map.Entry::getValue).undirected())) {
            Route route = graph.stream(dijkstra(NodeRef.ofKey("alice"), NodeRef.ofKey("bob")))
                    .single(Route.class);

            assertThat(route).isEqualTo(new Route(2, List.of("alice", "carol", "bob")));
            assertThat(graph.stream(nodeSimilarity()).list(Similar.class)).contains(new Similar("alice", "bob", 1));
        }
    }
}
