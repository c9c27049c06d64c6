package io.github.gdsspring.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.LeaseLostException;
import io.github.gdsspring.internal.supervision.Supervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;

class BatchFailuresTest extends BatchesServerTest {

    private static final String LOCK = "MATCH (n:Shared {id: $id}) SET n.touched = true";

    @Test
    void aFailureHoldsBackOnlyItsComponentAndTheRestCanBeRerun() {
        createQueues(6, 2);
        ComponentBatches batches = BATCHES.batchSize(2);
        IOException cause = new IOException("No connection to the ledger");

        Throwable thrown = catchThrowable(() -> graphs.runBatches("tasks", batches, batch -> {
            batch.runForEachItem(APPEND, Map.of());
            if (has(batch, "a3")) {
                throw cause;
            }
        }));

        assertThat(thrown)
                .isExactlyInstanceOf(BatchesFailedException.class)
                .hasCause(cause)
                .hasMessageContaining("2 failed, 2 did not run");
        BatchReport report = BatchReport.of(thrown).orElseThrow();
        assertThat(report.failures()).containsExactly(new BatchReport.Failure(List.of("a3", "a4"), cause));
        assertThat(report.notRun()).containsExactly("a5", "a6");
        assertThat(logs()).containsExactly("12", "12");

        BatchReport rerun = append(batches.unfinishedIn(report));
        assertThat(append(batches.unfinishedIn(rerun)).items()).isZero();
        assertThat(logs()).containsExactly("123456", "12");
    }

    @Test
    void itemsWithoutAKeyAreRerunByElementId() {
        createQueues(1, 2);
        var batches = ComponentBatches.of(QUEUES, "Task").batchSize(2);

        Throwable thrown = catchThrowable(() ->
                graphs.runBatches("tasks", batches, BatchWork.cypher(APPEND + " SET item.x = 1 / (2 - item.number)")));
        BatchReport report = BatchReport.of(thrown).orElseThrow();
        append(batches.unfinishedIn(report));

        assertThat(report.unfinished())
                .hasSameElementsAs(column("MATCH (task)-->(:Queue {id: 'b'}) RETURN elementId(task)"));
        assertThat(count("(:Task {runs: 1})")).isEqualTo(3);
    }

    @Test
    void aRerunOfMoreKeysThanAreSentTakesOnlyThoseItems() {
        createQueues(3);
        for (WorkItems items : List.of(TASKS, WorkItems.of("Task").orderBy("number"))) {
            String key = items.key() == null ? "elementId(task)" : "task.id";
            List<Object> keys = new ArrayList<>(column("MATCH (task:Task) WHERE task.number > 1 RETURN " + key));
            IntStream.range(0, 60_000).forEach(number -> keys.add("gone" + number));
            var report = new BatchReport(keys.size(), 1, 1, 0, 0, 0, 0, List.of(), keys, List.of(), Duration.ZERO);

            append(ComponentBatches.of(QUEUES, items).unfinishedIn(report));
        }

        assertThat(logs()).containsExactly("2323");
    }

    @Test
    void theReportNamesItemsThatHaveBeenDeletedMeanwhile() {
        for (WorkItems items : List.of(TASKS, WorkItems.of("Task").orderBy("number"))) {
            createQueues(3);
            String key = items.key() == null ? "elementId(task)" : "task.id";
            List<Object> keys = column("MATCH (task:Task) RETURN %s ORDER BY task.number".formatted(key));

            Throwable thrown = catchThrowable(() -> graphs.runBatches(
                    "tasks", ComponentBatches.of(QUEUES, items).batchSize(1), batch -> {
                        run("MATCH (task:Task) DETACH DELETE task");
                        throw new IOException("No connection to the ledger");
                    }));

            assertThat(BatchReport.of(thrown).orElseThrow().unfinished()).isEqualTo(keys);
        }
    }

    @Test
    void aCommitThatTheServerRefusesIsAFailureAndNotInDoubt() {
        createQueues(1);

        Throwable thrown = catchThrowable(() -> graphs.runBatches("tasks", BATCHES, BatchWork.cypher("DELETE item")));

        BatchReport report = BatchReport.of(thrown).orElseThrow();
        assertThat(report.unfinished()).containsExactly("a1");
        assertThat(report.inDoubt()).isEmpty();
    }

