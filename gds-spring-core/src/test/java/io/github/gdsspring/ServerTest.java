package io.github.gdsspring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.result.Rows;
import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The base of tests on the shared server. Each starts with its class's fixture, and must leave no graph or lease. */
@Timeout(120)
public abstract class ServerTest {

    /**
     * Two triangles a-b-c and d-e-f that c-d joins, and g alone. Each transfer is of 10, but that of c-d is of 1. Their
     * ids, which break ties, ascend even when the server reuses old ones.
     */
    protected static final String ACCOUNTS = """
                UNWIND range(1, 7) AS i CREATE (n:Account) WITH n ORDER BY id(n) WITH collect(n) AS nodes
                UNWIND range(0, 6) AS i WITH nodes[i] AS n, substring('abcdefg', i, 1) AS number SET n.accountNumber = number
                WITH count(*) AS accounts
                UNWIND ['ab', 'bc', 'ca', 'de', 'ef', 'fd', 'cd'] AS pair
                MATCH (from:Account {accountNumber: left(pair, 1)}), (to:Account {accountNumber: right(pair, 1)})
                CREATE (from)-[:TRANSFER {amount: CASE pair WHEN 'cd' THEN 1 ELSE 10 END}]->(to)""";

    protected final TestServer server = TestServer.shared();
    protected GdsGraphs graphs;

    private final List<GdsGraphs> instances = new ArrayList<>();

    /** Returns the statements that create what each test starts with. Tests that only read it share one copy. */
    protected String[] fixture() {
        return new String[0];
    }

    @BeforeEach
    final void loadFixture() {
        server.load(fixture());
        graphs = graphs(builder -> builder);
    }

    @AfterEach
    final void nothingIsLeft() {
        try {
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(20))
                    .atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> {
                        assertThat(server.graphNames())
                                .filteredOn(name -> name.contains(".gds-spring."))
                                .isEmpty();
                        assertThat(
                                        column(
                                                "SHOW TRANSACTIONS YIELD metaData WHERE metaData.gdsSpring IS NOT NULL RETURN metaData"))
                                .isEmpty();
                    });
        } finally {
            instances.forEach(GdsGraphs::close);
        }
    }

    /** Returns another instance, which is closed after the test. */
    protected final GdsGraphs graphs(UnaryOperator<GdsGraphsBuilder> customizer) {
        return closedAfterTest(customizer
                .apply(GdsGraphs.builder(server.driver()).withoutSweeper())
                .build());
    }

    protected final GdsGraphs closedAfterTest(GdsGraphs instance) {
        instances.add(instance);
        return instance;
    }

    protected final List<Record> run(String cypher) {
        return server.run(cypher);
    }

    protected final long count(String pattern) {
        return run("RETURN COUNT { " + pattern + " }").get(0).get(0).asLong();
    }

    /** Returns the first column of a query. */
    protected final List<Object> column(String cypher) {
        return run(cypher).stream().map(row -> row.get(0).asObject()).toList();
    }

    /** Returns the metadata of the open leases. */
    protected final List<Value> leases() {
        return run(
                        "SHOW TRANSACTIONS YIELD metaData, status WHERE metaData.gdsSpring = 'lease' AND status = 'Running' RETURN metaData")
                .stream()
                .map(row -> row.get(0))
                .toList();
    }

    protected final void terminateLeases() {
        terminate("lease");
    }

    /** Terminates the library's transactions of one kind. */
    protected final void terminate(String kind) {
        server.run("""
                SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.gdsSpring = $kind
                TERMINATE TRANSACTIONS id YIELD message RETURN message""", Map.of("kind", kind));
    }

    protected final void createAccounts() {
        run(ACCOUNTS);
    }

    protected static StoreProjection transfers() {
        return Projection.nodes("Account")
                .relationships("TRANSFER", r -> r.undirected().sum("amount"));
    }

    /** Customers c1 and c2 bought p1 and p2, c3 bought p2 and p3, and c4 nothing. */
    protected final void createPurchases() {
        run("""
                UNWIND ['c1', 'c2', 'c3', 'c4'] AS id CREATE (:Customer {id: id})
                WITH count(*) AS customers UNWIND ['p1', 'p2', 'p3'] AS id CREATE (:Product {id: id})
                WITH count(*) AS products UNWIND ['c1p1', 'c1p2', 'c2p1', 'c2p2', 'c3p2', 'c3p3'] AS pair
                MATCH (c:Customer {id: left(pair, 2)}), (p:Product {id: right(pair, 2)}) CREATE (c)-[:PURCHASED]->(p)""");
    }

    protected static StoreProjection purchases() {
        return Projection.nodes("Customer", "Product").relationships("PURCHASED");
    }

    /** A ring of nodes {@code (:N {key})} numbered from 0, each with a {@code NEXT} of weight {@code w} 1. */
    protected final void createRing(int nodes) {
        server.run("""
                UNWIND range(0, $nodes - 1) AS key CREATE (n:N {key: key})
                WITH collect(n) AS ring UNWIND range(0, size(ring) - 1) AS i
                WITH ring[i] AS a, ring[(i + 1) % size(ring)] AS b CREATE (a)-[:NEXT {w: 1.0}]->(b)""", Map.of("nodes", nodes));
    }

    protected static StoreProjection ring() {
        return Projection.nodes("N").relationships("NEXT");
    }

    /** A score by account. */
    protected record Ranked(String accountNumber, double score) {}

    protected static Map<String, Double> scores(Rows<?> rows) {
        return rows.list(Ranked.class).stream().collect(Collectors.toMap(Ranked::accountNumber, Ranked::score));
    }
}
