package io.github.gdsspring.embedded;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/** The line under test. The test server's module depends on this one, so it cannot be used here. */
public final class Servers {

    public static final ServerLine LINE =
            ServerLine.valueOf(System.getProperty("gds.test.line", "lts").toUpperCase(Locale.ROOT));
    public static final String JAVA_HOME = System.getProperty("gds.test.java-home", System.getProperty("java.home"));

    private Servers() {}

    static EmbeddedNeo4j.Builder builder() {
        EmbeddedNeo4j.Builder builder = EmbeddedNeo4j.builder()
                .line(LINE)
                .javaHome(Path.of(JAVA_HOME))
                .heap("512m")
                .jvmArgument("-XX:TieredStopAtLevel=1")
                .jvmArgument("-XX:+UseSerialGC");
        return LINE == ServerLine.CALENDAR ? builder.setting("db.query.default_language", "CYPHER_25") : builder;
    }

    static List<Object> column(EmbeddedNeo4j server, String password, String cypher) {
        try (Driver driver = GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), password))) {
            return driver.executableQuery(cypher).execute().records().stream()
                    .map(row -> row.get(0).asObject())
                    .toList();
        }
    }

    static List<Object> column(EmbeddedNeo4j server, String cypher) {
        return column(server, server.password(), cypher);
    }
}
