package io.github.gdsspring.samples.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.samples.SampleTest;
import io.github.gdsspring.samples.serve.Served.Answer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.web.context.WebApplicationContext;

/** What the command does to a server that is the user's own, and what it refuses. */
@Tag("slow")
class OwnDatabaseTest extends SampleTest {

    private static final String FRIENDS = "CREATE (:Person {id: '1'})-[:KNOWS]->(:Person {id: '2'})";

    @Test
    void runsTheSchedulesButLoadsAndDeletesNothing() {
        server.run(FRIENDS);
        List<Object> before = snapshot();

        try (Served app = new Served("--samples.pagerank.cron=* * * * * *", "--analytics.gds.max-estimated-bytes=1")) {
            Served.patiently().until(app::output, output -> output.contains("pagerank: "));
            assertThat(app.get("/api/jobs").at("/2/runs").findValuesAsString("failureType"))
                    .anyMatch(type -> type.endsWith("AnalyticsRejectedException"));
            assertThat(app.get("/api/rings")).isEmpty();
            assertThat(app.send("GET", "/api/routes?from=A1&to=A2").status()).isEqualTo(404);
            assertThat(app.send("POST", "/api/jobs/batching/runs").status()).isEqualTo(422);
            assertThat(snapshot()).isEqualTo(before);

            server.run("CREATE (:Customer {id: 'c'})-[:PURCHASED]->(:Product {id: 'p'})");
            Answer refused = app.send("POST", "/api/jobs/recommend/runs");
            assertThat(refused.status()).isEqualTo(422);
            assertThat(refused.json().get("budgetBytes").asLong()).isEqualTo(1);
        }
    }

    @Test
    void thePageExplainsAnEmptyDatabaseARefusalAndALostServer() {
        try (Browser page = new Browser()) {
            try (Served app = new Served("--analytics.gds.max-estimated-bytes=1")) {
                page.open(app.url());
                page.awaitText("#ring-note", "No rings are stored.");
                page.awaitText("#products-note", "The database has no customers.");
                assertThat(page.texts("#jobs .state")).containsOnly("not run");

                server.run(FRIENDS);
                page.find("#job-pagerank button").click();
                page.awaitText("#jobs-note.error", "max-estimated-bytes");
            }
            page.awaitText("#connection", "The server does not answer.");
        }
    }

    @Test
    void aOneShotSampleStartsNoWebServerAndNoSchedule() {
        server.run(FRIENDS);
        List<Object> started = new ArrayList<>();

        Served.observing(
                context -> {
                    started.add(context);
                    started.addAll(
                            context.getBeansOfType(ScheduledTaskHolder.class).values());
                },
                () -> run("pagerank"));

        assertThat(started).singleElement().isNotInstanceOf(WebApplicationContext.class);
    }

    @Test
    void refusesAnotherAddressOrABadPort() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            assertThat(attempt("serve", "--port=" + taken.getLocalPort()).err()).contains("already in use");
        }
        assertThat(attempt("serve", "--server.address=127.0.0.2").err()).contains("listens on 127.0.0.1 only");
        assertThat(attempt("serve", "--port=70000").err()).contains("--port must be from 0 to 65535.");
    }
}
