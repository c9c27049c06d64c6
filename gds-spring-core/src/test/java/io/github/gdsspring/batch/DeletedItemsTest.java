package io.github.gdsspring.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

/** Another transaction deletes an item while its batch runs. Its locks force the order of events. */
class DeletedItemsTest extends BatchesServerTest {

    /** Unlike a property, a relationship cannot be written to a deleted node without an error. */
    private static final String AUDIT = "CREATE (item)-[:AUDITED]->(:Audit) WITH item " + APPEND;

    private static final BatchWork CALLBACK = batch -> batch.runForEachItem(AUDIT, Map.of());

    private Session session;
    private Transaction other;

    /** It holds more locks than a batch, so that the server ends the batch in a deadlock. */
    @BeforeEach
    void beginTheOtherTransaction() {
        createQueues(3, 2);
        run("UNWIND range(1, 100) AS i CREATE (:Ballast)");
        session = server.driver().session();
        other = session.beginTransaction();
        other.run("MATCH (n:Ballast) SET n.held = true").consume();
    }

    @AfterEach
    void endIt() {
        session.close();
    }

    @Test
    void aStatementThatFailsOnTheDeletedItemIsDoneAgain() {
        delete("a2");

        assertDone(race(BatchWork.cypher(AUDIT), () -> {}), 1, "13", "12");
    }

    @Test
    void aStatementThatReadTheDeletedItemsNullsIsDoneAgain() {
        delete("a1");
        String appendOnly = "MATCH (item)-[:IN]->(queue) SET queue.log = queue.log + item.number";

        assertDone(race(BatchWork.cypher(appendOnly), () -> {}), 1, "23", "12");
    }

    @Test
    void aStatementThatDeadlockedWithTheDeletionIsDoneAgain() {
        delete("a3");

        assertDone(race(BatchWork.cypher(APPEND), () -> delete("a1")), 2, "2", "12");
    }

    @Test
    void aCallbackWaitsForTheDeletionAndSurvivesADeadlockOverTheLocks() {
        List<Object> ids = column("MATCH (task:Task)-->({id: 'a'}) RETURN task.id ORDER BY id(task)");
        delete(ids.get(2));

        assertDone(
                race(CALLBACK, () -> delete(ids.get(0))),
                2,
                ids.get(1).toString().substring(1),
                "12");
    }

    @Test
    void aDeletionAfterTheItemsWereReadIsCountedAndOneAfterTheFirstStatementWaits() {
        CompletableFuture<Boolean> late = new CompletableFuture<>();

        BatchReport report = graphs.runBatches("tasks", BATCHES, batch -> {
            assertThat(batch.items()).hasSize(5);
            run("MATCH (task:Task {id: 'a2'}) DETACH DELETE task");
            batch.run("RETURN 1", Map.of());
            var unused = late.completeAsync(() -> delete("b1"));
            awaitBlocked();
            assertThat(batch.items()).hasSize(4);
            batch.runForEachItem(AUDIT, Map.of());
        });

        assertThat(late.join()).isTrue();
        assertDone(report, 1, "13", "12");
    }

    private boolean delete(Object id) {
        return other.run("MATCH (task:Task {id: $id}) DETACH DELETE task", Map.of("id", id))
                .consume()
                .counters()
                .containsUpdates();
    }

    /** Runs the batch until it waits for the other transaction, which then does some more and commits. */
    private BatchReport race(BatchWork work, Runnable meanwhile) {
        CompletableFuture<BatchReport> running =
                CompletableFuture.supplyAsync(() -> graphs.runBatches("tasks", BATCHES, work));
        awaitBlocked();
        meanwhile.run();
        other.commit();
        return running.join();
    }

    private void awaitBlocked() {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60))
                .until(() -> !run("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status")
                        .isEmpty());
    }

    private void assertDone(BatchReport report, long deleted, Object... logs) {
        assertThat(List.of(report.committedTransactions(), report.committedItems(), report.deletedItems()))
                .containsExactly(1L, 5 - deleted, deleted);
        assertThat(logs()).containsExactly(logs);
        assertThat(count("(n)-->(n)")).isZero();
    }
}
