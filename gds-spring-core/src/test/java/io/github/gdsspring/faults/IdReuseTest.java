package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.result.RowCounts;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class IdReuseTest extends FaultTest {

    record Keyed(long key, double score) {}

    private static final String STRANGER_ON_OLD_ID = "CREATE (s:Stranger {key: -1}) RETURN id(s) IN $ids";

    @Test
    void noResultLandsOnANodeCreatedAfterAnotherWasDeleted() {
        createRing(2000);
        Map<String, Object> old = Map.of("ids", column("MATCH (n:N) WHERE n.key >= 10 RETURN id(n)"));
        Callable<Boolean> reused = () -> server.run("UNWIND range(1, 500) AS i " + STRANGER_ON_OLD_ID, old).stream()
                .anyMatch(row -> row.get(0).asBoolean());

        try (ProjectedGraph graph = graphs.project("ring", ring())) {
            run("MATCH (n:N) WHERE n.key >= 10 DETACH DELETE n");
            await().during(Duration.ofSeconds(8))
                    .atMost(Duration.ofSeconds(30))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> !reused.call());

            assertThat(graph.stream(degree())
                            .forEach(Keyed.class, row -> assertThat(row.key()).isBetween(0L, 9L)))
                    .isEqualTo(new RowCounts(10, 1990, 0));
            assertThat(graph.replace(degree(), "degree").created()).isEqualTo(10);
        }
        assertThat(count("(s:Stranger WHERE s.degree IS NOT NULL)")).isZero();

        // It was the lease that held the ids back.
        await().atMost(Duration.ofSeconds(60)).until(reused);
    }
}
