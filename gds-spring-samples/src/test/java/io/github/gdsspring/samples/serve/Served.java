package io.github.gdsspring.samples.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.samples.SamplesApplication;
import io.github.gdsspring.testserver.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.neo4j.driver.Session;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringApplicationRunListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.function.ThrowingSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The real command, on a free port and the shared server. Its schedules are off, so the clock starts no job. */
final class Served implements AutoCloseable {

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Pattern URL = Pattern.compile("Serving on (http://127\\.0\\.0\\.1:\\d+/) ");

    private final TestServer server = TestServer.shared();
    private final HttpClient http = HttpClient.newHttpClient();
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final CompletableFuture<ConfigurableApplicationContext> context = new CompletableFuture<>();
    private final CompletableFuture<Integer> exit;
    private final URI url;

    record Answer(int status, HttpHeaders headers, String text) {

        JsonNode json() {
            return JsonMapper.shared().readTree(text);
        }

        String location() {
            return headers.firstValue("Location").orElseThrow();
        }
    }

    Served(String... options) {
        List<String> args = new ArrayList<>(List.of("serve", "--port=0"));
        args.addAll(List.of(options));
        args.add("--spring.neo4j.uri=" + server.uri());
        args.add("--spring.neo4j.authentication.username=" + server.username());
        args.add("--spring.neo4j.authentication.password=" + server.password());
        for (String job : List.of("fraud", "recommend", "pagerank", "batching")) {
            String cron = "--samples." + job + ".cron=";
            if (args.stream().noneMatch(arg -> arg.startsWith(cron))) {
                args.add(cron + "-");
            }
        }
        var out = new PrintStream(output, true, UTF_8);
        exit = CompletableFuture.supplyAsync(
                () -> observing(context::complete, () -> SamplesApplication.run(out, out, args.toArray(String[]::new))),
                command -> new Thread(command, "serve").start());
        patiently().until(() -> exit.isDone() || URL.matcher(output()).find());
        Matcher printed = URL.matcher(output());
        assertThat(printed.find()).as(output()).isTrue();
        url = URI.create(printed.group(1));
    }

    /** Runs a command, and shows its application to the observer once that is up. */
    static <T> T observing(Consumer<ConfigurableApplicationContext> observer, ThrowingSupplier<T> command) {
        return SpringApplication.withHook(
                application -> new SpringApplicationRunListener() {
                    @Override
                    public void ready(ConfigurableApplicationContext ready, Duration taken) {
                        observer.accept(ready);
                    }
                },
                command);
    }

    static ConditionFactory patiently() {
        return await().atMost(PATIENCE).pollInSameThread();
    }

    URI url() {
        return url;
    }

    String output() {
        return output.toString(UTF_8);
    }

    <T> T bean(Class<T> type) {
        return context.join().getBean(type);
    }

    Answer send(String method, String path, String... headers) {
        var request = HttpRequest.newBuilder(url.resolve(path)).method(method, HttpRequest.BodyPublishers.noBody());
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            var response = http.send(request.timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.headers(), response.body());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupt);
        }
    }

    JsonNode get(String path) {
        Answer answer = send("GET", path);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.json();
    }

    /** Starts a job, and returns its status URL. */
    String start(String job) {
        Answer answer = send("POST", "/api/jobs/" + job + "/runs");
        assertThat(answer.status()).as(answer.text()).isEqualTo(202);
        return answer.location();
    }

    String outcome(String statusUrl) {
        return patiently().until(() -> get(statusUrl).get("state").asString(), state -> !state.equals("RUNNING"));
    }

    void run(String job) {
        assertThat(outcome(start(job))).as(this::output).isEqualTo("SUCCEEDED");
    }

    /** Makes the pagerank job wait for a node's lock, for as long as the returned session is open. */
    Session blockPageRank() {
        server.run("MATCH (p:Person) REMOVE p.rank");
        Session session = server.driver().session();
        session.beginTransaction()
                .run("MATCH (p:Person) SET p.held = $held", Map.of("held", true))
                .consume();
        return session;
    }

    @Override
    public void close() {
        context.join().close();
        assertThat(exit.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join())
                .isZero();
    }
}