    @Test
    void itemsInDoubtAreNotRerunBlindly() {
        var report = new BatchReport(1, 1, 1, 0, 0, 0, 0, List.of(), List.of(), List.of("a1"), Duration.ZERO);

        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> append(BATCHES.unfinishedIn(report)))
                .withMessageContaining("twice");
    }

    @Test
    void aDeadlockIsASignOfAWrongPartitionEvenIfTheWorkSwallowsIt() {
        createQueues(1, 1);
        run("CREATE (:Shared {id: true}), (:Shared {id: false})");
        CyclicBarrier bothHoldALock = new CyclicBarrier(2);
        AtomicInteger attempts = new AtomicInteger();

        Throwable thrown = catchThrowable(() -> graphs.runBatches("tasks", BATCHES.batchSize(1), batch -> {
            attempts.incrementAndGet();
            boolean first = has(batch, "a1");
            batch.run(LOCK, Map.of("id", first));
            bothHoldALock.await(30, TimeUnit.SECONDS);
            try {
                batch.run(LOCK, Map.of("id", !first));
            } catch (DataAccessException swallowed) {
                assertThat(swallowed).hasMessageNotContaining("wrong partition");
            }
        }));

        assertThat(thrown).isInstanceOf(BatchDeadlockException.class).hasMessageContaining("wrong partition");
        assertThat(BatchReport.of(thrown).orElseThrow().failures()).hasSize(1);
        assertThat(attempts).hasValue(2);

        // The message's advice: with the shared nodes in the projection, the two tasks are one component.
        run("MATCH (task:Task), (shared:Shared) CREATE (task)-[:USES]->(shared)");
        var widened = ComponentBatches.of(QUEUES.nodes("Shared").relationships("USES"), TASKS);
        BatchReport report = graphs.runBatches("tasks", widened.parallelism(2).batchSize(1), batch -> {
            batch.run(LOCK, Map.of("id", has(batch, "a1")));
            batch.run(LOCK, Map.of("id", !has(batch, "a1")));
        });
        assertThat(thrown).hasMessageContaining("Widen the projection");
        assertThat(report.components()).isOne();
        assertThat(report.committedItems()).isEqualTo(2);
    }

    @Test
    void aLostLeaseStopsTheRunBeforeTheNextCommit() {
        assertStopsAtSecondTask(LeaseLostException.class, batch -> terminateLeases());
    }

    @Test
    void aSupervisorCanForbidTheNextCommit() {
        AtomicBoolean lockLost = new AtomicBoolean();
        Supervisor lock = new Supervisor() {
            @Override
            public void checkMayWrite() {
                if (lockLost.get()) {
                    throw new AnalyticsCancelledException("The lock was lost.");
                }
            }
        };

        Supervisor.Binding binding = lock.bind();
        try (binding) {
            assertStopsAtSecondTask(AnalyticsCancelledException.class, batch -> lockLost.set(true));
        }
    }

    @Test
    void aCancelStopsAStatementThatWaits() {
        AtomicBoolean cancelled = new AtomicBoolean();
        Supervisor job = new Supervisor() {
            @Override
            public void checkRunning() {
                if (cancelled.get()) {
                    throw new AnalyticsCancelledException("The job was cancelled.");
                }
            }
        };

        Supervisor.Binding binding = job.bind();
        try (binding) {
            assertStopsWhileWaiting(AnalyticsCancelledException.class, () -> cancelled.set(true));
        }
    }

    @Test
    void anInterruptStopsAStatementThatWaits() {
        assertStopsWhileWaiting(AnalyticsCancelledException.class, Thread.currentThread()::interrupt);
    }

    @Test
    @Tag("slow")
    void theTimeoutStopsAStatementThatWaits() {
        graphs = graphs.withTimeout(Duration.ofSeconds(4));

        assertStopsWhileWaiting(QueryTimeoutException.class, () -> {});
    }

    private void assertStopsWhileWaiting(Class<? extends Exception> type, Runnable stop) {
        run("CREATE (:Shared {id: 1})");
        try (Session session = server.driver().session();
                Transaction other = session.beginTransaction()) {
            other.run(LOCK, Map.of("id", 1)).consume();
            assertStopsAtSecondTask(type, batch -> {
                stop.run();
                batch.run(LOCK, Map.of("id", 1));
            });
        }
    }

    private void assertStopsAtSecondTask(Class<? extends Exception> type, BatchWork atSecond) {
        createQueues(3);

        Throwable thrown = catchThrowable(() -> graphs.runBatches("tasks", BATCHES.batchSize(1), batch -> {
            batch.runForEachItem(APPEND, Map.of());
            if (has(batch, "a2")) {
                atSecond.run(batch);
            }
        }));

        assertThat(Thread.interrupted()).isEqualTo(String.valueOf(thrown).contains("interrupted"));
        assertThat(thrown).isInstanceOf(type);
        assertThat(BatchReport.of(thrown).orElseThrow().unfinished()).containsExactly("a2", "a3");
        assertThat(logs()).containsExactly("1");
    }
}
