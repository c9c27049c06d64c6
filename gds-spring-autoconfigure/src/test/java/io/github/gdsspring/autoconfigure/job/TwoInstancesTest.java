package io.github.gdsspring.autoconfigure.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.autoconfigure.Accounts;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.testserver.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import net.javacrumbs.shedlock.spring.annotation.EnableSchedulerLock;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Driver;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Real processes that share one schedule. */
@Tag("slow")
class TwoInstancesTest {

    // Long enough for a renewal on a machine that is busy starting two JVMs.
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(12);

    private final TestServer server = Accounts.create();
    private final List<Process> instances = new ArrayList<>();

    @AfterEach
    void stopInstances() {
        instances.forEach(instance -> instance.destroyForcibly().onExit().join());
    }

    @Test
    void oneRunsHoweverLongAndTheOtherTakesOverWhenItIsKilled(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path logs)
            throws IOException {
        start(logs.resolve("first.log"));
        start(logs.resolve("second.log"));
        await().atMost(Duration.ofMinutes(2))
                .until(() -> pids("Ready").size() == 2 && !pids("Run").isEmpty());

        await().during(LOCK_TIMEOUT.plusSeconds(2))
                .atMost(Duration.ofMinutes(1))
                .until(() -> pids("Run").size() == 1);

        long holder = pids("Run").get(0);
        instances.stream().filter(instance -> instance.pid() == holder).forEach(Process::destroyForcibly);
        // Its lockAtMostFor is ten hours.
        await().atMost(Duration.ofMinutes(1)).until(() -> pids("Run").size() == 2);
        assertThat(pids("Run")).containsExactlyInAnyOrderElementsOf(pids("Ready"));
    }

    private void start(Path log) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Instance.class.getName()));
        command.addAll(List.of(Contexts.connection()));
        instances.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
    }

    private List<Long> pids(String label) {
        return server.run("MATCH (n) WHERE $label IN labels(n) RETURN n.pid", Map.of("label", label)).stream()
                .map(row -> row.get(0).asLong())
                .toList();
    }

    @EnableScheduling
    @EnableSchedulerLock(defaultLockAtMostFor = "10h")
    static class Instance {

        private final Driver driver;

        Instance(Driver driver) {
            this.driver = driver;
        }

        public static void main(String[] connection) {
            new ApplicationContextRunner()
                    .withConfiguration(Contexts.autoConfigurations())
                    .withUserConfiguration(Instance.class)
                    .withPropertyValues(connection)
                    .withPropertyValues("analytics.gds.jobs.lock-timeout=" + LOCK_TIMEOUT)
                    .run(context -> {
                        context.getBean(Instance.class).note("Ready");
                        // Ends with the test's JVM, whatever happens to that.
                        System.in.read();
                        Runtime.getRuntime().halt(0);
                    });
        }

        @Scheduled(fixedDelay = 200)
        @SchedulerLock(name = "nightly")
        public void nightly() throws InterruptedException {
            note("Run");
            new CountDownLatch(1).await();
        }

        public void note(String label) {
            try (var session = driver.session()) {
                session.run(
                                "CREATE (:" + label + " {pid: $pid})",
                                Map.of("pid", ProcessHandle.current().pid()))
                        .consume();
            }
        }
    }
}
