package io.github.gdsspring.autoconfigure.lock;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.SimpleLock;
import net.javacrumbs.shedlock.support.LockException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

class Neo4jLockProviderTest {

    private static final String JOB = "job";
    private static final Duration HOUR = Duration.ofHours(1);
    private static final int RACERS = 12;

    private final TestServer server = TestServer.shared();
    private final LockProvider provider = new Neo4jLockProvider(server.driver(), () -> null);

    @BeforeEach
    void wipe() {
        server.wipe();
    }

    @Test
    void excludesOthersUntilUnlocked() {
        SimpleLock held = lock().orElseThrow();

        assertThat(lock()).isEmpty();
        assertThat(provider.lock(new LockConfiguration(Instant.now(), "it's `another`", HOUR, ZERO)))
                .isPresent();
        held.unlock();
        assertThat(lock()).isPresent();
    }

    @Test
    void hasTheOfficialLayout() {
        lock().orElseThrow();

        assertThat(node()).containsOnlyKeys("name", "lock_until", "locked_at", "locked_by");
        assertThat(server.run(
                        "SHOW CONSTRAINTS YIELD name, labelsOrTypes, properties WHERE name <> 'gds_spring_result'"))
                .singleElement()
                .satisfies(row -> assertThat(row.asMap().values())
                        .containsExactly("UNIQUE_shedlock_name", List.of("shedlock"), List.of("name")));
    }

    @Test
    void ignoresTheClientsClock() {
        Instant before = serverTime();
        provider.lock(new LockConfiguration(Instant.EPOCH, JOB, HOUR, ZERO)).orElseThrow();

        assertThat(time("locked_at")).isBetween(before.minusMillis(1), serverTime());
        assertThat(time("lock_until")).isEqualTo(time("locked_at").plus(HOUR));
        assertThat(provider.lock(new LockConfiguration(Instant.now().plus(Duration.ofDays(9)), JOB, HOUR, ZERO)))
                .isEmpty();
    }

    @Test
    void staysLockedForTheLeastTime() {
        Duration least = Duration.ofMinutes(10);
        lock(HOUR, least).orElseThrow().unlock();

        assertThat(time("lock_until")).isEqualTo(time("locked_at").plus(least));
        assertThat(lock()).isEmpty();
    }

    @Test
    void anExtensionCountsFromNow() {
        SimpleLock held = lock(Duration.ofMinutes(1), ZERO).orElseThrow();
        Instant before = serverTime().minusMillis(1);

        SimpleLock extended = held.extend(HOUR, Duration.ofMinutes(10)).orElseThrow();
        Instant until = time("lock_until");
        assertThat(until).isBetween(before.plus(HOUR), serverTime().plus(HOUR));

        extended.unlock();
        assertThat(time("lock_until")).isEqualTo(until.minus(Duration.ofMinutes(50)));
    }

    @Test
    void anExpiredLockCannotBeExtended() {
        assertThat(expiredLock().extend(HOUR, ZERO)).isEmpty();
        assertThat(lock()).isPresent();
    }

    @Test
    void aDeletedLockIsLost() {
        SimpleLock held = lock().orElseThrow();
        server.run("MATCH (n:shedlock) DELETE n");

        assertThat(held.extend(HOUR, ZERO)).isEmpty();
    }

    @Test
    void formerHoldersCannotTouchTheNextHoldersLock() {
        assertFormerHoldersArePowerless(() -> lock().orElseThrow());
    }

    @Test
    void formerHoldersCannotTouchALockThatTheOfficialProviderTookOver() {
        var official = new OfficialProvider(server);
        assertFormerHoldersArePowerless(() -> await().until(() -> official.lock(JOB, HOUR)));
    }

    private void assertFormerHoldersArePowerless(Runnable takeOver) {
        for (boolean extend : new boolean[] {true, false}) {
            server.run("MATCH (n:shedlock) DELETE n");
            SimpleLock former = expiredLock();
            takeOver.run();
            Map<String, Object> taken = node();

            if (extend) {
                assertThat(former.extend(Duration.ofDays(1), ZERO)).isEmpty();
            } else {
                former.unlock();
            }
            assertThat(node()).isEqualTo(taken);
        }
    }

    @Test
    void excludesAndIsExcludedByTheOfficialProvider() {
        var official = new OfficialProvider(server);

        assertThat(official.lock(JOB, HOUR)).isTrue();
        assertThat(lock()).isEmpty();
        official.unlock(JOB);

        SimpleLock ours = lock().orElseThrow();
        assertThat(official.lock(JOB, HOUR)).isFalse();
        ours.unlock();
        await().until(() -> official.lock(JOB, HOUR));
        assertThat(node()).containsEntry("locked_by", OfficialProvider.HOST);
    }

    @Test
    void writesTimesThatCompareRightlyAsText() {
        var official = new OfficialProvider(server);
        // An end on the whole second, which Instant.toString() would sort after the rest of that second.
        Instant end = Instant.ofEpochSecond(serverTime().plus(HOUR).getEpochSecond());
        var node = new LockNode(server.driver(), null, JOB, "us");
        node.acquire(HOUR).orElseThrow();
        node.release(end);

        assertThat(node().get("lock_until")).asString().endsWith(".000Z");
        assertThat(official.lock(JOB, end.minusMillis(1), HOUR)).isFalse();
        assertThat(official.lock(JOB, end.plusMillis(1), HOUR)).isTrue();
    }

