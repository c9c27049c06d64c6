package io.github.gdsspring.benchmarks;

import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.embedded.EmbeddedNeo4j;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.springframework.util.Assert;

/** {@code forEach} over more rows than the client could hold, or the server collect. */
public final class FlatMemory {

    static final String SERVER_HEAP = "512m";

    private static final int CUSTOMERS = 100_000;
    private static final int PEERS = 50;

    private FlatMemory() {}

    static void prepare(Bench bench) {
        DataSets.customers(bench, bench.scaled(CUSTOMERS), PEERS);
    }

    static void inSmallClient(EmbeddedNeo4j server, double scale) throws IOException, InterruptedException {
        ProcessBuilder client = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-classpath",
                        System.getProperty("java.class.path"),
                        FlatMemory.class.getName(),
                        server.uri().toString(),
                        String.valueOf(Math.round(CUSTOMERS * scale)))
                .inheritIO();
        client.environment().put("NEO4J_PASSWORD", server.password());
        Assert.state(client.start().waitFor() == 0, "The small client failed");
    }

    public static void main(String[] arguments) {
        DataSets.Names names = DataSets.customerNames(Integer.parseInt(arguments[1]), PEERS);
        try (Driver driver =
                        GraphDatabase.driver(arguments[0], AuthTokens.basic("neo4j", System.getenv("NEO4J_PASSWORD")));
                GdsGraphs graphs = GdsGraphs.builder(driver).build();
                ProjectedGraph graph = graphs.project("flat", names.bipartite());
                Session session = driver.session()) {
            long customers = session.run("RETURN COUNT { (:%s) }".formatted(names.label()))
                    .single()
                    .get(0)
                    .asLong();
            AtomicLong seen = new AtomicLong();
            AtomicLong liveBytes = new AtomicLong();
            long start = System.nanoTime();
            graph.stream(nodeSimilarity().topK(PEERS).useComponents(true)).forEach(Reading.Similar.class, pair -> {
                Assert.state(group(pair.customer()).equals(group(pair.peer())), "A key is on the wrong row");
                if (seen.incrementAndGet() % (5 * customers) == 0) {
                    System.gc();
                    liveBytes.accumulateAndGet(
                            ManagementFactory.getMemoryMXBean()
                                    .getHeapMemoryUsage()
                                    .getUsed(),
                            Math::max);
                }
            });
            double seconds = (System.nanoTime() - start) / 1e9;
            Assert.state(seen.get() == PEERS * customers, "Rows are missing");
            System.out.printf(
                    Locale.ROOT,
                    "forEach over %,d rows, 128 MB client, %s server: %.1f s, at most %d MB live; collect on that server %s%n",
                    seen.get(),
                    SERVER_HEAP,
                    seconds,
                    liveBytes.get() >> 20,
                    canCollect(session, graph) ? "fits" : "is refused");
        }
    }

    private static String group(String key) {
        return key.substring(0, key.lastIndexOf('-'));
    }

    private static boolean canCollect(Session session, ProjectedGraph graph) {
        try {
            session.run("""
                            CALL gds.nodeSimilarity.stream($graph, {topK: $peers, useComponents: true}) YIELD node1, node2, similarity
                            WITH collect(node1) AS a, collect(node2) AS b, collect(similarity) AS c RETURN size(a), size(b), size(c)""", Map.of("graph", graph.name(), "peers", PEERS)).consume();
            return true;
        } catch (org.neo4j.driver.exceptions.TransientException outOfMemory) {
            return false;
        }
    }
}
