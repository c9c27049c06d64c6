package io.github.gdsspring.samples.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.samples.fraud.FraudJob;
import io.github.gdsspring.samples.routes.Routes;
import io.github.gdsspring.samples.serve.Served.Answer;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.testserver.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Session;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import tools.jackson.databind.JsonNode;

/** The API and the page, on the data that the embedded server gets. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServeTest {

    private static final String MARKUP = "<img src=x onerror=\"document.body.remove()\">";

    private final TestServer server = TestServer.shared();
    private Served app;

    @BeforeAll
    void serveGeneratedData() {
        server.wipe();
        app = new Served();
        var embedded = new StandardEnvironment();
        embedded.getPropertySources().addFirst(new MapPropertySource("test", Map.of(Options.EMBEDDED, true)));
        app.bean(GeneratedData.class).loadIfEmbedded(embedded);
    }

    @AfterAll
    void stoppingLeavesNoGraph() {
        app.close();
        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    void servesThePlantedRings() {
        JsonNode rings = app.get("/api/rings");
        assertThat(texts(rings, "hub").stream().map(hub -> hub.substring(0, 6)))
                .contains("RING-A", "RING-B", "RING-C", "RING-D");
        assertThat(rings.valueStream().map(ring -> -ring.get("risk").asDouble()).toList())
                .isSorted();

        JsonNode ring = app.get("/api/rings/" + ringId("RING-A"));
        assertThat(texts(ring.get("members"), "accountNumber")).containsExactlyInAnyOrderElementsOf(planted("A", 8));
        assertThat(ring.at("/ring/size").asInt()).isEqualTo(8);
        // Each member pays the next two.
        assertThat(ring.get("dealings")).hasSize(16);
    }

    @Test
    void anHonestCommunityIsNoRing() {
        long honest = server.run("""
                MATCH (a:Account) WITH a.communityId AS id, count(*) AS size RETURN id ORDER BY size DESC LIMIT 1""").get(0).get(0).asLong();

        assertThat(app.send("GET", "/api/rings/" + honest).status()).isEqualTo(404);
    }

    @Test
    void recommendsFromTheCustomersShelfWhatIsNotOwned() {
        List<String> owned = server.run("MATCH (:Customer {id: 'C3'})-[:PURCHASED]->(p) RETURN p.id").stream()
                .map(row -> row.get(0).asString())
                .toList();

        assertThat(texts(app.get("/api/recommendations?customer=C3&limit=3"), "product"))
                .hasSize(3)
                .allMatch(product -> product.startsWith("P3-"))
                .doesNotContainAnyElementsOf(owned);
    }

    @Test
    void findsTheRoutesThatCypherFinds() {
        List<Double> expected =
                server.run("""
                        MATCH (:Airport {code: 'A1'})-[legs:ROUTE*..4]->(:Airport {code: 'A5'})
                        RETURN reduce(km = 0.0, leg IN legs | km + leg.km) AS km ORDER BY km LIMIT 3""").stream().map(row -> row.get(0).asDouble()).toList();

        assertThat(app.get("/api/routes?from=A1&to=A5&k=3")
                        .valueStream()
                        .map(route -> route.get("km").asDouble()))
                .containsExactlyElementsOf(expected);
        assertThat(app.get("/api/routes?from=A1&to=A5").at("/0/km").asDouble()).isEqualTo(expected.get(0));
        assertThat(app.get("/api/routes?from=A1&to=A1&k=2").at("/0/km").asDouble())
                .isZero();
    }

    @Test
    void takesAirportsInLowerCaseAndRoundsToTheMetre() {
        server.run("""
                CREATE (:Airport {code: 'XA'})-[:ROUTE {km: 0.1}]->(:Airport {code: 'XB'})
                    -[:ROUTE {km: 0.2}]->(:Airport {code: 'XC'})""");
        app.bean(Routes.class).refresh();

        assertThat(app.send("GET", "/api/routes?from=xa&to=xc").text())
                .contains("\"km\":0.3,", "[\"XA\",\"XB\",\"XC\"]");
    }

    @Test
    void aScheduledRunThatIsRejectedHasFailed() {
        // Without their dealings no account gets a score, and something is never replaced with nothing.
        server.run("MATCH (a:Account) SET a:Away REMOVE a:Account");
        server.run("CREATE (:Account {accountNumber: 'idle', communityId: 1, fraudScore: 0.5})");
        try {
            assertThatThrownBy(app.bean(FraudJob.class)::run).isInstanceOf(ShapeRejectedException.class);
        } finally {
            server.run("MATCH (a:Account) DELETE a");
            server.run("MATCH (a:Away) SET a:Account REMOVE a:Away");
        }

        JsonNode latest = app.get("/api/jobs").at("/0/runs/0");
        assertThat(latest.get("state").asString()).isEqualTo("FAILED");
        assertThat(latest.get("failureType").asString()).endsWith("ShapeRejectedException");
    }

    @ParameterizedTest
    @ValueSource(strings = {"recommend", "batching"})
    void runsAJobOnRequest(String job) {
        String statusUrl = app.start(job);

        assertThat(app.outcome(statusUrl)).isEqualTo("SUCCEEDED");
        assertThat(app.get(statusUrl).get("name").asString()).isEqualTo(job);
    }

    @Test
    void keepsAResultUntilAJobEnds() {
        app.run("pagerank");
        JsonNode first = app.get("/api/people?limit=1");
        server.run(
                "MATCH (p:Person {id: $id}) SET p.name = 'Renamed'",
                Map.of("id", first.at("/0/id").asString()));

        assertThat(app.get("/api/people?limit=1")).isEqualTo(first);
        app.run("pagerank");
        assertThat(texts(app.get("/api/people?limit=1"), "name")).containsExactly("Renamed");
    }

    @Test
    void refusesASecondRunAndCancelsTheFirst() {
        String statusUrl;
        try (Session blocking = app.blockPageRank()) {
            statusUrl = app.start("pagerank");

            Answer second = app.send("POST", "/api/jobs/pagerank/runs");
            assertThat(second.status()).isEqualTo(409);
            assertThat(statusUrl).endsWith("/" + second.json().get("jobId").asString());
            assertThat(app.send("DELETE", statusUrl, "Origin", "https://example.com")
                            .status())
                    .isEqualTo(403);
            assertThat(app.send("DELETE", statusUrl).status()).isEqualTo(202);
            assertThat(app.outcome(statusUrl)).isEqualTo("CANCELLED");
        }
        assertThat(app.send("DELETE", statusUrl).status()).isEqualTo(409);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST   | /api/jobs/froud/runs                      | 404 | fraud, recommend, pagerank, batching
            GET    | /api/runs/none                            | 404 | no run 'none'
            DELETE | /api/runs/none                            | 404 | no run 'none'
            GET    | /api/rings/-1                             | 404 | no ring -1
            GET    | /api/recommendations?customer=a%2Fb       | 404 | no customer 'a/b'
            GET    | /api/routes?from=XXX&to=A1                | 404 | no airport 'XXX'
            GET    | /api/routes?from=A1&to=YYY&k=2            | 404 | no airport 'YYY'
            GET    | /api/rings/first                          | 400 | 'id'
            GET    | /api/rings?limit=0                        | 400 | limit must be from 1 to 100
            GET    | /api/people?limit=many                    | 400 | 'limit'
            GET    | /api/customers?limit=101                  | 400 | limit must be from 1 to 100
            GET    | /api/recommendations                      | 400 | 'customer'
            GET    | /api/recommendations?customer=%20         | 400 | customer must not be blank
            GET    | /api/recommendations?customer=C1&limit=-1 | 400 | limit must be from 1 to 100
            GET    | /api/routes?from=A1&to=A2&k=11            | 400 | k must be from 1 to 10
            GET    | /api/jobs/fraud/runs                      | 405 | GET
            """)
    void explainsABadRequest(String method, String path, int status, String detail) {
        Answer answer = app.send(method, path);

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(answer.json().get("detail").asString()).contains(detail);
    }

    @ParameterizedTest
    @CsvSource({
        "Origin, https://example.com",
        "Origin, http://127.0.0.1:1",
        "Origin, null",
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site"
    })
    void refusesAnotherSitesPage(String header, String value) {
        JsonNode before = app.get("/api/jobs");

        assertThat(app.send("POST", "/api/jobs/fraud/runs", header, value).status())
                .isEqualTo(403);
        assertThat(app.send("GET", "/api/rings", header, value).status()).isEqualTo(403);
        assertThat(app.send("GET", "/", header, value).status()).isEqualTo(200);
        assertThat(app.get("/api/jobs")).isEqualTo(before);
    }

    /** Java's HTTP client cannot set a Host. */
    @ParameterizedTest
    @CsvSource({"localhost:9, 200", "example.com, 403", "localhost.example.com, 403", "127.0.0.1.example.com:80, 403"})
    void answersOnlyToALocalName(String host, int status) throws IOException {
        try (var socket = new Socket(app.url().getHost(), app.url().getPort())) {
            String request = "GET /api/rings HTTP/1.1\r\nHost: %s\r\nOrigin: http://%<s\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.formatted(host).getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void listensOnLoopbackAndSendsItsPolicy() {
        assertThat(app.bean(ServerProperties.class).getAddress()).matches(InetAddress::isLoopbackAddress);
        assertThat(app.send("GET", "/").headers().firstValue("Content-Security-Policy"))
                .hasValueSatisfying(
                        policy -> assertThat(policy).contains("default-src 'none'", "frame-ancestors 'none'"));
    }

    @Test
    @Tag("slow")
    void thePageShowsResultsAsTextAndRunsAndCancelsJobs() {
        try (Browser page = new Browser()) {
            page.open(app.url());
            page.awaitText("#products-note", "For customer C0.");
            assertThat(page.texts("#jobs strong")).containsExactly("fraud", "recommend", "pagerank", "batching");

            drawsTheChosenRing(page);
            showsMarkupAsText(page);
            cancelsARunningJob(page);
            assertThat(page.errors()).isEmpty();
            showsTheChosenCustomer(page);
        }
    }

    private void drawsTheChosenRing(Browser page) {
        page.awaitText("#rings option", "RING-D");
        page.find("#rings option[value='%d']".formatted(ringId("RING-D"))).click();
        page.awaitText("#ring-note", "goes round inside");

        assertThat(page.texts("#ring .account title")).containsExactlyElementsOf(planted("D", 5));
        assertThat(page.texts("#ring .dealing")).hasSize(10);
        assertThat(page.texts("#ring .hub")).hasSize(1);
    }

    /** The ring stays chosen, and is drawn anew when the job ends. */
    private void showsMarkupAsText(Browser page) {
        server.run("MATCH (a:Account {accountNumber: 'RING-D5'}) SET a.accountNumber = $to", Map.of("to", MARKUP));
        page.find("#job-fraud button").click();
        page.awaitText("#ring .account title", MARKUP);

        assertThat(page.texts("main img")).isEmpty();
        server.run("MATCH (a:Account {accountNumber: $from}) SET a.accountNumber = 'RING-D5'", Map.of("from", MARKUP));
        app.run("fraud");
    }

    private void cancelsARunningJob(Browser page) {
        try (Session blocking = app.blockPageRank()) {
            page.find("#job-pagerank button").click();
            page.awaitText("#job-pagerank button:enabled", "Cancel");
            assertThat(page.find("#job-pagerank progress").isDisplayed()).isTrue();
            String progress = page.find("#job-pagerank .detail").getText();
            Served.patiently()
                    .until(() -> !page.find("#job-pagerank .detail").getText().equals(progress));

            page.find("#job-pagerank button").click();
            page.awaitText("#job-pagerank .state", "cancelled");
        }
    }

    private void showsTheChosenCustomer(Browser page) {
        page.find("#customer").sendKeys("C7\n");
        page.awaitText("#products-note", "For customer C7.");
        assertThat(page.texts("#products td:first-child"))
                .hasSize(10)
                .isEqualTo(texts(app.get("/api/recommendations?customer=C7"), "product"));

        page.find("#customer").sendKeys(MARKUP + "\n");
        page.awaitText("#products-note.error", "There is no customer 'C7" + MARKUP);
        assertThat(page.texts("#products tr, main img")).isEmpty();
    }

    private long ringId(String planted) {
        return server.run(
                        "MATCH (a:Account {accountNumber: $first}) RETURN a.communityId", Map.of("first", planted + 1))
                .get(0)
                .get(0)
                .asLong();
    }

    private static List<String> planted(String ring, int size) {
        return IntStream.rangeClosed(1, size).mapToObj(i -> "RING-" + ring + i).toList();
    }

    private static List<String> texts(JsonNode rows, String member) {
        return rows.valueStream().map(row -> row.get(member).asString()).toList();
    }
}
