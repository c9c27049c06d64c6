package io.github.gdsspring.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.projection.Projection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.MethodName.class)
class LostModelTest extends FraudSlice {

    private static final String MODELS = "CALL gds.model.list() YIELD modelName RETURN modelName";

    private static Model kept;

    @AfterAll
    static void closeKept() {
        kept.close();
    }

    @Test
    void firstOneModelIsKeptAndOneIsLost() {
        client.query("MATCH (a:Account) SET a.letters = size(a.owner)").run();
        var accounts = Projection.nodes("Account", n -> n.property("letters")).relationships("TRANSFER");
        var sage = Pipeline.graphSage("letters").embeddingDimension(2).maxIterations(1);

        try (ProjectedGraph graph = graphs.project("accounts", accounts)) {
            kept = graph.train(sage);
            Model lost = graph.train(sage);
            assertThat(column(MODELS)).containsExactlyInAnyOrder(kept.name(), lost.name());
            assertThat(lost.name()).isNotEqualTo(kept.name());
        }
    }

    @Test
    void thenOnlyTheKeptOneIsLeft() {
        assertThat(column(MODELS)).containsExactly(kept.name());
    }
}
