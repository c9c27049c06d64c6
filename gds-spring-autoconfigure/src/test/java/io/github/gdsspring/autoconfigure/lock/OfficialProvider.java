package io.github.gdsspring.autoconfigure.lock;

import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * Behaves as {@code shedlock-provider-neo4j} 7 does: it inserts, else takes over; uses the client's clock; writes
 * {@link Instant#toString()} and compares it as text; and unlocks by name.
 */
final class OfficialProvider {

    static final String HOST = "official-host";

    private final TestServer server;

    OfficialProvider(TestServer server) {
        this.server = server;
        server.run("CREATE CONSTRAINT UNIQUE_shedlock_name IF NOT EXISTS FOR (n:shedlock) REQUIRE n.name IS UNIQUE");
    }

    boolean lock(String name, Duration atMostFor) {
        return lock(name, now(), atMostFor);
    }

    boolean lock(String name, Instant now, Duration atMostFor) {
        Map<String, String> values = Map.of(
                "name",
                name,
                "now",
                now.toString(),
                "until",
                now.plus(atMostFor).toString(),
                "host",
                HOST);
        try {
            server.run(
                    "CREATE (:shedlock {name: $name, lock_until: $until, locked_at: $now, locked_by: $host})", values);
            return true;
        } catch (Neo4jException exists) {
            return !server.run("""
                    MATCH (n:shedlock {name: $name}) WHERE n.lock_until <= $now
                    SET n._LOCK_ = true
                    WITH n WHERE n.lock_until <= $now
                    SET n.lock_until = $until, n.locked_at = $now, n.locked_by = $host
                    REMOVE n._LOCK_
                    RETURN 1""", values).isEmpty();
        }
    }

    void unlock(String name) {
        server.run(
                "MATCH (n:shedlock {name: $name}) SET n.lock_until = $now",
                Map.of("name", name, "now", now().toString()));
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
