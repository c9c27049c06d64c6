package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.ClusterRoutingException;
import io.github.gdsspring.error.LeaseLostException;
import io.github.gdsspring.projection.GraphSize;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.SessionConfig;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;

@Tag("slow")
class ConnectionTest extends FaultTest {

    private final LoopbackProxy proxy = new LoopbackProxy(server.uri());
    private final Driver proxied = proxy.driver(server);

    @AfterEach
    void disconnect() throws IOException {
        proxy.mend();
        proxied.close();
        proxy.close();
    }

    @Test
    void aCutConnectionFailsTheJobAndTheDropIsRetriedWithoutHidingThat() {
        createRing(100_000);

        try (GdsGraphs remote = GdsGraphs.builder(proxied).withoutSweeper().build()) {
            assertThatThrownBy(() -> {
                        try (ProjectedGraph graph = remote.project("cut", ring())) {
                            graph.stream(degree()).forEach(row -> proxy.cut());
                        }
                    })
                    .isInstanceOfAny(LeaseLostException.class, TransientDataAccessResourceException.class)
                    .hasNoSuppressedExceptions();
            assertThat(server.graphNames()).hasSize(1);

            proxy.mend();

            await().atMost(Duration.ofSeconds(30))
                    .until(() ->
                            server.graphNames().isEmpty() && remote.operations().reservedBytes() == 0);
            remote.project("again", ring()).close();
        }
    }

    @Test
    void aStalledConnectionFreesTheCallerAndASiblingSweeps() {
        createRing(10);

        try (GdsGraphs remote = GdsGraphs.builder(proxied)
                .withoutSweeper()
                .leaseTimeout(Duration.ofSeconds(4))
                .build()) {
            try (ProjectedGraph graph = remote.project("stalled", ring())) {
                proxy.stall();
                assertThatExceptionOfType(LeaseLostException.class).isThrownBy(() -> graph.replace(degree(), "degree"));
            }
            sweepUntilClean();

            proxy.mend();

            await().atMost(Duration.ofSeconds(30))
                    .until(() -> remote.operations().reservedBytes() == 0);
        }
        assertThat(count("(n WHERE n.degree IS NOT NULL)")).isZero();
    }

    @Test
    void startsWhileTheServerIsDownAndWorksOnceItIsUp() {
        createRing(10);
        proxy.cut();

        try (GdsGraphs remote = GdsGraphs.builder(proxied).build()) {
            assertThatExceptionOfType(TransientDataAccessResourceException.class)
                    .isThrownBy(() -> remote.project("down", ring()).close());
            proxy.mend();
            try (ProjectedGraph graph = remote.project("up", ring())) {
                assertThat(graph.size()).isEqualTo(new GraphSize(10, 10));
            }
        }
    }

    @Test
    void withAnAnalyticsServerReplaceWritesThroughTheApplicationsDriverUnderASecondLease() {
        createPurchases();
        CharSequence toAnalytics = proxy.overhear();
        Neo4jBookmarkManager bookmarks = Neo4jBookmarkManager.create();

        try (GdsGraphs split = GdsGraphs.builder(server.driver())
                        .analyticsDriver(proxied)
                        .bookmarkManager(bookmarks)
                        .build();
                ProjectedGraph graph = split.project("split", purchases())) {
            assertThat(leases()).hasSize(2);
            assertThat(graph.replace(nodeSimilarity(), "SIMILAR_TO", "score").created())
                    .isEqualTo(6);
            graph.stats(wcc());
        }

        assertThat(toAnalytics.toString())
                .contains(
                        "gds.graph.project",
                        "gds.nodeSimilarity.stream",
                        bookmarks.getBookmarks().iterator().next().value())
                .doesNotContain("SIMILAR_TO");
    }

    /** The proxy's address stands for a second member, to which this driver sends its reads as a routing one would. */
    @Test
    void refusesADriverThatRoutesToSeveralServers() {
        Driver routing = (Driver) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Driver.class}, (self, method, arguments) -> {
                    boolean reads = arguments != null
                            && arguments[arguments.length - 1] instanceof SessionConfig config
                            && config.defaultAccessMode() == AccessMode.READ;
                    return method.invoke(reads ? proxied : server.driver(), arguments);
                });

        try (GdsGraphs clustered = GdsGraphs.builder(routing).withoutSweeper().build()) {
            assertThatExceptionOfType(ClusterRoutingException.class)
                    .isThrownBy(() -> clustered.project("x", ring()).close())
                    .withMessageContaining("analytics.gds.connection.uri");
        }
    }
}
