package io.github.gdsspring.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.testserver.TestServer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests that the manual quotes, with the data that its pages share. */
abstract class ExamplesTest {

    final TestServer server = TestServer.shared();
    final GdsGraphs graphs = GdsGraphs.builder(server.driver()).withoutSweeper().build();
    final Projection transfers = FraudDetection.TRANSFERS;
    final Projection purchases =
            Projection.nodes("Customer", "Product").relationships("PURCHASED", r -> r.undirected());

    /**
     * Accounts: a pays b and c 1,000 each in 2025, and x pays y 10 in 2020. Purchases: ann and bob bought tea and
     * milk, and cy bought jam. Routes: EDI to SYD is 17,800 km by DXB and 17,900 by DOH.
     */
    @BeforeEach
    final void createData() {
        server.load("""
                CREATE (a:Account {accountNumber: 'a'}),
                       (a)-[:TRANSFER {amount: 1000, timestamp: datetime('2025-06-01')}]->(:Account {accountNumber: 'b'}),
                       (a)-[:TRANSFER {amount: 1000, timestamp: datetime('2025-06-01')}]->(:Account {accountNumber: 'c'}),
                       (:Account {accountNumber: 'x'})-[:TRANSFER {amount: 10, timestamp: datetime('2020-06-01')}]->(:Account {accountNumber: 'y'}),
                       (tea:Product {id: 'tea'})<-[:PURCHASED]-(:Customer {id: 'ann'})-[:PURCHASED]->(milk:Product {id: 'milk'}),
                       (tea)<-[:PURCHASED]-(:Customer {id: 'bob'})-[:PURCHASED]->(milk),
                       (:Customer {id: 'cy'})-[:PURCHASED]->(:Product {id: 'jam'}),
                       (edi:Airport {iata: 'EDI'})-[:ROUTE {km: 5800}]->(:Airport {iata: 'DXB'})-[:ROUTE {km: 12000}]->(syd:Airport {iata: 'SYD'}),
                       (edi)-[:ROUTE {km: 5500}]->(:Airport {iata: 'DOH'})-[:ROUTE {km: 12400}]->(syd)""");
    }

    @AfterEach
    final void close() {
        graphs.close();
    }

    final List<Object> column(String cypher) {
        return server.run(cypher).stream().map(row -> row.get(0).asObject()).toList();
    }

    final void assertThatCommunitiesAreStored() {
        assertThat(column("""
                MATCH (a:Account) WITH a ORDER BY a.accountNumber
                WITH a.communityId AS id, collect(a.accountNumber) AS members RETURN members""")).containsExactlyInAnyOrder(List.of("a", "b", "c"), List.of("x", "y"));
    }
}
