package io.github.gdsspring.autoconfigure;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.testserver.TestServer;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class AdoptPropertyTest {

    @Test
    void adoptsOnlyItsNamesAndEachOnlyOnce() {
        TestServer server = Accounts.create();
        server.run("MATCH (a:Account) SET a.score = 7.0, a.balance = 100.0");
        ApplicationContextRunner runner =
                Contexts.serverUp().withPropertyValues("analytics.gds.results.adopt=rank, score");

        runner.run(context -> {
            GdsGraphs graphs = context.getBean(GdsGraphs.class);
            assertThat(graphs.results().list()).isEmpty();
            try (ProjectedGraph graph = graphs.project("accounts", Accounts.TRANSFERS)) {
                assertThat(graph.replace(degree(), "score").changed()).isEqualTo(3);
                assertThatThrownBy(() -> graph.replace(degree(), "balance"))
                        .isInstanceOf(PublishRefusedException.class)
                        .hasMessageContaining("analytics.gds.results.adopt=balance");
            }
        });

        server.run("CREATE (:Exam {score: 85.0})");
        runner.run(restarted -> {
            var exams = Projection.nodes("Exam").relationships("TRANSFER");
            try (ProjectedGraph graph = restarted.getBean(GdsGraphs.class).project("exams", exams)) {
                assertThatThrownBy(() -> graph.replace(degree(), "score"))
                        .isInstanceOf(PublishRefusedException.class)
                        .hasMessageContaining("Exam");
            }
        });
    }
}
