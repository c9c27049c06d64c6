package io.github.gdsspring.testserver;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.embedded.ServerLine;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Bookmark;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.springframework.util.Assert;
import org.testcontainers.neo4j.Neo4jContainer;

/**
 * The Neo4j with GDS that all tests of a build share. System properties choose it:
 *
 * <ul>
 *   <li>{@code gds.test.line}: {@code lts} (the default) or {@code calendar}, which runs with Cypher 25.
 *   <li>{@code gds.test.java-home}: a Java 21 or newer for the Calendar line, when the build runs on an older one.
 *   <li>{@code gds.test.container}: use the official Docker image. Tests that need a server of their own still start
 *       an embedded one.
 *   <li>{@code gds.test.uri} and {@code gds.test.password}: use this running server and start none. <b>Tests delete
 *       everything in it.</b>
 * </ul>
 */
public final class TestServer {

    private static final String USERNAME = "neo4j";

    private static @Nullable TestServer shared;

    private final URI uri;
    private final String password;
    private final Driver driver;

    private @Nullable Loaded loaded;

    private TestServer(URI uri, String password) {
        this.uri = uri;
        this.password = password;
        this.driver = GraphDatabase.driver(uri, AuthTokens.basic(USERNAME, password));
    }

    /** Starts the server on first use. It ends with the Maven build or, outside one, with the JVM. */
    public static synchronized TestServer shared() {
        if (shared == null) {
            String uri = System.getProperty("gds.test.uri", "");
            if (Boolean.getBoolean(ServerContainer.SWITCH)) {
                Assert.state(uri.isEmpty(), "Give gds.test.container or gds.test.uri, not both");
                Neo4jContainer container = ServerContainer.start();
                shared = new TestServer(URI.create(container.getBoltUrl()), container.getAdminPassword());
            } else {
                shared = uri.isEmpty() ? start() : connect(URI.create(uri));
            }
        }
        return shared;
    }

    /** A builder for tests that need a server of their own: the chosen line, a 1 GB heap, tuned to start quickly. */
    public static EmbeddedNeo4j.Builder builder() {
        ServerLine line =
                ServerLine.valueOf(System.getProperty("gds.test.line", "lts").toUpperCase(Locale.ROOT));
        EmbeddedNeo4j.Builder builder = EmbeddedNeo4j.builder()
                .line(line)
                .heap("1g")
                .setting("server.memory.pagecache.size", "128m")
                .jvmArgument("-XX:TieredStopAtLevel=1")
                .jvmArgument("-XX:ReservedCodeCacheSize=160m")
                .jvmArgument("-XX:+UseSerialGC")
                .jvmArgument("-Xms384m");
        if (line == ServerLine.CALENDAR) {
            // As in the neo4j.conf of a new installation. Without the setting, a query is Cypher 5.
            builder.setting("db.query.default_language", "CYPHER_25");
        }
        String javaHome = System.getProperty("gds.test.java-home", "");
        return javaHome.isEmpty() ? builder : builder.javaHome(Path.of(javaHome));
    }

    private static TestServer start() {
        return BuildServer.ofThisBuild()
                .map(BuildServer::acquire)
                .map(address -> new TestServer(address.uri(), address.password()))
                .orElseGet(TestServer::startForThisJvm);
    }

    private static TestServer startForThisJvm() {
        EmbeddedNeo4j server = builder().start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "test-server-stop"));
        return new TestServer(server.uri(), server.password());
    }

    private static TestServer connect(URI uri) {
        String password = System.getProperty("gds.test.password");
        if (password == null) {
            throw new IllegalStateException("gds.test.uri needs gds.test.password");
        }
        return new TestServer(uri, password);
    }

    /** Shared by all tests, so not to be closed. */
    public Driver driver() {
        return driver;
    }

    public URI uri() {
        return uri;
    }

    public String username() {
        return USERNAME;
    }

    public String password() {
        return password;
    }

    /** The line that the server itself reports, which is right for an already running one too. */
    public ServerLine line() {
        try (Session session = driver.session()) {
            String agent = session.run("RETURN 1").consume().server().agent();
            return agent.startsWith("Neo4j/5.") ? ServerLine.LTS : ServerLine.CALENDAR;
        }
    }

    public List<Record> run(String cypher) {
        return run(cypher, Map.of());
    }

    /** Runs a statement in an auto-commit transaction of its own. */
    public List<Record> run(String cypher, Map<String, ?> parameters) {
        try (Session session = driver.session()) {
            return session.run(cypher, new HashMap<String, Object>(parameters)).list();
        }
    }

    /** The names in the graph catalog, sorted. */
    public List<String> graphNames() {
        return names("CALL gds.graph.list() YIELD graphName RETURN graphName ORDER BY graphName");
    }

    /**
     * Leaves nothing on the server but what these statements create. Tests that only read share the data: it is created
     * again only if something has been committed since.
     */
    public void load(String... fixture) {
        wipeCatalog();
        if (loaded == null
                || !loaded.fixture().equals(List.of(fixture))
                || !loaded.commit().equals(lastCommit())) {
            loaded = null;
            wipeDatabase();
            Stream.of(fixture).forEach(this::run);
            loaded = new Loaded(List.of(fixture), lastCommit());
        }
    }

    /** Removes all catalog graphs, constraints, data, and indexes but the lookup indexes and the constraint of the result records. */
    public void wipe() {
        load();
    }

    /** Changes with every write. It is a bookmark, since Community leaves {@code lastCommittedTxn} null. */
    public Set<Bookmark> lastCommit() {
        try (Session session = driver.session()) {
            session.run("RETURN 1").consume();
            Assert.state(!session.lastBookmarks().isEmpty(), "The server gave no bookmark");
            return session.lastBookmarks();
        }
    }

    private void wipeCatalog() {
        for (String name : graphNames()) {
            run("CALL gds.graph.drop($name, false) YIELD graphName RETURN graphName", Map.of("name", name));
        }
        run(
                "CALL gds.model.list() YIELD modelName AS name CALL gds.model.drop(name, false) YIELD modelName RETURN name");
        run(
                "CALL gds.pipeline.list() YIELD pipelineName AS name CALL gds.pipeline.drop(name, false) YIELD pipelineName RETURN name");
    }

    private void wipeDatabase() {
        // Making the constraint of the result records anew would empty the server's plan cache for each test.
        for (String name : names("SHOW CONSTRAINTS YIELD name WHERE name <> 'gds_spring_result'")) {
            run("DROP CONSTRAINT $name IF EXISTS", Map.of("name", name));
        }
        for (String name : names(
                "SHOW INDEXES YIELD name, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL RETURN name")) {
            run("DROP INDEX $name IF EXISTS", Map.of("name", name));
        }
        // Relationships first: those of a few thousand dense nodes do not fit one transaction.
        run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS");
        run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 10000 ROWS");
    }

    private List<String> names(String cypher) {
        return run(cypher).stream().map(row -> row.get(0).asString()).toList();
    }

    private record Loaded(List<String> fixture, Set<Bookmark> commit) {}
}
