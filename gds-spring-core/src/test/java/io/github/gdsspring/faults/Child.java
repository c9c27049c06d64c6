package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.GdsGraphsBuilder;
import io.github.gdsspring.testserver.TestServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/** A real second process of the application, which talks in lines. */
final class Child implements AutoCloseable {

    static final Duration LEASE_TIMEOUT = Duration.ofSeconds(6);

    private final Process process;
    private final PrintWriter input;
    private final BufferedReader output;

    Child(Class<?> main, URI server, String argument) {
        this(main, server, argument, "256m");
    }

    Child(Class<?> main, URI server, String argument, String heap) {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx" + heap,
                        main.getName(),
                        server.toString(),
                        argument)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("NEO4J_PASSWORD", TestServer.shared().password());
        try {
            process = builder.start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        input = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
        output = process.inputReader(StandardCharsets.UTF_8);
    }

    /** In the child, connects to the server that its first argument names. */
    static GdsGraphsBuilder connect(String[] arguments) {
        Driver driver = GraphDatabase.driver(arguments[0], AuthTokens.basic("neo4j", System.getenv("NEO4J_PASSWORD")));
        return GdsGraphs.builder(driver).leaseTimeout(LEASE_TIMEOUT);
    }

    void tell(Object line) {
        input.println(line);
    }

    /** Returns its next line, or null once it is dead. */
    @Nullable
    String listen() {
        try {
            return output.readLine();
        } catch (IOException killed) {
            return null;
        }
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Kills it as kill -9 does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
