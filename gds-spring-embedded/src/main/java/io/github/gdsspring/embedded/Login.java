package io.github.gdsspring.embedded;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.RetryableException;

/** Waits until a starting server answers a real query, and gives it the password of this run. */
final class Login {

    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Config CONFIG = Config.builder()
            .withEventLoopThreads(1)
            .withConnectionTimeout(10, TimeUnit.SECONDS)
            .withTelemetryDisabled(true)
            .build();

    private Login() {}

    static void await(ServerProcess server, DataFolder data, String password, Duration timeout) throws IOException {
        long start = System.nanoTime();
        String state = "its port is closed";
        while (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) < 0) {
            server.requireAliveFor(PAUSE);
            try {
                if (listens(server.uri())) {
                    logIn(server.uri(), data, password);
                    return;
                }
            } catch (Neo4jException ex) {
                if (!(ex instanceof RetryableException)) {
                    throw server.failure("refused its first query (" + ex.getMessage() + ")");
                }
                state = ex.toString();
            }
        }
        throw server.failure("did not answer within its start timeout of " + timeout + ": " + state);
    }

    /** Far cheaper than a failing driver, and the server needs the processor. */
    private static boolean listens(URI uri) {
        try (var socket = new Socket(uri.getHost(), uri.getPort())) {
            return socket.isConnected();
        } catch (IOException ex) {
            return false;
        }
    }

    private static void logIn(URI uri, DataFolder data, String password) throws IOException {
        AuthenticationException refusal = null;
        for (String current : data.possiblePasswords()) {
            try (Driver driver = GraphDatabase.driver(uri, AuthTokens.basic(EmbeddedNeo4j.USERNAME, current), CONFIG)) {
                try (Session session = driver.session()) {
                    // The first query is slow, and the user's settings may have a short timeout.
                    session.run(
                                    "RETURN 1",
                                    TransactionConfig.builder()
                                            .withTimeout(Duration.ZERO)
                                            .build())
                            .consume();
                }
                if (!current.equals(password)) {
                    data.remember(current, password);
                    change(driver, current, password);
                }
                data.remember(password, password);
                return;
            } catch (AuthenticationException ex) {
                refusal = ex;
            }
        }
        throw new EmbeddedNeo4jException("The password of the data in " + data.path()
                + " was changed by hand. Enter it as 'password' in embedded.properties there. " + refusal);
    }

    private static void change(Driver driver, String from, String to) {
        try (Session session = driver.session(SessionConfig.forDatabase("system"))) {
            session.run("ALTER CURRENT USER SET PASSWORD FROM $from TO $to", Map.of("from", from, "to", to))
                    .consume();
        }
    }
}
