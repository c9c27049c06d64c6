package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.LeaseLostException;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DataAccessException;
import org.springframework.data.neo4j.core.DatabaseSelection;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.data.neo4j.core.transaction.Neo4jTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

class CleanUpTest extends ServerTest {

    private final Neo4jClient client = Neo4jClient.create(server.driver());

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    private TransactionTemplate transaction(boolean readOnly) {
        Neo4jTransactionManager manager = new Neo4jTransactionManager(server.driver());
        TransactionTemplate template = new TransactionTemplate(manager);
        template.setReadOnly(readOnly);
        return template;
    }

    @Test
    void closeIsIdempotentAndEndsTheLease() {
        ProjectedGraph graph = graphs.project("transfers", transfers());
        try (ProjectedGraph other = graphs.project("transfers", transfers())) {
            assertThat(server.graphNames()).containsExactlyInAnyOrder(graph.name(), other.name());
            assertThat(leases())
                    .extracting(lease -> lease.get("graph").asString())
                    .containsExactlyInAnyOrder(graph.name(), other.name());
            assertThat(leases()).allMatch(lease -> lease.get("reservedBytes").asLong() > 0);
        }

        graph.close();
        graph.close();

        assertThat(server.graphNames()).isEmpty();
        assertThat(leases()).isEmpty();
        assertThatExceptionOfType(GraphGoneException.class)
                .isThrownBy(() -> graph.stats(wcc()))
                .withMessageContaining("closed");
    }

