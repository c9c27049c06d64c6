package io.github.gdsspring.embedded;

import static io.github.gdsspring.embedded.Servers.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.exceptions.AuthenticationException;

class EmbeddedNeo4jTest {

    @AfterEach
    void noServerIsLeft() {
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    @Tag("nightly")
    void keepsItsDataAcrossARestartWithANewPassword(@TempDir Path temp) throws Exception {
        Path data = temp.resolve("my data");
        EmbeddedNeo4j.Builder builder = Servers.builder().dataDirectory(data);
        EmbeddedNeo4j first = builder.start();
        try (first) {
            assertThat(column(first, "RETURN gds.version()")).containsExactly(Servers.LINE.gdsVersion());
            pressCtrlC(first);
            assertPrivate(first);
            assertThatExceptionOfType(EmbeddedNeo4jException.class)
                    .isThrownBy(builder::start)
                    .withMessageContainingAll(data.toString(), "in use");
            column(first, "CREATE (:Kept {name: 'Ada'})");

            Thread.currentThread().interrupt();
            first.close();
            assertThat(Thread.interrupted()).isTrue();
            assertThat(ProcessHandle.of(first.pid())).isEmpty();
        }
        // What a run leaves that died just after the server took its new password.
        try (DataFolder folder = DataFolder.open(data, Servers.LINE, "unused")) {
            folder.remember("an-earlier-password", first.password());
        }

        try (EmbeddedNeo4j second =
                builder.port(first.uri().getPort()).withoutGds().start()) {
            assertThat(second.uri()).isEqualTo(first.uri());
            assertThat(column(second, "MATCH (n:Kept) RETURN n.name")).containsExactly("Ada");
            assertThat(column(second, "SHOW PROCEDURES YIELD name WHERE name STARTS WITH 'gds.'"))
                    .isEmpty();
            assertThatExceptionOfType(AuthenticationException.class)
                    .isThrownBy(() -> column(second, first.password(), "RETURN 1"));
        }
    }

    private static void pressCtrlC(EmbeddedNeo4j server) throws Exception {
        if (OS.current() != OS.WINDOWS) {
            assertThat(new ProcessBuilder("sh", "-c", "kill -INT " + server.pid())
                            .start()
                            .waitFor())
                    .isZero();
        }
    }

    private static void assertPrivate(EmbeddedNeo4j server) {
        assertThat(column(server, "SHOW SETTINGS YIELD name, value RETURN name + '=' + coalesce(value, '')"))
                .contains(
                        "server.bolt.listen_address=127.0.0.1:" + server.uri().getPort(),
                        "server.http.enabled=false",
                        "server.https.enabled=false",
                        "dbms.usage_report.enabled=false")
                .doesNotContain("dbms.fleet_manager.enabled=true");
        assertThatExceptionOfType(AuthenticationException.class).isThrownBy(() -> column(server, "neo4j", "RETURN 1"));
        assertThat(ProcessHandle.of(server.pid())
                        .flatMap(process -> process.info().commandLine()))
                .get()
                .asString()
                .contains("-Xmx512m")
                .doesNotContain(server.password());
    }

    @Test
    @Tag("slow")
    void aFailedStartQuotesTheLog() {
        assertThatExceptionOfType(EmbeddedNeo4jException.class)
                .isThrownBy(Servers.builder().setting("db.no_such_setting", "1")::start)
                .withMessageContainingAll("exit code", "Unrecognized setting", "db.no_such_setting");
    }

    @Test
    void aSlowStartIsGivenUp() {
        assertThatExceptionOfType(EmbeddedNeo4jException.class)
                .isThrownBy(Servers.builder().startTimeout(Duration.ofMillis(1))::start)
                .withMessageContaining("start timeout");
    }

    @Test
    void refusesAPortInUse() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            assertThatExceptionOfType(EmbeddedNeo4jException.class)
                    .isThrownBy(Servers.builder().port(taken.getLocalPort())::start)
                    .withMessageContaining("port " + taken.getLocalPort());
        }
    }

    @Test
    void refusesBadOptionsAtOnce() {
        EmbeddedNeo4j.Builder builder = EmbeddedNeo4j.builder();
        for (String heap : List.of("512", "0g", "2GB", "")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder.heap(heap))
                    .withMessageContaining("512m");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> builder.port(65_536));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.password("short"));
        for (String key : List.of("server.bolt.listen_address", "server.bolt.additional_listen_addresses")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder.setting(key, "127.0.0.1:0"))
                    .withMessageContaining("loopback");
        }
    }
}
