package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.CommunityNodesSummary;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.StoredResult;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import io.github.gdsspring.standing.StandingGraph;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.data.neo4j.core.Neo4jClient;

class ResultExamplesTest extends ExamplesTest {

    record Ranked(String accountNumber, double score) {}

    record Similar(
            @Yield("node1.id") String customer,
            @Yield("node2.id") String peer,
            double similarity) {}

    record Route(double totalCost, @Yield("nodeIds.iata") List<String> stops) {}

    @Test
    void ranksAndStoresCommunities() {
        var transfers = Projection.nodes("Account")
                .relationships("TRANSFER", r -> r.undirected().sum("amount"));

        try (ProjectedGraph graph = graphs.project("transfers", transfers)) {
            List<Ranked> top = graph.stream(pageRank().relationshipWeightProperty("amount"))
                    .top(10)
                    .list(Ranked.class);
            graph.replace(louvain().reproducible(), "communityId");
            assertThat(top).extracting(Ranked::accountNumber).hasSize(5).startsWith("a");
        }

        assertThatCommunitiesAreStored();
    }

    @Test
    void pairsCustomersBehindAGate() {
        try (var graph = graphs.project("purchases", purchases)) {
            graph.mutate(fastRP(256).randomSeed(42), "embedding");
            var peers = knn("embedding").nodeLabels("Customer").topK(10).reproducible();
            List<Similar> pairs = graph.stream(peers).list(Similar.class);
            graph.replace(peers, "SIMILAR_TO", "score");

            graph.replace(
                    peers,
                    "SIMILAR_TO",
                    "score",
                    ReplaceOptions.defaults().minCoverage(0.8).maxCountChange(0.5));

            assertThat(pairs)
                    .filteredOn(pair -> pair.similarity() > 0.999)
                    .extracting(Similar::customer)
                    .containsExactlyInAnyOrder("ann", "bob");
        }
        assertThat(column("MATCH (:Customer {id: 'ann'})-[:SIMILAR_TO]->(peer) RETURN peer.id"))
                .containsExactlyInAnyOrder("bob", "cy");
    }

    @Test
    void adoptsAnEarlierResultAndTellsItsLastRun() {
        server.run("MATCH (a:Account) SET a.communityId = 7");

        graphs.results().adopt("communityId");

        try (var graph = graphs.project("transfers", transfers)) {
            graph.replace(wcc(), "communityId");
        }

        StoredResult stored = graphs.results().find("communityId").orElseThrow();
        boolean isWhole = stored.finished();
        StoredResult.Run last = stored.lastRun();

        assertThat(isWhole).isTrue();
        assertThat(last.shape().communities()).isEqualTo(2);
        assertThat(column("MATCH (a:Account) RETURN DISTINCT a.communityId")).containsExactlyInAnyOrder(7L, 8L);
    }

    @Test
    void clearsOneTenantsStaleScores() {
        server.run("MATCH (a:Account) SET a.tenant = 'acme', a.open = true");
        for (int night = 0; night < 2; night++) {
            Filter ofTenant = Filter.equalTo("tenant", "acme");
            var open = Projection.nodes("Account", n -> n.where(ofTenant).where(Filter.equalTo("open", true)))
                    .relationships("TRANSFER");

            try (var graph = graphs.project("ranks", open)) {
                graph.replace(pageRank(), "rank", ReplaceOptions.defaults().scope("Account", ofTenant));
            }

            server.run("MATCH (a:Account {accountNumber: 'x'}) SET a.open = false");
        }
        assertThat(column("MATCH (a:Account WHERE a.rank IS NULL) RETURN a.accountNumber"))
                .containsExactly("x");
    }

    @Test
    void storesMasterIdsOnCustomersAlone() {
        try (var graph = graphs.project("purchases", purchases)) {
            PublishSummary summary =
                    graph.replace(wcc(), "masterId", ReplaceOptions.defaults().only("Customer"));
            long newPeople = summary.communities().created();

            assertThat(newPeople).isPositive();
        }
        assertThat(column("MATCH (n WHERE n.masterId IS NOT NULL) RETURN DISTINCT labels(n)[0]"))
                .containsExactly("Customer");
    }

    @Test
    void storesCommunityNodes() {
        try (var graph = graphs.project("transfers", transfers)) {
            CommunityNodesSummary summary = graph.replace(
                    leiden().includeIntermediateCommunities(true).reproducible(),
                    CommunityNodes.of("Community", "IN_COMMUNITY"));
            List<Long> toSummarise = Stream.concat(summary.created().stream(), summary.changed().stream())
                    .toList();

            assertThat(column("MATCH (c:Community) RETURN c.id")).hasSameElementsAs(toSummarise);
        }
    }

    @Test
    void givesWholeNodes() {
        try (var graph = graphs.project("transfers", transfers)) {
            StoredNode best = graph.stream(degree()).top(1).single().node();

            assertThat(best.get("accountNumber")).isEqualTo("a");
        }
    }

    @Test
    void mapsTheClientsRows() {
        server.run("MATCH (a:Account) SET a.rank = 2.5");
        Neo4jClient client = Neo4jClient.create(server.driver());

        Collection<Ranked> ranks = client.query("MATCH (a:Account) RETURN a, a.rank AS score")
                .fetchAs(Ranked.class)
                .mappedBy(graphs.mapper(Ranked.class))
                .all();

        assertThat(ranks).hasSize(5).contains(new Ranked("x", 2.5));
    }

    @Test
    void storesComputedValues() {
        record Verdict(NodeRef account, long communityId, double fraudScore) {}
        record Link(NodeRef from, NodeRef to, double score) {}

        record Member(NodeRef account, long componentId) {}
        List<Link> links = List.of(new Link(
                NodeRef.of("Account", "accountNumber", "b"), NodeRef.of("Account", "accountNumber", "c"), 0.5));
        try (var graph = graphs.project("transfers", transfers)) {
            List<Verdict> verdicts = graph.stream(wcc()).list(Member.class).stream()
                    .map(member -> new Verdict(member.account(), member.componentId(), 0.1))
                    .toList();

            graph.replace(Computed.nodes(Verdict.class, verdicts).community("communityId"));
            graph.replace(Computed.relationships("LINKED_TO", Link.class, links));
        }

        assertThatCommunitiesAreStored();
        assertThat(column("MATCH (a)-[l:LINKED_TO]->(b) RETURN [a.accountNumber, b.accountNumber, l.score]"))
                .containsExactly(List.of("b", "c", 0.5));
    }

    @Test
    void routesOnAStandingGraph() {
        NodeRef from = NodeRef.of("Airport", "iata", "EDI");
        NodeRef to = NodeRef.of("Airport", "iata", "SYD");
        Contexts.serverUp().withUserConfiguration(Flights.class).run(context -> {
            StandingGraph flights = context.getBean(StandingGraph.class);

            Optional<Route> route =
                    flights.read(graph -> graph.stream(dijkstra(from, to).relationshipWeightProperty("km"))
                            .optional(Route.class));

            assertThat(route).contains(new Route(17_800, List.of("EDI", "DXB", "SYD")));
        });
    }

    static class Flights {

        @Bean
        StandingGraph flights(GdsGraphs graphs) {
            var routes = Projection.nodes("Airport").relationships("ROUTE", r -> r.property("km"));
            return StandingGraph.builder(graphs, "flights", routes)
                    .refreshEvery(Duration.ofMinutes(10))
                    .build();
        }
    }
}
