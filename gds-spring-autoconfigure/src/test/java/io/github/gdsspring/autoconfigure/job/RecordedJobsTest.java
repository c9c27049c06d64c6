package io.github.gdsspring.autoconfigure.job;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.autoconfigure.Accounts;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.autoconfigure.actuate.GdsEndpoint;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.dao.DataAccessException;

/** What the endpoint tells of jobs that another instance ran. */
class RecordedJobsTest {

    private final TestServer server = Accounts.create();
    private final ApplicationContextRunner runner = Contexts.serverUp()
            .withUserConfiguration(Tasks.class)
            .withPropertyValues("management.endpoints.web.exposure.include=gds");

    @Test
    void aResultNamesItsJobAfterARestartEvenWithoutTheAnalyticsServer() {
        runner.run(context -> {
            context.getBean(Tasks.class).nightly(() -> store(context, "locked"));
            context.getBean(GdsJobs.class)
                    .start("requested", () -> store(context, "started"))
                    .await(Duration.ofMinutes(1));
            store(context, "plain");
        });

        runner.withPropertyValues("analytics.gds.connection.uri=" + Contexts.unusedUri())
                .run(restarted -> {
                    var answer = restarted.getBean(GdsEndpoint.class).gds();

                    assertThat(answer.jobs()).isEmpty();
                    assertThat(answer.graphs()).isNull();
                    assertThat(answer.error()).isNotNull();
                    assertThat(answer.results())
                            .extracting("name", "finished", "lastRun.job", "lastRun.shape.count")
                            .containsExactly(
                                    tuple("locked", true, "nightly", 3L),
                                    tuple("plain", true, null, 3L),
                                    tuple("started", true, "requested", 3L));
                });
    }

    @Test
    @Tag("slow")
    void showsAResultThatWasOnlyAdoptedAndARunThatDidNotFinish() {
        server.run("MATCH (a:Account) SET a.rank = 1.0");
        // A value that is too large for an index fails the write, after the record has been saved.
        server.run("CREATE INDEX FOR (a:Account) ON (a.key, a.score)");
        server.run("CALL db.awaitIndexes()");
        server.run("MATCH (a:Account {key: 'c'}) SET a.key = $long", Map.of("long", "c".repeat(20_000)));

        runner.run(context -> {
            context.getBean(GdsGraphs.class).results().adopt("rank");
            assertThatThrownBy(() -> context.getBean(Tasks.class).nightly(() -> store(context, "score")))
                    .isInstanceOf(DataAccessException.class);

            var results = context.getBean(GdsEndpoint.class).gds().results();
            assertThat(results)
                    .extracting("name", "finished", "unfinishedScopes")
                    .containsExactly(tuple("rank", true, 0), tuple("score", false, 1));
            assertThat(results.get(0).lastRun()).isNull();
            assertThat(results.get(1).lastRun())
                    .extracting("job", "finishedAt", "shape")
                    .containsExactly("nightly", null, null);
        });
    }

    private static PublishSummary store(ApplicationContext context, String property) {
        try (ProjectedGraph graph = context.getBean(GdsGraphs.class).project("accounts", Accounts.TRANSFERS)) {
            return graph.replace(degree(), property);
        }
    }
}
