package io.github.gdsspring.benchmarks;

import io.github.gdsspring.GdsGraphs;
import java.util.List;
import java.util.stream.Stream;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.springframework.data.neo4j.core.Neo4jClient;

/** What a benchmark works with, at one scale. */
record Bench(Driver driver, Neo4jClient client, GdsGraphs graphs, double scale, int rounds) {

    int scaled(int fullSize) {
        return (int) Math.round(fullSize * scale);
    }

    List<Record> run(String cypher) {
        try (Session session = driver.session()) {
            return session.run(cypher).list();
        }
    }

    long number(String cypher) {
        return run(cypher).get(0).get(0).asLong();
    }

    /** Runs the statements unless an earlier run has completed them: making the data takes longer than measuring. */
    void create(String name, String... statements) {
        if (number("RETURN COUNT { (:DataSet {name: '%s', whole: true}) }".formatted(name)) > 0) {
            return;
        }
        if (number("RETURN COUNT { (:DataSet {name: '%s'}) }".formatted(name)) > 0) {
            throw new IllegalStateException("An earlier run was stopped while creating " + name + ". Run mvn clean.");
        }
        System.err.println("Creating " + name);
        run("CREATE (:DataSet {name: '%s'})".formatted(name));
        Stream.of(statements).forEach(this::run);
        run("MATCH (set:DataSet {name: '%s'}) SET set.whole = true".formatted(name));
    }
}
