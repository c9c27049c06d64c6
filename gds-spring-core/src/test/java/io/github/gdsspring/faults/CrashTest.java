package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.publish.StoredResult;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A second process dies or freezes, and this one cleans up. */
@Tag("slow")
class CrashTest extends FaultTest {

    @ParameterizedTest
    @CsvSource({
        "native, gds.graph.project(",
        "cypher, gds.graph.project(",
        "algorithm, gds.betweenness.stats(",
        "stream, gds.degree.stream("
    })
    void aKilledJobLeavesNothingAfterASweep(String job, String statement) {
        createRing(LARGE);

        try (Child child = new Child(Victim.class, server.uri(), job)) {
            awaitCall(statement);
            assertThat(graphs.operations().sweep()).isEmpty();
            assertThat(leases()).hasSize(1);
        }

        sweepUntilClean();
    }

    @Test
    void aKilledReplaceLeavesEachNodeWhollyOldOrWhollyNewAndARerunCompletesIt() {
        createRing(500);
        run("MATCH (a:N)-[:NEXT]->(b) CREATE (a)-[:SIMILAR_TO {score: 9.0}]->(b), (a)-[:SIMILAR_TO {score: 9.0}]->(a)");
        graphs.results().adopt("SIMILAR_TO");
        String sets = """
                MATCH (a:N) RETURN DISTINCT COLLECT {
                  MATCH (a)-[s:SIMILAR_TO]->(b) WITH (b.key - a.key + 500) % 500 AS steps, s RETURN steps + '=' + round(s.score, 2) ORDER BY steps }""";
        List<String> old = List.of("0=9.0", "1=9.0");
        List<String> fresh = List.of("2=0.33", "498=0.33");

        try (Child child = new Child(Victim.class, server.uri(), "replace")) {
            assertThat(child.listen()).isEqualTo("paused");
            await().until(() -> count("()-[s:SIMILAR_TO WHERE s.score < 1]->()") == 100);
        }
        sweepUntilClean();
        StoredResult killed = graphs.results().find("SIMILAR_TO").orElseThrow();
        assertThat(killed.finished()).isFalse();
        assertThat(killed.unfinishedScopes()).containsExactly("the graph 'replace'");
        assertThat(column(sets)).containsExactlyInAnyOrder(old, fresh);

        try (ProjectedGraph graph = graphs.project("rerun", Victim.RING)) {
            assertThat(graph.replace(nodeSimilarity(), "SIMILAR_TO", "score").unchanged())
                    .isEqualTo(100);
        }
        assertThat(column(sets)).containsExactly(fresh);
        assertThat(graphs.results().find("SIMILAR_TO").orElseThrow().finished()).isTrue();
    }

    @Test
    @Tag("nightly")
    void aFrozenClientLosesItsLeaseAndWritesNothingWhenItThaws() throws Exception {
        createRing(10);

        try (Child child = new Child(Victim.class, server.uri(), "idle")) {
            assertThat(child.listen()).isEqualTo("paused");
            child.signal("STOP");
            assertThat(graphs.operations().sweep()).isEmpty();

            sweepUntilClean();

            child.signal("CONT");
            child.tell("go on");
            assertThat(child.listen()).isEqualTo("LeaseLostException");
        }
        assertThat(count("(n WHERE n.degree IS NOT NULL)")).isZero();
    }
}
