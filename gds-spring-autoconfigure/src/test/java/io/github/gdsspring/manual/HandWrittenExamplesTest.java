package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.data.neo4j.core.Neo4jClient;

class HandWrittenExamplesTest extends ExamplesTest {

    record Ranked(String accountNumber, double score) {}

    /** Two transfers leave a, and one leaves x. */
    private static final List<Ranked> EXPECTED = List.of(new Ranked("a", 2), new Ranked("x", 1));

    private final Neo4jClient client = Neo4jClient.create(server.driver());

    @Test
    void byHand() {
        assertThat(busiestByHand()).containsExactlyElementsOf(EXPECTED);
    }

    private Collection<Ranked> busiestByHand() {
        client.query("CALL gds.graph.project('transfers', 'Account', 'TRANSFER')")
                .run();
        try {
            return client.query("""
                            CALL gds.degree.stream('transfers') YIELD nodeId, score
                            RETURN gds.util.asNode(nodeId).accountNumber AS accountNumber, score ORDER BY score DESC LIMIT 2""")
                    .fetchAs(Ranked.class)
                    .mappedBy((types, row) -> new Ranked(
                            row.get("accountNumber").asString(),
                            row.get("score").asDouble()))
                    .all();
        } finally {
            client.query("CALL gds.graph.drop('transfers') YIELD graphName").run();
        }
    }

    @Test
    void withTheOldQuery() {
        assertThat(busiestByOwnQuery()).containsExactlyElementsOf(EXPECTED);
    }

    private Collection<Ranked> busiestByOwnQuery() {
        try (ProjectedGraph graph = graphs.projectNative("transfers", "Account", "TRANSFER")) {
            return client.query("""
                            CALL gds.degree.stream($graph) YIELD nodeId, score
                            RETURN gds.util.asNode(nodeId).accountNumber AS accountNumber, score ORDER BY score DESC LIMIT 2""")
                    .bind(graph.name())
                    .to("graph")
                    .fetchAs(Ranked.class)
                    .mappedBy(graphs.mapper(Ranked.class))
                    .all();
        }
    }

    @Test
    void withValues() {
        assertThat(busiest()).isEqualTo(EXPECTED);
    }

    private List<Ranked> busiest() {
        try (ProjectedGraph graph =
                graphs.project("transfers", Projection.nodes("Account").relationships("TRANSFER"))) {
            return graph.stream(degree()).top(2).list(Ranked.class);
        }
    }
}
