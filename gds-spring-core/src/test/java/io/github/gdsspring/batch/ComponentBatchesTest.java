package io.github.gdsspring.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.operations.GdsObservationContext;
import io.github.gdsspring.operations.Progress;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.springframework.data.neo4j.core.transaction.Neo4jTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class ComponentBatchesTest extends BatchesServerTest {

    record Task(String id, int number) {}

    @Test
    void keepsTheOrderWithinAComponentAndSplitsAGiantOne() {
        createQueues(2, 8, 1, 1);

        BatchReport report = append(BATCHES.batchSize(3));

        assertThat(logs()).containsExactly("12", "12345678", "1", "1");
        assertThat(report.isComplete()).isTrue();
        assertThat(report.splitComponents()).isEqualTo(1);
        assertThat(report)
                .hasToString("Committed 12 of 12 items in 5 transactions, from 4 components. A component of 8 items"
                        + " was split into consecutive transactions, which limits the speed-up to 1.5.");
    }

    @Test
    void theExampleOfTheManualBooksEachPaymentOnce() {
        run("""
                CREATE (a:Account {id: 'a', balance: 100}), (b:Account {id: 'b', balance: 0}),
                  (a)<-[:FROM]-(:Payment {timestamp: 1, amount: 30})-[:TO]->(b),
                  (b)<-[:FROM]-(:Payment {timestamp: 2, amount: 5})-[:TO]->(a)""");
        var batches = ComponentBatches.of(
                Projection.nodes("Account", "Payment").relationships("FROM", "TO"),
                WorkItems.of("Payment").where("item.booked IS NULL").orderBy("timestamp"));
        var book = BatchWork.cypher("""
                MATCH (payer)<-[:FROM]-(item)-[:TO]->(payee)
                SET payer.balance = payer.balance - item.amount, payee.balance = payee.balance + item.amount, item.booked = true""");

        assertThat(graphs.runBatches("payments", batches, book).items()).isEqualTo(2);
        assertThat(graphs.runBatches("payments", batches, book).items()).isZero();
        assertThat(column("MATCH (a:Account) RETURN a.balance ORDER BY a.id")).containsExactly(75L, 25L);
    }

    @Test
    void aCallbackGetsItsItemsLargestComponentFirstAndWritesInTheirTransaction() {
        createQueues(1, 3, 2);
        List<List<String>> seen = new CopyOnWriteArrayList<>();

        graphs.runBatches("tasks", BATCHES.batchSize(3).parallelism(1), batch -> {
            List<String> ids = batch.items(Task.class).stream().map(Task::id).toList();
            seen.add(ids);
            batch.run("CREATE (:Receipt {ids: $ids})", Map.of("ids", ids));
            assertThat(count("(:Receipt)")).isEqualTo(seen.size() - 1);
        });

        assertThat(seen).containsExactly(List.of("b1", "b2", "b3"), List.of("c1", "c2", "a1"));
        assertThat(count("(:Receipt)")).isEqualTo(2);
    }

    @Test
    void componentsRunAtTheSameTime() {
        createQueues(1, 1, 1);
        CyclicBarrier together = new CyclicBarrier(3);

        graphs.runBatches("tasks", BATCHES.batchSize(1).parallelism(3), batch -> {
            batch.runForEachItem(APPEND, Map.of());
            together.await(30, TimeUnit.SECONDS);
        });

        assertThat(logs()).containsExactly("1", "1", "1");
    }

    @Test
    void takesFiltersConditionsAndAStatementAsPeopleWriteIt() {
        createQueues(4, 4);
        var items = TASKS.where(Filter.atLeast("number", 2)).where("item.id <> $id // not this", Map.of("id", "b3"));

        graphs.runBatches(
                "tasks",
                ComponentBatches.of(QUEUES, items),
                BatchWork.cypher(APPEND + " * $factor % 10 RETURN queue.id AS id;\n", Map.of("factor", 2)));

        assertThat(logs()).containsExactly("468", "48");
    }

    @Test
    void anItemDeletedBeforeItsTurnIsCountedAndNoStrangerTakesItsPlace() {
        createQueues(3);

        BatchReport report = graphs.runBatches("tasks", BATCHES.batchSize(1), batch -> {
            if (has(batch, "a1")) {
                run("MATCH (task:Task {id: 'a2'}) DETACH DELETE task");
                run("UNWIND range(1, 100) AS i CREATE (:Stranger)");
            }
            batch.runForEachItem(APPEND, Map.of());
        });

        assertThat(report.committedItems()).isEqualTo(2);
        assertThat(report.deletedItems()).isEqualTo(1);
        assertThat(logs()).containsExactly("13");
        assertThat(count("(n:Stranger) WHERE n.runs IS NOT NULL")).isZero();
    }

    @Test
    void refusesItemsThatCannotBeFoundOrderedOrToldApart() {
        createQueues(2, 2);

        assertRefused(WorkItems.of("Tasks"), UnknownNameException.class, "Tasks");
        assertRefused(TASKS.where(Filter.equalTo("number", "1")), InvalidValuesException.class, "stored type");
        assertRefused(TASKS.orderBy("numbr"), InvalidValuesException.class, "4 of 4 work items have no 'numbr'");
        assertRefused(TASKS.identifiedBy("di"), InvalidValuesException.class, "4 of 4 work items have no 'di'");
        assertRefused(TASKS.identifiedBy("number"), InvalidValuesException.class, "unique");
        run("MATCH (task:Task {id: 'a1'}) SET task.number = '1'");
        assertRefused(TASKS, InvalidValuesException.class, "do not compare");
        assertThat(logs()).containsOnly("");
    }

    @Test
    void refusesOptionsOutOfRange() {
        assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(() -> append(BATCHES.batchSize(0)));
        assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(() -> append(BATCHES.waive("*")));
        assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(() -> append(BATCHES.parallelism(0)));
    }

    @Test
    void refusesTheCallersWritableTransaction() {
        createQueues(1);
        var transactions = new TransactionTemplate(new Neo4jTransactionManager(server.driver()));

        assertThatExceptionOfType(CallerTransactionException.class)
                .isThrownBy(() -> transactions.executeWithoutResult(status -> append(BATCHES)));
        transactions.setReadOnly(true);
        transactions.executeWithoutResult(status -> append(BATCHES));

        assertThat(logs()).containsExactly("1");
    }

    @Test
    void leavesRoomInAPoolThatIsSmallerThanItsParallelism() {
        createQueues(2, 2, 2, 2, 2, 2);
        Config small = Config.builder().withMaxConnectionPoolSize(7).build();
        MemoryBudget twoGraphs = MemoryBudget.defaults().withMaxOpenGraphs(2);

        try (Driver driver = GraphDatabase.driver(
                        server.uri(), AuthTokens.basic(server.username(), server.password()), small);
                GdsGraphs onSmallPool = GdsGraphs.builder(driver)
                        .budget(twoGraphs)
                        .withoutSweeper()
                        .build()) {
            onSmallPool.runBatches("tasks", BATCHES.batchSize(1).parallelism(100), batch -> {
                batch.runForEachItem(APPEND, Map.of());
                driver.executableQuery("RETURN 1").execute();
            });
        }

        assertThat(logs()).containsOnly("12");
    }

    @Test
    void allRunsTogetherLeaveMostOfThePoolToOthers() {
        run("UNWIND range(1, 30) AS i CREATE (:Task)");
        var wide = ComponentBatches.of(Projection.nodes("Task"), "Task")
                .batchSize(1)
                .parallelism(30);
        CountDownLatch full = new CountDownLatch(16);
        AtomicInteger open = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        BatchWork work = batch -> {
            most.accumulateAndGet(open.incrementAndGet(), Math::max);
            full.countDown();
            assertThat(full.await(60, TimeUnit.SECONDS)).isTrue();
            assertThat(batch.items()).hasSize(1);
            open.decrementAndGet();
        };

        var other = CompletableFuture.supplyAsync(() -> graphs.runBatches("other", wide, work));
        graphs.runBatches("tasks", wide, work);

        assertThat(other.join().committedItems()).isEqualTo(30);
        assertThat(most).hasValue(16);
    }

    @Test
    void reportsProgressAndIsObserved() {
        createQueues(2, 2);
        List<Progress> progress = new CopyOnWriteArrayList<>();
        List<GdsObservationContext> observed = new ArrayList<>();
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig()
                .observationHandler(context -> context instanceof GdsObservationContext gds && observed.add(gds));
        graphs = graphs(builder -> builder.observationRegistry(registry));
        Supervisor watcher = new Supervisor() {
            @Override
            public void onProgress(Progress report) {
                progress.add(report);
            }
        };

        Supervisor.Binding binding = watcher.bind();
        try (binding) {
            append(BATCHES);
        }

        assertThat(progress.get(progress.size() - 1))
                .returns("Running batches", Progress::task)
                .returns(100.0, Progress::percent);
        assertThat(observed)
                .singleElement()
                .returns("batches", GdsObservationContext::getMode)
                .returns(GdsObservationContext.Outcome.SUCCESS, GdsObservationContext::getOutcome);
    }

    private void assertRefused(WorkItems items, Class<? extends Exception> type, String message) {
        assertThatExceptionOfType(type)
                .isThrownBy(() -> append(ComponentBatches.of(QUEUES, items)))
                .withMessageContaining(message);
    }

    @Test
    void hasNothingToDoWhenNoItemMatchesAndRefusesAStatementWithoutItsItem() {
        createAccounts();
        ComponentBatches none =
                ComponentBatches.of(transfers(), WorkItems.of("Account").where("item.accountNumber = 'z'"));

        assertThat(graphs.runBatches("none", none, BatchWork.cypher("SET item.done = true"))
                        .isComplete())
                .isTrue();
        assertThat(count("({done: true})")).isZero();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BatchWork.cypher("MATCH (payment) SET payment.done = true"))
                .withMessageContaining("'item'");
    }
}
