package io.github.gdsspring.publish;

import static org.awaitility.Awaitility.await;

import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

/** The customers of some tenants, who change at random: a model, which is copied to the database after each day. */
final class Customers {

    static final int TENANTS = 3;

    private static final int DAYS_BETWEEN_REUSE = 4;

    /** Business data under the names of the results. Its numbers are those that the communities will have. */
    private static final String SUPPLIERS = """
            UNWIND range(1, 5) AS i
            CREATE (s:Supplier {key: -i, tenant: i % 3, open: true, masterId: i, score: 0.5})-[:SIMILAR {score: 0.5}]->(s),
              (s)-[:IN_COMMUNITY]->(:Club {key: -10 - i, id: i, level: 0, size: 9})""";

    private final TestServer server;
    private final Random random;
    private final int size;
    private final double linksEach;

    private final Graph<Long, DefaultEdge> knows = new SimpleGraph<>(DefaultEdge.class);
    private final Map<Long, Integer> tenants = new TreeMap<>();
    private final Set<Long> closed = new HashSet<>();
    private final Set<Long> freedIds = new HashSet<>();

    private long nextKey;
    private int days;
    private int reusedIds;

    Customers(TestServer server, Random random, int size, double linksEach) {
        this.server = server;
        this.random = random;
        this.size = size;
        this.linksEach = linksEach;
        server.run("CREATE CONSTRAINT customers FOR (c:Customer) REQUIRE c.key IS UNIQUE");
        server.run(SUPPLIERS);
    }

    /** Returns how many customers got the node id of a deleted one. */
    int reusedIds() {
        return reusedIds;
    }

    int tenantOf(long key) {
        return tenants.get(key);
    }

    Graph<Long, DefaultEdge> openOnesOf(int tenant) {
        return new AsSubgraph<>(
                knows,
                tenants.keySet().stream()
                        .filter(key -> tenantOf(key) == tenant && !closed.contains(key))
                        .collect(Collectors.toSet()));
    }

    void passADay() {
        if (days++ > 0) {
            sometimes(key -> groupOf(key).forEach(this::delete));
            sometimes(key -> groupOf(key).forEach(moveTo(random.nextInt(TENANTS))));
            sometimes(key -> knows.removeAllEdges(List.copyOf(knows.edgesOf(key))));
            sometimes(closed::add);
            closed.removeIf(key -> random.nextInt(3) == 0);
            knows.removeAllEdges(knows.edgeSet().stream()
                    .filter(link -> random.nextInt(15) == 0)
                    .toList());
        }
        List<Long> newcomers = new ArrayList<>();
        for (; tenants.size() < size; nextKey++) {
            tenants.put(nextKey, random.nextInt(TENANTS));
            knows.addVertex(nextKey);
            newcomers.add(nextKey);
        }
        // A few links cross tenants, and count once one end has moved.
        while (linksWithinTenants() < linksEach * size) {
            long one = anyKey();
            long other = anyKey();
            if (one != other && (tenantOf(one) == tenantOf(other) || random.nextInt(20) == 0)) {
                knows.addEdge(one, other);
            }
        }
        store(newcomers);
    }

    private void sometimes(Consumer<Long> change) {
        for (int times = 1 + random.nextInt(size / 30); times > 0; times--) {
            change.accept(anyKey());
        }
    }

    /** Returns the customer alone, with those it knows, or with its whole component if that is small. */
    private List<Long> groupOf(long key) {
        Set<Long> group = new HashSet<>(Set.of(key));
        int reach = random.nextInt(3);
        if (reach > 0) {
            Set<Long> component = new ConnectivityInspector<>(openOnesOf(tenantOf(key)))
                    .connectedSets().stream()
                            .filter(members -> reach == 2 && members.contains(key) && members.size() < 10)
                            .findFirst()
                            .orElseGet(() -> Graphs.neighborSetOf(knows, key));
            group.addAll(component);
        }
        return group.stream().sorted().toList();
    }

    private Consumer<Long> moveTo(int tenant) {
        return key -> tenants.put(key, tenant);
    }

    private void delete(long key) {
        knows.removeVertex(key);
        tenants.remove(key);
        closed.remove(key);
    }

    private long anyKey() {
        return List.copyOf(tenants.keySet()).get(random.nextInt(tenants.size()));
    }

    private long linksWithinTenants() {
        return knows.edgeSet().stream()
                .filter(link -> tenantOf(knows.getEdgeSource(link)) == tenantOf(knows.getEdgeTarget(link)))
                .count();
    }

    private void store(List<Long> newcomers) {
        Map<String, Object> model = Map.of(
                "tenants",
                tenants.keySet().stream().collect(Collectors.toMap(String::valueOf, tenants::get)),
                "closed",
                List.copyOf(closed),
                "links",
                knows.edgeSet().stream()
                        .map(link -> List.of(knows.getEdgeSource(link), knows.getEdgeTarget(link)))
                        .toList());
        server.run("""
                MATCH (c:Customer) WHERE $tenants[toString(c.key)] IS NULL
                WITH c, id(c) AS id DETACH DELETE c RETURN id""", model).forEach(row -> freedIds.add(row.get(0).asLong()));
        create(newcomers);
        server.run("MATCH (c:Customer) SET c.tenant = $tenants[toString(c.key)], c.open = NOT c.key IN $closed", model);
        server.run("MATCH (a:Customer)-[r:KNOWS]->(b) WHERE NOT [a.key, b.key] IN $links DELETE r", model);
        server.run("""
                UNWIND $links AS link MATCH (a:Customer {key: link[0]}), (b:Customer {key: link[1]})
                MERGE (a)-[r:KNOWS]->(b) ON CREATE SET r.score = rand()""", model);
    }

    /** The server may have thousands of other free ids to hand out first, so blank nodes take them until it is ours. */
    private void create(List<Long> newcomers) {
        Map<String, Object> parameters = Map.of("keys", newcomers, "freed", List.copyOf(freedIds));
        server.run("UNWIND $keys AS key CREATE (:Blank)", parameters);
        if (days % DAYS_BETWEEN_REUSE == 0) {
            await("a deleted customer's node id to be reused")
                    .atMost(Duration.ofSeconds(90))
                    .pollDelay(Duration.ZERO)
                    .until(() -> {
                        server.run("UNWIND range(1, 2000) AS i CREATE (:Blank)");
                        return !server.run("MATCH (n:Blank) WHERE id(n) IN $freed RETURN 1", parameters)
                                .isEmpty();
                    });
        }
        server.run("""
                MATCH (n:Blank) WITH n ORDER BY id(n) IN $freed DESC LIMIT size($keys) WITH collect(n) AS blanks
                MATCH (s:Supplier {key: -1}) UNWIND range(0, size($keys) - 1) AS i WITH s, blanks[i] AS n, $keys[i] AS key
                REMOVE n:Blank SET n:Customer, n.key = key, n.balance = rand(), n.id = key, n.size = 1
                CREATE (s)-[:SIMILAR {score: rand()}]->(n), (n)-[:BUYS_FROM {score: rand()}]->(s) RETURN id(n)""", parameters)
                .forEach(row -> reusedIds += freedIds.remove(row.get(0).asLong()) ? 1 : 0);
    }
}
