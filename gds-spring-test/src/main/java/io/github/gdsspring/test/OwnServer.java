package io.github.gdsspring.test;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.summary.SummaryCounters;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;

/** A server that this test run started. All deleting goes through its private driver, so it can reach no other. */
final class OwnServer implements AutoCloseable {

    /** A transaction that an earlier test left open would otherwise block the wipe forever. */
    private static final TransactionConfig LIMITED =
            TransactionConfig.builder().withTimeout(Duration.ofMinutes(2)).build();

    private final Neo4jConnectionDetails details;
    private final Driver driver;

    OwnServer(Neo4jConnectionDetails details) {
        this.details = details;
        this.driver = newDriver();
    }

    Neo4jConnectionDetails details() {
        return details;
    }

    Driver newDriver() {
        return GraphDatabase.driver(details.getUri(), details.getAuthToken());
    }

    /** Runs a statement in an auto-commit transaction, which {@code IN TRANSACTIONS} needs. */
    SummaryCounters run(String cypher) {
        try (Session session = driver.session()) {
            return session.run(cypher).consume().counters();
        }
    }

    boolean isEmpty() {
        return names("MATCH (n) RETURN elementId(n) LIMIT 1").isEmpty();
    }

    List<String> graphNames() {
        return names("CALL gds.graph.list() YIELD graphName RETURN graphName ORDER BY graphName");
    }

    void dropGraphs() {
        forEach(graphNames(), "CALL gds.graph.drop($name, false) YIELD graphName RETURN graphName");
    }

    /** Drops models and pipelines, which hand-written code would otherwise meet again under the same name. */
    void dropModelsExcept(Supplier<Set<String>> held) {
        for (String kind : List.of("model", "pipeline")) {
            List<String> names = names("CALL gds.%1$s.list() YIELD %1$sName RETURN %1$sName".formatted(kind));
            Set<String> kept = names.isEmpty() ? Set.of() : held.get();
            forEach(
                    names.stream().filter(name -> !kept.contains(name)).toList(),
                    "CALL gds.%1$s.drop($name, false) YIELD %1$sName RETURN %1$sName".formatted(kind));
        }
    }

    /**
     * Deletes all data and schema, but for the two lookup indexes of a new database and the constraint of the result
     * records. Making that anew for each test would empty the server's plan cache.
     */
    void wipe() {
        forEach(
                names("SHOW CONSTRAINTS YIELD name WHERE name <> 'gds_spring_result'"),
                "DROP CONSTRAINT $name IF EXISTS");
        forEach(
                names(
                        "SHOW INDEXES YIELD name, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL RETURN name"),
                "DROP INDEX $name IF EXISTS");
        // Relationships go first, since those of a batch of dense nodes need not fit one transaction.
        execute("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS", Map.of());
        execute("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 10000 ROWS", Map.of());
    }

    @Override
    public void close() {
        driver.close();
    }

    private void forEach(List<String> names, String cypher) {
        names.forEach(name -> execute(cypher, Map.of("name", name)));
    }

    private void execute(String cypher, Map<String, Object> parameters) {
        try (Session session = driver.session()) {
            session.run(cypher, parameters, LIMITED).consume();
        }
    }

    private List<String> names(String cypher) {
        try (Session session = driver.session()) {
            return session.run(cypher).list(row -> row.get(0).asString());
        }
    }
}
