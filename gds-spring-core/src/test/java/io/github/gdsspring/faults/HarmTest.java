package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.knn;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.TransientException;

/** Eight threads move money between two accounts at a time, without retry, while relationships are stored on them. */
@Tag("nightly")
@Timeout(1200)
class HarmTest extends ServerTest {

    private static final int ACCOUNT_COUNT = 50_000;
    private static final int NEIGHBOURS = 5;

    @Test
    void replaceDeadlocksNoMoreTransfersThanGdsWrite() {
        run("CREATE CONSTRAINT accounts FOR (a:Account) REQUIRE a.key IS UNIQUE");
        run("""
                UNWIND range(0, %d - 1) AS key
                CALL (key) { CREATE (:Account {key: key, balance: 0, place: [rand(), rand(), rand()]}) } IN TRANSACTIONS""".formatted(ACCOUNT_COUNT));
        var near = knn("place").topK(NEIGHBOURS).maxIterations(3);

        try (ProjectedGraph graph = graphs.project("accounts", Projection.nodes("Account", n -> n.property("place")))) {
            long besideWrite = deadlocksBeside("write", () -> graph.write(near, "WRITTEN", "score"));
            // Both verbs start from accounts without relationships.
            run("MATCH ()-[r:WRITTEN]->() CALL (r) { DELETE r } IN TRANSACTIONS");
            long besideFirst = deadlocksBeside("a first replace", () -> graph.replace(near, "NEAR", "score"));
            long besideSecond = deadlocksBeside("a second replace", () -> graph.replace(near, "NEAR", "score"));

            assertThat(List.of(besideFirst, besideSecond)).allMatch(deadlocks -> deadlocks <= besideWrite);
        }
        assertThat(count("()-[:NEAR]->()")).isEqualTo((long) NEIGHBOURS * ACCOUNT_COUNT);
        assertThat(column("MATCH (a:Account) RETURN sum(a.balance)")).containsExactly(0L);
    }

    private long deadlocksBeside(String verb, Runnable job) {
        AtomicLong transfers = new AtomicLong();
        AtomicLong deadlocks = new AtomicLong();
        List<BusyWriter> application = Stream.generate(() -> new BusyWriter(server.driver(), session -> {
                    transfers.incrementAndGet();
                    deadlocks.addAndGet(deadlocks(session) ? 1 : 0);
                }))
                .limit(8)
                .toList();
        long start = System.nanoTime();
        try {
            job.run();
        } finally {
            application.forEach(BusyWriter::close);
        }
        System.out.printf(
                "Beside %s, in %.0f s, %s of %s transfers deadlocked%n",
                verb, (System.nanoTime() - start) / 1e9, deadlocks, transfers);
        assertThat(transfers).hasValueGreaterThan(100);
        return deadlocks.get();
    }

    private static boolean deadlocks(Session session) {
        try (Transaction transfer = session.beginTransaction()) {
            for (int amount : List.of(-1, 1)) {
                transfer.run(
                                "MATCH (a:Account {key: $key}) SET a.balance = a.balance + $amount",
                                Map.of("key", ThreadLocalRandom.current().nextInt(ACCOUNT_COUNT), "amount", amount))
                        .consume();
            }
            transfer.commit();
            return false;
        } catch (TransientException failure) {
            assertThat(failure.code()).endsWith("DeadlockDetected");
            return true;
        }
    }
}
