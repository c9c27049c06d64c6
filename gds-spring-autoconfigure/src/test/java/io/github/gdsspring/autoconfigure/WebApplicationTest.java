package io.github.gdsspring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.autoconfigure.actuate.GdsEndpoint;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.JobLocks;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.testserver.TestServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A whole application with Spring MVC and Actuator, over HTTP. */
class WebApplicationTest {

    private static ConfigurableApplicationContext context;

    @BeforeAll
    static void start() {
        Accounts.create();
        context = new SpringApplicationBuilder(Application.class)
                .properties(Contexts.connection())
                .properties(
                        "spring.application.name=shop",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "management.endpoints.web.exposure.include=gds,health",
                        "management.endpoint.health.show-details=always",
                        "analytics.gds.max-estimated-bytes=20MB",
                        "analytics.gds.jobs.max-running=1")
                .run();
    }

    @AfterAll
    static void stop() {
        context.close();
    }

    @AfterEach
    void cancelJobs() {
        context.getBean(GdsJobs.class).cancelAll();
    }

    @Test
    void refusalsAreProblemDetails() throws Exception {
        String id = send("POST", "/jobs/a", 200).path("id").asString();

        assertThat(send("POST", "/jobs/a", 409).path("jobId").asString()).isEqualTo(id);
        assertThat(send("POST", "/jobs/b", 503).path("detail").asString()).contains("jobs.max-running");
        JsonNode overBudget = send("POST", "/huge", 422);
        assertThat(overBudget.path("budgetBytes").asLong()).isEqualTo(20L << 20);
        assertThat(overBudget.path("estimatedBytes").asLong()).isGreaterThan(20L << 20);
        assertThat(overBudget.path("property").asString()).isEqualTo("analytics.gds.max-estimated-bytes");
    }

    @Test
    void theEndpointShowsGraphsAndJobsButNoValues() throws Exception {
        context.getBean(GdsJobs.class)
                .start("failing", () -> {
                    throw new IllegalArgumentException("confidential");
                })
                .await(Duration.ofMinutes(1));
        var filtered = Projection.cypher(
                "MATCH (source)-->(target) WHERE source.key <> $key RETURN source, target",
                Map.of("key", "confidential"));
        try (ProjectedGraph graph = context.getBean(GdsGraphs.class).project("accounts", filtered)) {
            JsonNode gds = send("GET", "/actuator/gds", 200);

            assertThat(gds.at("/graphs/0/name").asString()).isEqualTo(graph.name());
            assertThat(gds.at("/graphs/0/owner").asString()).startsWith("shop/");
            assertThat(gds.at("/graphs/0/size/nodeCount").asLong()).isEqualTo(3);
            assertThat(gds.at("/budget/jobBytes").asLong()).isEqualTo(20L << 20);
            assertThat(gds.at("/budget/instanceBytes").asLong()).isPositive();
            assertThat(gds.at("/jobs/0/state").asString()).isEqualTo("FAILED");
            assertThat(gds.toString())
                    .doesNotContain("confidential", TestServer.shared().password());
        }
        send("POST", "/actuator/gds", 405);
    }

    @Test
    void theEndpointShowsStoredResultsButNoFilterValues() throws Exception {
        GdsGraphs graphs = context.getBean(GdsGraphs.class);
        context.getBean(GdsJobs.class).run("nightly", () -> {
            try (ProjectedGraph graph = graphs.project("accounts", Accounts.TRANSFERS)) {
                graph.replace(Algorithms.wcc(), "component");
                return graph.replace(
                        Algorithms.degree(),
                        "score",
                        ReplaceOptions.defaults().scope("Account", Filter.equalTo("key", "confidential")));
            }
        });

        JsonNode results = send("GET", "/actuator/gds", 200).path("results");

        assertThat(results.findValuesAsString("name")).containsExactly("component", "score");
        assertThat(results.at("/0/finished").asBoolean()).isTrue();
        assertThat(results.at("/0/lastRun/application").asString()).isEqualTo("shop");
        assertThat(results.at("/0/lastRun/job").asString()).isEqualTo("nightly");
        assertThat(Instant.parse(results.at("/0/lastRun/finishedAt").asString()))
                .isAfter(Instant.parse(results.at("/0/lastRun/startedAt").asString()));
        assertThat(results.at("/0/lastRun/shape/communities").asLong()).isOne();
        assertThat(results.at("/1/lastRun/shape/meanScore").asDouble()).isEqualTo(2.0 / 3);
        assertThat(results.toString()).doesNotContain("NaN", "confidential");
    }

    @Test
    void healthHasAComponent() throws Exception {
        assertThat(send("GET", "/actuator/health/gds", 200)
                        .at("/details/processors")
                        .asInt())
                .isPositive();
    }

    @Test
    @Timeout(25) // The driver's own retries take 30 seconds.
    void theEndpointIsHiddenUnlessExposedAndShowsJobsWithoutAServer() {
        Contexts.serverDown().run(hidden -> assertThat(hidden).doesNotHaveBean(GdsEndpoint.class));
        Contexts.serverDown()
                .withPropertyValues("management.endpoints.web.exposure.include=gds")
                .run(down -> {
                    down.getBean(GdsJobs.class).withLocks(JobLocks.none()).run("job", () -> 1);
                    var answer = down.getBean(GdsEndpoint.class).gds();
                    assertThat(answer.jobs()).hasSize(1);
                    assertThat(answer.results()).isNull();
                    assertThat(answer.error()).isEqualTo(TransientDataAccessResourceException.class.getName());
                });
    }

    private static JsonNode send(String method, String path, int status) throws Exception {
        String port = context.getEnvironment().getProperty("local.server.port");
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        var response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return JsonMapper.shared().readTree(response.body());
    }

    @RestController
    @EnableAutoConfiguration
    static class Application {

        private final GdsJobs jobs;

        Application(GdsJobs jobs) {
            this.jobs = jobs;
        }

        @PostMapping("/jobs/{name}")
        JobStatus start(@PathVariable String name) {
            return jobs.start(name, () -> new CountDownLatch(1).await(1, TimeUnit.MINUTES))
                    .status();
        }

        @PostMapping("/huge")
        JobStatus huge() {
            return jobs.requiringFit(Accounts.TRANSFERS, Algorithms.fastRP(10_000_000))
                    .start("huge", () -> 1)
                    .status();
        }
    }
}
