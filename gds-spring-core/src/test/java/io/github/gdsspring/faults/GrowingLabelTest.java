package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Session;

/** Nodes with low ids join the label and leave it without a pause, as new nodes with reused ids do. */
@Tag("slow")
class GrowingLabelTest extends RaceTest {

    private static final int STABLE = 200;

    record Degree(boolean stays, double score) {}

    @BeforeEach
    void createNodes() {
        run("""
                UNWIND range(1, 100 + %d) AS i CREATE (n) WITH n ORDER BY id(n) WITH collect(n) AS nodes
                FOREACH (n IN nodes[..100] | SET n:Visitor, n.stays = false)
                FOREACH (n IN nodes[100..] | SET n:N, n.stays = true CREATE (n)-[:NEXT]->(n))
                FOREACH (n IN nodes[-1..] | SET n:Last)""".formatted(STABLE));
    }

    static List<Projection> projections() {
        return List.of(
                ring(), ring().readConcurrency(4), Projection.nodes("N", "Last").relationships("NEXT"));
    }

    @ParameterizedTest
    @MethodSource("projections")
    void noNodeIsPushedOutByOnesThatJoin(Projection projection) {
        Race race = new Race("a native load that lost a stable node", 3);
        observe(answer -> race.seenIf(answer.loadedNatively() && stableNodesInGraph() < STABLE));

        try (var writer = new BusyWriter(server.driver(), GrowingLabelTest::write)) {
            race.repeat(40, () -> {
                try (ProjectedGraph graph = graphs.project("growing", projection)) {
                    assertThat(graph.stream(degree()).list(Degree.class))
                            .filteredOn(Degree::stays)
                            .hasSize(STABLE)
                            .allMatch(row -> row.score() == 1);
                }
            });
        }
    }

    @ParameterizedTest
    @MethodSource("projections")
    void aLabelAtRestIsLoadedNatively(Projection projection) {
        try (ProjectedGraph graph = graphs.project("resting", projection)) {
            assertThat(column("CALL gds.graph.list('" + graph.name()
                            + "') YIELD configuration RETURN configuration.nodeProjection.N.label"))
                    .containsExactly("N");
        }
    }

    private long stableNodesInGraph() {
        return (Long) inLoadedGraph("""
                CALL gds.degree.stream(graphName, {concurrency: 1}) YIELD nodeId
                WITH nodeId WHERE gds.util.asNode(nodeId).stays RETURN count(*)""").get(0);
    }

    private static void write(Session session) {
        session.run("MATCH (n:Visitor) SET n:N").consume();
        session.run("MATCH (n:Visitor) REMOVE n:N").consume();
    }
}