    @Test
    void dropsAfterTheCallersTransactionHasFailed() {
        assertThatThrownBy(() -> transaction(true).executeWithoutResult(status -> {
                    try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
                        client.query("CALL gds.degree.stream($g, {nope: 1})")
                                .bind(graph.name())
                                .to("g")
                                .run();
                    }
                }))
                .hasMessageContaining("nope")
                .hasNoSuppressedExceptions();

        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    void dropsUnderAnotherTransactionManagerAndSeesItsNeo4jTransaction() {
        TransactionTemplate foreign = new TransactionTemplate(new ForeignTransactionManager());

        assertThatThrownBy(() -> foreign.executeWithoutResult(status -> {
                    try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
                        client.query("MATCH (a:Account) SET a.touched = true").run();
                        assertThatExceptionOfType(CallerTransactionException.class)
                                .isThrownBy(() -> graph.write(degree(), "degree"));
                        client.query("RETURN 1 / 0").run();
                    }
                }))
                .hasMessageContaining("zero");

        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    void aFailedCallLeavesTheCallersTransactionWhole() {
        transaction(true).executeWithoutResult(status -> {
            try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
                assertThatExceptionOfType(InvalidOptionException.class)
                        .isThrownBy(() -> graph.stats(wcc().option("nope", 1)));
                graph.replace(degree(), "degree");
            }
            assertThat(client.query("MATCH (a:Account) RETURN count(a.degree)")
                            .fetchAs(Long.class)
                            .one())
                    .contains(7L);
        });
    }

    @Test
    void aWritableTransactionRefusesWritingAndUnlessMeantProjecting() {
        transaction(false).executeWithoutResult(status -> {
            client.query("MATCH (a:Account) SET a.locked = true WITH count(a) AS locked CREATE (:Account)")
                    .run();

            assertThatExceptionOfType(CallerTransactionException.class)
                    .isThrownBy(() -> graphs.project("transfers", transfers()).close())
                    .withMessageContaining("onCommittedData()");
            try (ProjectedGraph graph = graphs.onCommittedData().project("transfers", transfers())) {
                assertThat(graph.size().nodeCount()).isEqualTo(7);
                assertThatExceptionOfType(CallerTransactionException.class)
                        .isThrownBy(() -> graph.write(degree(), "degree"));
                assertThatExceptionOfType(CallerTransactionException.class)
                        .isThrownBy(() -> graph.replace(degree(), "degree"));
            }
        });

        assertThat(count("(:Account)")).isEqualTo(8);
    }

    @Test
    void dropsOnAnInterruptedThreadAndKeepsTheFlag() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            Thread.currentThread().interrupt();
            assertThatExceptionOfType(AnalyticsCancelledException.class).isThrownBy(() -> graph.stats(wcc()));
        }

        assertThat(Thread.interrupted()).isTrue();
        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    void dropsAGraphWhoseProjectionThrewAfterCreatingIt() {
        String query = "MATCH (a)-->(b) WITH gds.graph.project($graphName, a, b) AS g RETURN 1 / (g.nodeCount - 6)";

        assertThatThrownBy(() ->
                        graphs.projectCypher("fails-late", query, Map.of()).close())
                .hasMessageContaining("zero");

        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    void aGraphRemembersItsDatabase() {
        AtomicReference<String> database = new AtomicReference<>("neo4j");
        GdsGraphs selecting =
                graphs(builder -> builder.databaseSelection(() -> DatabaseSelection.byName(database.get())));

        try (ProjectedGraph graph = selecting.project("transfers", transfers())) {
            database.set("elsewhere");
            assertThat(graph.stats(wcc()).componentCount()).isEqualTo(2);
            assertThatThrownBy(() -> selecting.project("transfers", transfers()).close())
                    .isInstanceOf(DataAccessException.class)
                    .hasMessageContaining("elsewhere");
        }
        assertThat(server.graphNames()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lease", "anchor"})
    void aTerminatedLeaseStopsKeysAndWritesAndTheGraphIsStillDropped(String transaction) {
        List<Consumer<ProjectedGraph>> calls = List.of(
                graph -> graph.stream(degree()).forEach(row -> Assert.state(false, "A key was handed over")),
                graph -> graph.stream(degree()).list(),
                graph -> graph.stream(degree()).top(1).single(),
                graph -> graph.write(degree(), "degree"),
                graph -> graph.replace(degree(), "degree"));

        for (Consumer<ProjectedGraph> call : calls) {
            try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
                terminate(transaction);
                assertThatExceptionOfType(LeaseLostException.class).isThrownBy(() -> call.accept(graph));
                assertThatExceptionOfType(LeaseLostException.class).isThrownBy(() -> graph.stats(wcc()));
            }
        }
        assertThat(count("(a WHERE a.degree IS NOT NULL)")).isZero();
    }

    /** The server's tx.setMetaData fails whenever it meets another transaction that is closing. */
    @Test
    @Tag("nightly")
    void aLeaseSurvivesABusyServer() {
        AtomicBoolean busy = new AtomicBoolean(true);
        List<Thread> others = Stream.generate(() -> new Thread(() -> {
                    while (busy.get()) {
                        run("RETURN 1");
                    }
                }))
                .limit(6)
                .toList();
        GdsGraphs beating = graphs(builder -> builder.leaseTimeout(Duration.ofSeconds(30)));

        try (ProjectedGraph graph = beating.project("busy", transfers())) {
            others.forEach(Thread::start);
            for (int call = 0; call < 300; call++) {
                assertThat(graph.stream(degree())
                                .forEach(Ranked.class, row -> {})
                                .rows())
                        .isEqualTo(7);
            }
        } finally {
            busy.set(false);
        }
    }

    @Test
    @Tag("slow")
    void dropsAGraphThatNobodyCanCloseAnyMore() {
        GdsGraphs forgetful = graphs(builder -> builder.leaseTimeout(Duration.ofSeconds(2)));
        String name = forgetful.project("forgotten", transfers()).name();

        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> {
                    System.gc();
                    return !server.graphNames().contains(name);
                });
    }

    @Test
    void shutdownDropsOpenGraphs() {
        ProjectedGraph graph = graphs.project("transfers", transfers());

        graphs.close();

        assertThat(server.graphNames()).isEmpty();
        assertThatExceptionOfType(AnalyticsCancelledException.class)
                .isThrownBy(() -> graph.stats(wcc()))
                .withMessageContaining("shutting down");
        assertThatExceptionOfType(AnalyticsCancelledException.class)
                .isThrownBy(() -> graphs.project("late", transfers()).close());
        graph.close();
    }

    @Test
    void closingAViewLeavesTheSharedInstanceAlone() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graphs.withTimeout(Duration.ofMinutes(1)).close();
            graphs.onCommittedData().close();

            assertThat(graph.stats(wcc()).componentCount()).isEqualTo(2);
        }
    }

    @Test
    void dropsAGraphThatAnObserversErrorKeepsFromItsCaller() {
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return true;
            }

            @Override
            public void onStop(Observation.Context context) {
                throw new StackOverflowError();
            }
        });
        GdsGraphs observed = graphs(builder -> builder.observationRegistry(registry));

        assertThatExceptionOfType(StackOverflowError.class)
                .isThrownBy(() -> observed.project("transfers", transfers()).close());

        assertThat(server.graphNames()).isEmpty();
    }

    /** Stands for JPA's or JDBC's: it has a transaction, and knows nothing of Neo4j. */
    private static final class ForeignTransactionManager extends AbstractPlatformTransactionManager {

        @Override
        protected Object doGetTransaction() {
            return new Object();
        }

        @Override
        protected void doBegin(Object transaction, TransactionDefinition definition) {}

        @Override
        protected void doCommit(DefaultTransactionStatus status) {}

        @Override
        protected void doRollback(DefaultTransactionStatus status) {}
    }
}
