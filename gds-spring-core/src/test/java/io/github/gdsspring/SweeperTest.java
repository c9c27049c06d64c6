package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.operations.GdsListener;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SweeperTest extends ServerTest {

    private static final String ORPHAN = "lost-0123456789abcdef.gds-spring.shop";

    private GdsGraphs shop(UnaryOperator<GdsGraphsBuilder> customizer) {
        return graphs(builder -> customizer.apply(builder.applicationName("shop")));
    }

    private void projectByHand(String name) {
        server.run("CALL gds.graph.project($name, 'Account', '*') YIELD graphName", Map.of("name", name));
    }

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    @Test
    void dropsOnlyThisApplicationsGraphsThatHaveNoLease() {
        List<String> others = List.of("by-hand", ORPHAN + "ping", "lost-0123456789abcdef.gds-spring.web.shop");
        others.forEach(this::projectByHand);
        projectByHand(ORPHAN);

        try (ProjectedGraph siblings = shop(builder -> builder).project("running", transfers())) {
            assertThat(shop(builder -> builder).operations().sweep()).containsExactly(ORPHAN);
            assertThat(siblings.stats(wcc()).componentCount()).isEqualTo(2);
        }

        assertThat(server.graphNames()).containsExactlyInAnyOrderElementsOf(others);
        server.wipe();
    }

    @Test
    void sweepsAtStartUpAndThenGraphsThatAppearLater() {
        List<String> dropped = new CopyOnWriteArrayList<>();
        GdsListener listener = new GdsListener() {
            @Override
            public void onOrphanDropped(String graphName) {
                dropped.add(graphName);
            }
        };
        projectByHand(ORPHAN);

        shop(builder -> builder.listener(listener).sweepInterval(Duration.ofHours(1)));
        await().until(() -> dropped.size() == 1);
        shop(builder -> builder.listener(listener).sweepInterval(Duration.ofMillis(200)));
        projectByHand(ORPHAN);

        await().until(() -> dropped.size() == 2);
    }

    @Test
    @Tag("slow")
    void heartbeatsKeepAnIdleGraphAliveBeyondItsLeaseTimeout() {
        GdsGraphs quick =
                shop(builder -> builder.leaseTimeout(Duration.ofSeconds(3)).sweepInterval(Duration.ofMillis(100)));

        try (ProjectedGraph graph = quick.project("idle", transfers())) {
            long firstExpiry = (Long) column("RETURN timestamp()").get(0) + 3000;
            await().until(() -> leases().stream().anyMatch(lease -> lease.get("heartbeat", 0L) > firstExpiry));

            assertThat(graph.stream(degree()).list()).hasSize(7);
        }
    }
}
