package io.github.gdsspring.samples.routes;

import java.util.Optional;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The stored airports. */
@Repository
@Transactional(readOnly = true)
public class Airports {

    private final Neo4jClient client;

    Airports(Neo4jClient client) {
        this.client = client;
    }

    /** Returns a code as it is stored: as given, or else in upper or lower case. */
    public Optional<String> storedCode(String given) {
        return client.query("""
                        MATCH (a:Airport) WHERE a.code IN [$given, toUpper($given), toLower($given)]
                        RETURN a.code ORDER BY a.code <> $given, a.code LIMIT 1""").bind(given).to("given").fetchAs(String.class).one();
    }
}
