package io.github.gdsspring.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.testserver.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that run a command on the shared server. Each starts empty, and must leave no graph. */
public abstract class SampleTest {

    protected final TestServer server = TestServer.shared();

    @TempDir
    protected Path folder;

    /** A command's exit status, and what it printed. */
    public record Outcome(int status, String out, String err) {

        public static Outcome of(String... args) {
            var out = new ByteArrayOutputStream();
            var err = new ByteArrayOutputStream();
            int status =
                    SamplesApplication.run(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), args);
            return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
        }
    }

    @BeforeEach
    final void wipe() {
        server.wipe();
    }

    @AfterEach
    final void catalogIsEmpty() {
        assertThat(server.graphNames()).isEmpty();
    }

    protected final Outcome attempt(String... args) {
        return Outcome.of(onSharedServer(args));
    }

    /** Adds the properties that connect a command to the shared server. */
    protected final String[] onSharedServer(String... args) {
        List<String> all = new ArrayList<>(List.of(args));
        all.add("--spring.neo4j.uri=" + server.uri());
        all.add("--spring.neo4j.authentication.username=" + server.username());
        all.add("--spring.neo4j.authentication.password=" + server.password());
        return all.toArray(String[]::new);
    }

    /** Runs a command that must succeed, and returns its output. */
    protected final String run(String... args) {
        Outcome outcome = attempt(args);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
    }

    protected final Path file(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Returns the first column of a query. */
    protected final List<Object> column(String cypher) {
        return server.run(cypher).stream().map(row -> row.get(0).asObject()).toList();
    }

    /** Returns every node and relationship with its identity and properties, but for locks and result records. */
    protected final List<Object> snapshot() {
        return column("""
                CALL () { MATCH (e:!shedlock&!GdsSpringResult) RETURN e UNION ALL MATCH ()-[e]->() RETURN e }
                RETURN [elementId(e), properties(e)] AS entity ORDER BY entity""");
    }

    /** Returns the number that the first group of a pattern finds. */
    protected static double figure(String output, String pattern) {
        Matcher matcher = Pattern.compile(pattern).matcher(output);
        assertThat(matcher.find()).as("%s in %s", pattern, output).isTrue();
        return Double.parseDouble(matcher.group(1));
    }
}