    @Test
    void readsTheOfficialProvidersTimesAsTimes() {
        var official = new OfficialProvider(server);
        await().pollInterval(Duration.ofMillis(20)).until(() -> serverTime().getNano() < 300_000_000);
        // Ended at the start of this second, though as text it sorts after the whole of it.
        official.lock(JOB, Instant.ofEpochSecond(serverTime().getEpochSecond()), ZERO);

        assertThat(lock()).isPresent();
    }

    @Test
    void unlocksOnAnInterruptedThread() {
        SimpleLock held = lock().orElseThrow();

        Thread.currentThread().interrupt();
        held.unlock();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(lock()).isPresent();
    }

    @Test
    void neitherWaitsForNorRollsBackWithAnOpenTransaction() {
        try (Session session = server.driver().session();
                Transaction open = session.beginTransaction()) {
            open.run("CREATE (:Account)").consume();
            assertThat(lock()).isPresent();
            open.rollback();
        }
        assertThat(lock()).isEmpty();
    }

    @Test
    void aLockRemembersItsDatabase() {
        var database = new AtomicReference<>("neo4j");
        var selecting = new Neo4jLockProvider(server.driver(), database::get);
        SimpleLock held = selecting.lock(configuration(HOUR, ZERO)).orElseThrow();

        database.set("absent");
        held.unlock();

        assertThat(lock()).isPresent();
        assertThatExceptionOfType(LockException.class)
                .isThrownBy(() -> selecting.lock(configuration(HOUR, ZERO)))
                .withMessageContainingAll("'job'", "no database 'absent'", "spring.data.neo4j.database");
        database.set("neo4j");
        assertThat(selecting.lock(new LockConfiguration(Instant.now(), "other", HOUR, ZERO)))
                .isPresent();
    }

    @Test
    void contactsNothingUntilTheFirstLockAndReportsItsFailure() {
        try (Driver refused = GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), "mistyped"))) {
            var failing = new Neo4jLockProvider(refused, () -> null);

            assertThatExceptionOfType(LockException.class).isThrownBy(() -> failing.lock(configuration(HOUR, ZERO)));
        }
    }

    @Test
    void anUnreadableNodeIsAnErrorNotALock() {
        server.run("CREATE (:shedlock {name: 'job', lock_until: 'tomorrow'})");

        assertThatExceptionOfType(LockException.class).isThrownBy(this::lock).withMessageContaining("tomorrow");
    }

    @Test
    @Tag("slow")
    void oneOfManyWinsOnANewDatabase() throws Exception {
        for (int round = 0; round < 3; round++) {
            server.wipe();
            assertThat(winners(racer -> lock().isPresent())).isOne();
            assertThat(server.run("MATCH (n:shedlock) RETURN n")).hasSize(1);
        }
    }

    @Test
    void oneOfManyTakesOverAmongBothProviders() throws Exception {
        var official = new OfficialProvider(server);
        for (int round = 0; round < 20; round++) {
            assertThat(winners(racer -> racer % 3 == 0 ? official.lock(JOB, HOUR) : lock().isPresent()))
                    .isOne();
            server.run("MATCH (n:shedlock) SET n.lock_until = '2000-01-01T00:00:00Z'");
        }
    }

    private static int winners(IntPredicate attempt) throws Exception {
        var start = new CyclicBarrier(RACERS);
        var racers = new ArrayList<Callable<Boolean>>();
        for (int i = 0; i < RACERS; i++) {
            racers.add(() -> attempt.test(start.await()));
        }
        ExecutorService threads = Executors.newFixedThreadPool(RACERS);
        try {
            int winners = 0;
            for (Future<Boolean> won : threads.invokeAll(racers)) {
                winners += won.get() ? 1 : 0;
            }
            return winners;
        } finally {
            threads.shutdown();
        }
    }

    private SimpleLock expiredLock() {
        return lock(ZERO, ZERO).orElseThrow();
    }

    private Optional<SimpleLock> lock() {
        return lock(HOUR, ZERO);
    }

    private Optional<SimpleLock> lock(Duration atMostFor, Duration atLeastFor) {
        return provider.lock(configuration(atMostFor, atLeastFor));
    }

    private static LockConfiguration configuration(Duration atMostFor, Duration atLeastFor) {
        return new LockConfiguration(Instant.now(), JOB, atMostFor, atLeastFor);
    }

    private Map<String, Object> node() {
        return server.run("MATCH (n:shedlock {name: 'job'}) RETURN n")
                .get(0)
                .get(0)
                .asMap();
    }

    private Instant time(String property) {
        return Instant.parse((String) node().get(property));
    }

    private Instant serverTime() {
        return server.run("RETURN datetime.realtime()")
                .get(0)
                .get(0)
                .asZonedDateTime()
                .toInstant();
    }
}
