package io.github.gdsspring.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class KilledParentTest {

    @TempDir
    Path temp;

    @Test
    @Tag("nightly")
    void theServerEndsWithItsParentAndTheNextRunCleansUp() throws Exception {
        Path cache = temp.resolve("a cache");
        Path data = temp.resolve("data");
        Process parent = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dgds.test.line=" + Servers.LINE,
                        "-Dgds.test.java-home=" + Servers.JAVA_HOME,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Parent.class.getName(),
                        cache.toString(),
                        data.toString())
                .redirectError(temp.resolve("parent.log").toFile())
                .start();
        try {
            String pid = parent.inputReader().readLine();
            assertThat(pid).as(Files.readString(temp.resolve("parent.log"))).isNotNull();
            ProcessHandle server = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
            assertThatExceptionOfType(EmbeddedNeo4jException.class)
                    .isThrownBy(() -> DataFolder.open(data, Servers.LINE, "unused"))
                    .withMessageContaining("in use");
            RunFolder.create(cache).close();
            assertThat(runs(cache)).as("the folder of a live run").hasSize(1);

            parent.destroyForcibly().waitFor();

            // An orphan that nobody reaps counts as alive, but has no command any more.
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> server.info().command().isEmpty());
            try (RunFolder next = RunFolder.create(cache);
                    DataFolder free = DataFolder.open(data, Servers.LINE, "unused")) {
                assertThat(runs(cache)).containsExactly(next.path());
            }
            assertThat(runs(cache)).isEmpty();
        } finally {
            parent.destroyForcibly();
        }
    }

    private static List<Path> runs(Path cache) throws IOException {
        try (Stream<Path> entries = Files.list(cache.resolve("runs"))) {
            return entries.filter(Files::isDirectory).toList();
        }
    }

    static final class Parent {

        private Parent() {}

        public static void main(String[] args) throws IOException {
            try (EmbeddedNeo4j server = Servers.builder()
                    .cacheDirectory(Path.of(args[0]))
                    .dataDirectory(Path.of(args[1]))
                    .withoutGds()
                    .start()) {
                System.out.println(server.pid());
                System.in.read();
            }
        }
    }
}
