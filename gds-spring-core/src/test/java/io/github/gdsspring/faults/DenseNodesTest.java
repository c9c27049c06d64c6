package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Session;

/** Neo4j stores a node anew at its 50th relationship, and may fail a query that is reading it at that moment. */
@Tag("nightly")
class DenseNodesTest extends RaceTest {

    private static final int STABLE = 20;

    private volatile boolean makingDense;

    static List<Projection> throughCypher() {
        return List.of(
                Projection.nodes("N").relationships("NEXT", r -> r.where(Filter.atLeast("w", 1))),
                Projection.cypher(
                        "MATCH (source:N) OPTIONAL MATCH (source)-[r:NEXT WHERE r.w >= 1]->(target) RETURN source, target"));
    }

    @ParameterizedTest
    @MethodSource("throughCypher")
    void aLoadOutlastsNodesThatBecomeDense(Projection projection) {
        createRing(STABLE);
        Race race = server.line() == ServerLine.LTS ? outdatedLoad() : loadBesideTheWrite();

        try (var writer = new BusyWriter(server.driver(), this::write)) {
            race.repeat(30, () -> {
                try (ProjectedGraph graph = graphs.project("dense", projection)) {
                    assertThat(graph.size().relationshipCount()).isEqualTo(STABLE);
                }
            });
        }
    }

    private Race outdatedLoad() {
        Race race = new Race("a load that the server gave up as outdated", 3);
        observe(answer ->
                race.seenIf(answer.failedWith("Outdated") && answer.statement().contains("gds.graph.project(")));
        return race;
    }

    /** The Calendar server reads on without an error, so only the overlap can be seen. */
    private Race loadBesideTheWrite() {
        Race race = new Race("a load that ended while nodes were being made dense", 10);
        observe(answer -> race.seenIf(answer.loaded() && makingDense));
        return race;
    }

    private void write(Session session) {
        session.run(
                        "UNWIND range(1, 20) AS i CREATE (n:N:Brief) FOREACH (j IN range(1, 40) | CREATE (n)-[:NEXT {w: 0}]->(n))")
                .consume();
        makingDense = true;
        session.run("MATCH (n:Brief) FOREACH (j IN range(1, 15) | CREATE (n)-[:NEXT {w: 0}]->(n))")
                .consume();
        makingDense = false;
        session.run("MATCH (n:Brief) DETACH DELETE n").consume();
    }
}
