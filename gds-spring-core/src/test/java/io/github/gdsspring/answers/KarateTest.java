package io.github.gdsspring.answers;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Zachary's karate club (1977). Betweenness and Adamic-Adar are NetworkX's. */
class KarateTest extends ServerTest {

    private record Member(String id, double score) {}

    @Test
    void theKnownAnswersHold() {
        server.run(
                "UNWIND $ties AS tie MERGE (a:Member {id: tie[0]}) MERGE (b:Member {id: tie[1]}) CREATE (a)-[:TIE]->(b)",
                Map.of("ties", DataFiles.csv("karate/ties.csv")));
        try (var graph = graphs.project(
                "karate", Projection.nodes("Member").relationships("TIE", RelationshipSelection::undirected))) {
            Member broker = graph.stream(betweenness()).top(1).single(Member.class);
            assertThat(broker.id()).isEqualTo("1");
            assertThat(broker.score()).isCloseTo(231.0714, within(1e-4));
            // Louvain's result depends on the order of the nodes. No partition of the club has more than 0.4198.
            assertThat(graph.stats(louvain().reproducible()).modularity()).isBetween(0.41, 0.4198);
        }
        var leaders = new NodePair(NodeRef.of("Member", "id", "1"), NodeRef.of("Member", "id", "34"));
        assertThat(graphs.scoreLinks(LinkMeasure.adamicAdar(), List.of(leaders))
                        .get(0)
                        .score())
                .isCloseTo(2.71102, within(1e-5));
    }
}
