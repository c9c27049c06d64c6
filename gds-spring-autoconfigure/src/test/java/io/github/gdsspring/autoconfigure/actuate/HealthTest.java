package io.github.gdsspring.autoconfigure.actuate;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.testserver.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class HealthTest {

    @Test
    void isUpWithTheServersVersion() {
        String version =
                TestServer.shared().run("RETURN gds.version()").get(0).get(0).asString();
        Health health = health(Contexts.serverUp());

        assertThat(health.getStatus()).isEqualTo(Status.UP);
        assertThat(health.getDetails()).containsEntry("version", version);
    }

    @Test
    void tellsThatTheServerIsDown() {
        assertDown(health(Contexts.serverDown()), "server-down");
    }

    @Test
    @Timeout(20) // The driver waits for 30 seconds.
    void doesNotWaitOutASilentServer() throws IOException {
        try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Contexts.serverDown()
                    .withPropertyValues("spring.neo4j.uri=bolt://127.0.0.1:" + silent.getLocalPort())
                    .run(context -> assertDown(
                            new GdsHealthIndicator(context.getBean(GdsOperations.class), Duration.ofMillis(200))
                                    .health(),
                            "server-down"));
        }
    }

    @Test
    void tellsThatTheLoginIsRefused() {
        assertDown(
                health(Contexts.serverUp().withPropertyValues("spring.neo4j.authentication.username=nobody")),
                "access-denied");
    }

    @Test
    @Tag("slow")
    void tellsThatThePluginIsMissing() {
        assertDown(health(TestServer.builder().withoutGds()), "plugin-missing");
    }

    @Test
    @Tag("slow")
    void tellsThatThePluginIsNotAllowed() {
        assertDown(
                health(TestServer.builder().setting("dbms.security.procedures.unrestricted", "none.*")),
                "plugin-not-allowed");
    }

    @Test
    @Tag("slow")
    void tellsAPluginLeftOffTheAllowlistFromAMissingOne() {
        assertDown(
                health(TestServer.builder().setting("dbms.security.procedures.allowlist", "apoc.*")),
                "plugin-not-allowed");
    }

    @Test
    void canBeSwitchedOff() {
        Contexts.serverDown()
                .withPropertyValues("management.health.gds.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(HealthIndicator.class));
    }

    private static Health health(EmbeddedNeo4j.Builder builder) {
        try (EmbeddedNeo4j server = builder.start()) {
            return health(Contexts.serverDown()
                    .withPropertyValues(
                            "spring.neo4j.uri=" + server.uri(),
                            "spring.neo4j.authentication.username=" + server.username(),
                            "spring.neo4j.authentication.password=" + server.password()));
        }
    }

    /** With more patience than the bean has, for a server that has only just started on a busy machine. */
    private static Health health(ApplicationContextRunner runner) {
        var health = new AtomicReference<Health>();
        runner.withPropertyValues("analytics.gds.sweep.enabled=false").run(context -> {
            assertThat(context).hasSingleBean(GdsHealthIndicator.class);
            health.set(new GdsHealthIndicator(context.getBean(GdsOperations.class), Duration.ofMinutes(1)).health());
        });
        return health.get();
    }

    private static void assertDown(Health health, String reason) {
        assertThat(health.getStatus()).isEqualTo(Status.DOWN);
        assertThat(health.getDetails()).containsEntry("reason", reason).containsOnlyKeys("reason", "error");
        assertThat((String) health.getDetails().get("error")).matches("[\\w.]+Exception");
    }
}
