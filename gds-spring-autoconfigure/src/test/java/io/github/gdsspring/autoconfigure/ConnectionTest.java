package io.github.gdsspring.autoconfigure;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.testserver.TestServer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Driver;
import org.springframework.boot.neo4j.autoconfigure.ConfigBuilderCustomizer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.data.neo4j.core.UserSelection;
import org.springframework.data.neo4j.core.UserSelectionProvider;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;

/** That the application's settings reach the server. */
class ConnectionTest {

    private final TestServer server = Accounts.create();
    private final ApplicationContextRunner runner =
            Contexts.serverUp().withPropertyValues("analytics.gds.sweep.enabled=false");
    private final ApplicationContextRunner separate =
            runner.withPropertyValues("analytics.gds.connection.uri=" + server.uri());

    @Test
    void graphsAndLocksUseTheSelectedDatabase() {
        runner.withPropertyValues("spring.data.neo4j.database=elsewhere").run(context -> {
            assertThatThrownBy(() -> context.getBean(GdsOperations.class).status())
                    .hasMessageContaining("elsewhere");
            assertThatThrownBy(() -> context.getBean(GdsJobs.class).start("job", () -> 1))
                    .hasMessageContaining("elsewhere");
        });
    }

    @Test
    void graphsUseTheSelectedUser() {
        // Community refuses to impersonate, which shows that it was asked to.
        runner.withBean(UserSelectionProvider.class, () -> () -> UserSelection.impersonate("analyst"))
                .run(context -> assertThatThrownBy(
                                () -> context.getBean(GdsOperations.class).status())
                        .message()
                        .containsIgnoringCase("impersonat"));
    }

    @Test
    void sharesBookmarksWithSpringData() {
        runner.run(context -> {
            context.getBean(Neo4jClient.class).query("CREATE (:Account)").run();
            var bookmarks = context.getBean(Neo4jBookmarkManager.class);
            var afterClient = List.copyOf(bookmarks.getBookmarks());
            score(context.getBean(GdsGraphs.class));

            assertThat(afterClient).isNotEmpty();
            assertThat(bookmarks.getBookmarks()).isNotEmpty().doesNotContainAnyElementsOf(afterClient);
        });
    }

    @Test
    void theAnalyticsDriverIsPrivateInheritsAndIsClosed() {
        var configured = new AtomicInteger();
        var analytics = new AtomicReference<Driver>();
        separate.withBean(ConfigBuilderCustomizer.class, () -> config -> configured.incrementAndGet())
                .run(context -> {
                    analytics.set(context.getBean(AnalyticsDriver.class).driver());
                    assertThat(context).getBean(Driver.class).isNotSameAs(analytics.get());
                    score(context.getBean(GdsGraphs.class));
                });

        assertThat(Accounts.scored()).isEqualTo(3);
        assertThat(configured).hasValue(2);
        assertThatThrownBy(() -> analytics.get().verifyConnectivity()).hasMessageContaining("closed");
    }

    @Test
    void theAnalyticsDriverInheritsEncryption() {
        separate.withPropertyValues("spring.neo4j.security.encrypted=true")
                .run(context -> assertThat(
                                context.getBean(AnalyticsDriver.class).driver().isEncrypted())
                        .isTrue());
    }

    @Test
    void theAnalyticsServerMayHaveItsOwnCredentials() {
        separate.withPropertyValues(
                        "spring.neo4j.uri=" + Contexts.unusedUri(),
                        "spring.neo4j.authentication.password=another",
                        "analytics.gds.connection.username=" + server.username(),
                        "analytics.gds.connection.password=" + server.password())
                .run(context -> {
                    assertThat(context.getBean(GdsOperations.class).serverInfo().heapBytes())
                            .isPositive();
                    assertThat(context.getBean(GdsProperties.class).toString()).doesNotContain(server.password());
                });
    }

    @Test
    void anEmptyAnalyticsUriMeansNone() {
        runner.withPropertyValues("analytics.gds.connection.uri=")
                .run(context ->
                        assertThat(context).hasSingleBean(GdsGraphs.class).doesNotHaveBean(AnalyticsDriver.class));
    }

    private static void score(GdsGraphs graphs) {
        try (ProjectedGraph graph = graphs.project("accounts", Accounts.TRANSFERS)) {
            graph.replace(degree(), "score");
        }
    }
}
