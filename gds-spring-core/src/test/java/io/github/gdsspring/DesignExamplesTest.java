package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.leiden;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.StoredResult;
import io.github.gdsspring.result.Yield;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.data.neo4j.core.Neo4jClient;

/** The first things that a user writes. */
class DesignExamplesTest extends ServerTest {

    record Similar(
            @Yield("node1.id") String customer,
            @Yield("node2.id") String peer,
            double similarity) {}

    record Route(double totalCost, @Yield("nodeIds.iata") List<String> stops) {}

    @Test
    void ranksCountsWritesAndReplaces() {
        createAccounts();
        List<Ranked> exported = new ArrayList<>();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            List<Ranked> top = graph.stream(pageRank().relationshipWeightProperty("amount"))
                    .top(2)
                    .list(Ranked.class);
            graph.stream(degree()).forEach(Ranked.class, ranked -> exported.add(ranked));
            long components = graph.stats(wcc()).componentCount();
            graph.write(pageRank(), "rank");
            graph.replace(louvain().reproducible(), "communityId");

            assertThat(graph.name()).startsWith("transfers");
            assertThat(top).extracting(Ranked::accountNumber).containsExactlyInAnyOrder("c", "d");
            assertThat(components).isEqualTo(2);
        }

        assertThat(exported).hasSize(7).contains(new Ranked("c", 3), new Ranked("g", 0));
        assertThat(count("(a:Account WHERE a.rank > 0)")).isEqualTo(7);
        assertThat(
                        column(
                                "MATCH (a:Account) WITH a ORDER BY a.accountNumber WITH a.communityId AS id, collect(a.accountNumber) AS members RETURN members"))
                .containsExactlyInAnyOrder(List.of("a", "b", "c"), List.of("d", "e", "f"), List.of("g"));
    }

    @Test
    void embedsAndPairsCustomers() {
        createPurchases();

        try (var graph = graphs.project(
                "purchases",
                Projection.nodes("Customer", "Product")
                        .relationships("PURCHASED", r -> r.undirected().distinct()))) {
            graph.mutate(fastRP(256).randomSeed(42), "embedding");
            var peers = knn("embedding").nodeLabels("Customer").topK(10).reproducible();
            List<Similar> pairs = graph.stream(peers).list(Similar.class);
            graph.replace(peers, "SIMILAR_TO", "score");

            // c1 and c2 bought the same, and c4, with a zero vector, is nobody's neighbour.
            assertThat(pairs)
                    .extracting(pair -> pair.customer() + pair.peer())
                    .containsExactlyInAnyOrder("c1c2", "c2c1", "c1c3", "c3c1", "c2c3", "c3c2");
            assertThat(pairs)
                    .filteredOn(pair -> pair.similarity() > 0.9999)
                    .extracting(Similar::customer)
                    .containsExactlyInAnyOrder("c1", "c2");
        }

        assertThat(count("(:Customer)-[s:SIMILAR_TO WHERE s.score > 0]->(:Customer)"))
                .isEqualTo(6);
    }

    @Test
    void findsARoute() {
        run("""
                CREATE (edi:Airport {iata: 'EDI'})-[:ROUTE {km: 5800}]->(dxb:Airport {iata: 'DXB'})-[:ROUTE {km: 12000}]->(syd:Airport {iata: 'SYD'}),
                       (edi)-[:ROUTE {km: 5500}]->(:Airport {iata: 'DOH'})-[:ROUTE {km: 12400}]->(syd)""");

        try (var graph =
                graphs.project("flights", Projection.nodes("Airport").relationships("ROUTE", r -> r.property("km")))) {
            NodeRef edinburgh = NodeRef.of("Airport", "iata", "EDI");
            NodeRef sydney = NodeRef.of("Airport", "iata", "SYD");

            assertThat(graph.stream(dijkstra(edinburgh, sydney).relationshipWeightProperty("km"))
                            .optional(Route.class))
                    .contains(new Route(17_800, List.of("EDI", "DXB", "SYD")));
            assertThat(graph.stream(dijkstra(sydney, edinburgh)).optional(Route.class))
                    .isEmpty();
        }
    }

    @Test
    void storesOnOneLabel() {
        run("""
                CREATE (:Customer {id: 'c1'})-[:HAS]->(:Email)<-[:HAS]-(:Customer {id: 'c2'}),
                       (:Customer {id: 'c3'})-[:HAS]->(:Email)""");

        try (var graph = graphs.project(
                "identities", Projection.nodes("Customer", "Email").relationships("HAS"))) {
            graph.replace(wcc(), "masterId", ReplaceOptions.defaults().only("Customer"));
        }

        assertThat(
                        column(
                                "MATCH (n WHERE n.masterId IS NOT NULL) WITH n ORDER BY n.id WITH n.masterId AS id, collect(n.id) AS same RETURN same"))
                .containsExactlyInAnyOrder(List.of("c1", "c2"), List.of("c3"));
        assertThat(count("(e:Email WHERE e.masterId IS NOT NULL)")).isZero();
    }

    @Test
    void clearsOneTenantsStaleScoresOrKeepsAllOthers() {
        createAccounts();
        run("MATCH (a:Account) SET a.tenant = CASE WHEN a.accountNumber < 'd' THEN 1 ELSE 2 END, a.open = true");
        try (var graph = graphs.project("transfers", transfers())) {
            graph.replace(pageRank(), "rank");
        }
        run("MATCH (a:Account WHERE a.accountNumber IN ['a', 'd']) SET a.open = false");
        String unranked = "MATCH (a:Account WHERE a.rank IS NULL) RETURN a.accountNumber";
        long id = 1;

        try (var graph = graphs.project(
                "tenant",
                Projection.nodes(
                                "Account",
                                n -> n.where(Filter.equalTo("tenant", id)).where(Filter.equalTo("open", true)))
                        .relationships("TRANSFER"))) {
            assertThatExceptionOfType(PublishRefusedException.class)
                    .isThrownBy(() -> graph.replace(pageRank(), "rank"));

            graph.replace(pageRank(), "rank", ReplaceOptions.defaults().keepOthers());
            assertThat(column(unranked)).isEmpty();

            graph.replace(pageRank(), "rank", ReplaceOptions.defaults().scope("Account", Filter.equalTo("tenant", id)));
            assertThat(column(unranked)).containsExactly("a");
        }
    }

    @Test
    void storesCommunitiesAsNodes() {
        createAccounts();

        try (var graph = graphs.project("transfers", transfers())) {
            graph.replace(
                    leiden().includeIntermediateCommunities(true), CommunityNodes.of("Community", "IN_COMMUNITY"));
        }

        assertThat(count("(:Account)-[:IN_COMMUNITY]->(:Community {level: 0})")).isEqualTo(7);
        assertThat(column("MATCH (c:Community WHERE NOT EXISTS { (c)-[:IN_COMMUNITY]->() }) RETURN sum(c.size)"))
                .containsExactly(7L);
    }

    @Test
    void findsAResultAndAdoptsAnOlderOne() {
        createAccounts();
        run("MATCH (a:Account) SET a.communityId = CASE a.accountNumber WHEN 'g' THEN 8 ELSE 5 END");

        try (var graph = graphs.project("transfers", transfers())) {
            graph.replace(pageRank(), "fraudScore");
            assertThatExceptionOfType(PublishRefusedException.class)
                    .isThrownBy(() -> graph.replace(wcc(), "communityId"));

            Optional<StoredResult> last = graphs.results().find("fraudScore");
            graphs.results().adopt("communityId");

            assertThat(last.orElseThrow().finished()).isTrue();
            assertThat(last.orElseThrow().lastRun().shape().count()).isEqualTo(7);
            assertThat(graph.replace(wcc(), "communityId").changedNothing()).isTrue();
        }
    }

    @Test
    void keepsHandWrittenProjections() {
        createAccounts();
        String query = """
                MATCH (a:Account)-[t:TRANSFER]->(b:Account) WHERE t.amount >= $minimumAmount
                WITH gds.graph.project($graphName, a, b, {relationshipProperties: t {.amount}}) AS g
                RETURN g.nodeCount AS nodeCount, g.relationshipCount AS relationshipCount""";

        graphs.guard().requireFits(List.of("Account"), Map.of("TRANSFER", Map.of()));
        try (ProjectedGraph a = graphs.projectNative(
                        "accounts",
                        List.of("Account"),
                        Map.of("TRANSFER", Map.of("orientation", "NATURAL", "properties", List.of("amount"))));
                ProjectedGraph b = graphs.projectCypher("transfers", query, Map.of("minimumAmount", 5))) {
            assertThat(a.size()).isEqualTo(new GraphSize(7, 7));
            assertThat(b.size()).isEqualTo(new GraphSize(6, 6));
            assertThat(Neo4jClient.create(server.driver())
                            .query(
                                    "CALL gds.degree.stream($graph) YIELD nodeId, score RETURN gds.util.asNode(nodeId) AS account, score")
                            .bind(a.name())
                            .to("graph")
                            .fetchAs(Ranked.class)
                            .mappedBy(graphs.mapper(Ranked.class))
                            .all())
                    .contains(new Ranked("c", 2), new Ranked("g", 0));
            assertThat(scores(b.stream(degree().relationshipWeightProperty("amount"))))
                    .hasSize(6)
                    .containsEntry("c", 10.0);
        }
    }
}
