package io.github.gdsspring.test;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.embedded.autoconfigure.EmbeddedNeo4jProperties;
import java.io.File;
import java.util.List;
import java.util.Locale;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;
import org.springframework.util.unit.DataSize;
import org.testcontainers.neo4j.Neo4jContainer;

/** A {@link Neo4jContainer} that needs no Docker, since it leads to the run's embedded server. */
final class StandInContainer extends Neo4jContainer {

    private static final String IMAGE = "neo4j:2026.10.1";

    private final List<String> contents;

    private int addressesGiven;
    private boolean started;

    /** It starts out empty, but for what the statements create. */
    StandInContainer(String... contents) {
        super(IMAGE);
        this.contents = List.of(contents);
    }

    static List<Record> run(String cypher) {
        try (Driver driver =
                GraphDatabase.driver(server().uri(), AuthTokens.basic(server().username(), server().password()))) {
            return driver.executableQuery(cypher).execute().records();
        }
    }

    int addressesGiven() {
        return addressesGiven;
    }

    @Override
    public void start() {
        if (!started) {
            started = true;
            run("MATCH (n) DETACH DELETE n");
            contents.forEach(StandInContainer::run);
        }
    }

    @Override
    public void stop() {}

    @Override
    public String getDockerImageName() {
        return IMAGE;
    }

    @Override
    public String getBoltUrl() {
        addressesGiven++;
        return server().uri().toString();
    }

    @Override
    public String getAdminPassword() {
        return server().password();
    }

    @Override
    public String toString() {
        return "a stand-in for " + IMAGE;
    }

    private static EmbeddedNeo4j server() {
        return EmbeddedServers.shared(new EmbeddedNeo4jProperties(
                true,
                ServerLine.valueOf(System.getProperty("gds.test.line", "lts").toUpperCase(Locale.ROOT)),
                DataSize.ofGigabytes(2),
                null,
                new File(System.getProperty("gds.test.java-home", System.getProperty("java.home")))));
    }
}
