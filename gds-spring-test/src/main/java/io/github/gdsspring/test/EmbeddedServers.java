package io.github.gdsspring.test;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.embedded.autoconfigure.EmbeddedNeo4jProperties;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.util.unit.DataSize;

/** The embedded servers of this JVM, which outlive application contexts: one, unless tests ask for different kinds. */
final class EmbeddedServers {

    private static final Map<Kind, EmbeddedNeo4j> STARTED = new HashMap<>();

    private EmbeddedServers() {}

    /** The data directory is not heeded: it holds a developer's data, and this server is wiped. */
    static synchronized EmbeddedNeo4j shared(EmbeddedNeo4jProperties properties) {
        Kind kind = new Kind(properties.line(), properties.heap());
        return STARTED.computeIfAbsent(kind, absent -> start(properties));
    }

    static Neo4jConnectionDetails connectionTo(EmbeddedNeo4jProperties properties) {
        return new Details(shared(properties));
    }

    private static EmbeddedNeo4j start(EmbeddedNeo4jProperties properties) {
        EmbeddedNeo4j.Builder builder = EmbeddedNeo4j.builder()
                .line(properties.line())
                .heap(properties.heap().toMegabytes() + "m")
                // A test's graphs are small, so it is the start that takes the time.
                .setting("server.memory.pagecache.size", "128m")
                .jvmArgument("-XX:TieredStopAtLevel=1")
                .jvmArgument("-XX:ReservedCodeCacheSize=160m")
                .jvmArgument("-XX:+UseSerialGC");
        if (properties.javaHome() != null) {
            builder.javaHome(properties.javaHome().toPath());
        }
        EmbeddedNeo4j server = builder.start();
        // Unlike a shutdown hook, this runs after the contexts have closed.
        SpringApplication.getShutdownHandlers().add(server::close);
        return server;
    }

    private record Kind(ServerLine line, DataSize heap) {}

    private record Details(EmbeddedNeo4j server) implements Neo4jConnectionDetails {

        @Override
        public URI getUri() {
            return server.uri();
        }

        @Override
        public AuthToken getAuthToken() {
            return AuthTokens.basic(server.username(), server.password());
        }
    }
}
