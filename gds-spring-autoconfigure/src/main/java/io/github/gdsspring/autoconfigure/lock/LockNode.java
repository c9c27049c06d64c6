package io.github.gdsspring.autoconfigure.lock;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import net.javacrumbs.shedlock.support.LockException;
import net.javacrumbs.shedlock.support.Utils;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.TransactionContext;
import org.neo4j.driver.exceptions.Neo4jException;

/** One lock's node, as one would-be holder sees it. Every change is decided under the node's write lock. */
final class LockNode {

    private static final String CONSTRAIN =
            "CREATE CONSTRAINT UNIQUE_shedlock_name IF NOT EXISTS FOR (n:shedlock) REQUIRE n.name IS UNIQUE";
    private static final String EXISTS = "RETURN EXISTS { (:shedlock {name: $name}) }";
    private static final String CREATE = "MERGE (n:shedlock {name: $name}) ON CREATE SET n.lock_until = $never";
    private static final String UPDATE = "MATCH (n:shedlock {name: $name}) SET n += $properties";
    // The write takes the node's lock, so what is read after it, the clock too, is not stale.
    private static final String READ_LOCKED = """
            MATCH (n:shedlock {name: $name})
            SET n._LOCK_ = true
            REMOVE n._LOCK_
            RETURN n.lock_until AS until, n.locked_by AS holder, datetime.realtime() AS now""";

    // Ends the transaction of an instance that froze while it had the node's write lock.
    private static final TransactionConfig BRIEF =
            TransactionConfig.builder().withTimeout(Duration.ofSeconds(30)).build();

    private final Driver driver;
    private final SessionConfig sessionConfig;
    private final String name;
    private final String holder;

    LockNode(Driver driver, @Nullable String database, String name, String holder) {
        this.driver = driver;
        this.sessionConfig = database != null ? SessionConfig.forDatabase(database) : SessionConfig.defaultConfig();
        this.name = name;
        this.holder = holder;
    }

    /** Returns the server's time of the acquisition, or nothing if somebody else holds the lock. */
    Optional<Instant> acquire(Duration atMostFor) {
        return inSession("acquire", session -> {
            createIfAbsent(session);
            // It is already ours when the driver repeats a transaction whose commit went unanswered.
            return change(session, (tx, state) -> {
                if (!state.expired() && !state.ours()) {
                    return false;
                }
                update(
                        tx,
                        Map.of(
                                "lock_until", text(state.now().plus(atMostFor)),
                                "locked_at", text(state.now()),
                                "locked_by", holder));
                return true;
            });
        });
    }

    /** Returns the server's time of the extension, or nothing if the lock is lost. */
    Optional<Instant> extend(Duration atMostFor) {
        return inSession(
                "extend",
                session -> change(
                        session, (tx, state) -> endAt(tx, state, state.now().plus(atMostFor))));
    }

    void release(Instant notBefore) {
        inSession(
                "release",
                session -> change(
                        session,
                        (tx, state) -> endAt(tx, state, notBefore.isAfter(state.now()) ? notBefore : state.now())));
    }

    private boolean endAt(TransactionContext tx, State state, Instant end) {
        boolean held = state.ours() && !state.expired();
        if (held) {
            update(tx, Map.of("lock_until", text(end)));
        }
        return held;
    }

    /** Only a new node needs the constraint, so it is ensured then, and no memory of it can go stale. */
    private void createIfAbsent(Session session) {
        Map<String, Object> parameters = Map.of("name", name, "never", text(Instant.EPOCH));
        if (!session.executeWrite(
                tx -> tx.run(EXISTS, parameters).single().get(0).asBoolean(), BRIEF)) {
            session.executeWrite(tx -> tx.run(CONSTRAIN).consume(), BRIEF);
            session.executeWrite(tx -> tx.run(CREATE, parameters).consume(), BRIEF);
        }
    }

    private Optional<Instant> change(Session session, Change change) {
        return session.executeWrite(
                tx -> read(tx).filter(state -> change.apply(tx, state)).map(State::now), BRIEF);
    }

    private Optional<State> read(TransactionContext tx) {
        Result result = tx.run(READ_LOCKED, Map.of("name", name));
        if (!result.hasNext()) {
            return Optional.empty();
        }
        Record row = result.single();
        Instant now = row.get("now").asZonedDateTime().toInstant().truncatedTo(ChronoUnit.MILLIS);
        Instant until = Instant.parse(String.valueOf(row.get("until").asObject()));
        return Optional.of(new State(
                now, !until.isAfter(now), holder.equals(row.get("holder").asObject())));
    }

    private void update(TransactionContext tx, Map<String, String> properties) {
        tx.run(UPDATE, Map.of("name", name, "properties", properties)).consume();
    }

    /** Always with three decimals, since the official provider compares these as text. */
    private static String text(Instant time) {
        return Utils.toIsoString(time);
    }

    private <T> T inSession(String verb, Function<Session, T> work) {
        // The driver gives up on an interrupted thread, and a cancelled job must still release its lock.
        boolean interrupted = Thread.interrupted();
        try (Session session = driver.session(sessionConfig)) {
            return work.apply(session);
        } catch (Neo4jException | DateTimeException ex) {
            // The server's own words for this are "Graph not found".
            String cause =
                    ex instanceof Neo4jException reported && reported.code().endsWith(".DatabaseNotFound")
                            ? "the server has no database '%s'. Set spring.data.neo4j.database, or have the DatabaseSelectionProvider give, the name of one that SHOW DATABASES lists."
                                    .formatted(sessionConfig.database().orElse(""))
                            : ex.getMessage();
            throw new LockException("Could not " + verb + " the lock '" + name + "': " + cause, ex);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private record State(Instant now, boolean expired, boolean ours) {}

    private interface Change {

        /** Returns whether the state allowed the change. */
        boolean apply(TransactionContext tx, State state);
    }
}
