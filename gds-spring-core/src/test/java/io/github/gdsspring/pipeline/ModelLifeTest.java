package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.ModelGoneException;
import io.github.gdsspring.error.ModelLimitException;
import io.github.gdsspring.internal.supervision.Supervisor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ModelLifeTest extends ModelTest {

    private static final String ORPHAN = "lost-0123456789abcdef.gds-spring.shop";

    private static final LinkPredictionPipeline SLOW = Pipeline.linkPrediction("KNOWS")
            .step(degree(), "degree")
            .feature(LinkFeature.L2, "degree")
            .candidate(Candidate.logisticRegression().minEpochs(100));

    private GdsGraphs shop() {
        return graphs(builder -> builder.applicationName("shop"));
    }

    private boolean isTraining() {
        return !column(
                        "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH 'CALL gds.beta.pipeline.linkPrediction.train('")
                .isEmpty();
    }

    /** Projects a graph that is stopped once: while the server trains or, if that is too quick, right afterwards. */
    private ProjectedGraph stoppedInTraining(Consumer<ProjectedGraph> stop) {
        Thread trainer = Thread.currentThread();
        AtomicReference<@Nullable ProjectedGraph> armed = new AtomicReference<>();
        Supervisor stopper = new Supervisor() {
            @Override
            public void checkRunning() {
                if (armed.get() == null || !trainer.equals(Thread.currentThread())) {
                    return;
                }
                if (isTraining()) {
                    stop.accept(armed.getAndSet(null));
                } else if (!column("CALL gds.model.list() YIELD modelName").isEmpty()) {
                    ProjectedGraph graph = armed.getAndSet(null);
                    stop.accept(graph);
                    // No further check may follow, so this one has to notice the stop.
                    graph.stats(degree());
                }
            }
        };
        Supervisor.Binding binding = stopper.bind();
        try (binding) {
            armed.set(graphs.project("people", people()));
        }
        return armed.get();
    }

    @Test
    void aClosedOrDroppedModelSaysSo() {
        try (ProjectedGraph graph = graphs.project("people", people())) {
            NodeClassificationModel model = graph.train(CLUBS);
            assertThat(leases())
                    .filteredOn(lease -> lease.get("graph", "").equals(model.name()))
                    .singleElement()
                    .satisfies(
                            lease -> assertThat(lease.get("reservedBytes", 0L)).isPositive());

            server.run("CALL gds.model.drop($name) YIELD modelName RETURN 1", Map.of("name", model.name()));
            assertThatExceptionOfType(ModelGoneException.class)
                    .isThrownBy(() -> graph.stream(model.predict()).list())
                    .withMessageContaining("Train it again");
            model.close();
            model.close();
            assertThat(leases()).hasSize(1);
            assertThatExceptionOfType(ModelGoneException.class)
                    .isThrownBy(() -> graph.stream(model.predict()).list())
                    .withMessageContaining("has been closed");
        }
    }

    @Test
    void theCatalogTakesThreeModelsOfAKindAndShutdownDropsThem() {
        ProjectedGraph graph = graphs.project("people", people());
        var ages = Pipeline.nodeRegression("age")
                .features("traits")
                .candidate(Candidate.linearRegression().maxEpochs(1));
        List<Model> models = List.of(graph.train(ages), graph.train(CLUBS), graph.train(CLUBS), graph.train(CLUBS));

        assertThatExceptionOfType(ModelLimitException.class)
                .isThrownBy(() -> graph.train(CLUBS).close())
                .withMessageContaining("Close one");
        // GDS counts the classifiers before any pipeline's training.
        assertThatExceptionOfType(ModelLimitException.class)
                .isThrownBy(() -> graph.train(ages).close());
        graphs.operations().cancelAll();
        assertThat(stored()).hasSize(4);

        graphs.close();
        assertThat(stored()).isEmpty();
        assertThat(models).noneMatch(Model::isOpen);
    }

    @Test
    void theSweeperTakesOnlyThisApplicationsOrphans() {
        List<String> others = List.of("by-hand", ORPHAN + "ping");
        NodeClassificationModel trained;
        try (ProjectedGraph graph = shop().project("people", people())) {
            trained = graph.train(CLUBS);
            server.run("""
                    UNWIND $names AS each
                    CALL gds.beta.pipeline.linkPrediction.create(each) YIELD name
                    CALL gds.beta.graphSage.train($graph, {modelName: name, featureProperties: ['age'], embeddingDimension: 1, maxIterations: 1})
                    YIELD trainMillis RETURN count(*)""", Map.of("names", List.of(ORPHAN, others.get(0), others.get(1)), "graph", graph.name()));
        }
        try (Model siblings = trained) {
            assertThat(shop().operations().sweep()).containsExactly(ORPHAN);
            assertThat(stored()).hasSize(5).containsOnly(siblings.name(), others.get(0), others.get(1));
        }
        server.wipe();
    }

    @Test
    @Tag("slow")
    void aModelTakesANewLeaseWhenItsOldOneBreaks() {
        GdsGraphs quick = graphs(builder -> builder.leaseTimeout(Duration.ofSeconds(6)));
        try (NodeClassificationModel model = trainedBy(quick)) {
            terminateLeases();
            await().until(() ->
                    leases().stream().anyMatch(lease -> lease.get("graph", "").equals(model.name())));

            assertThat(graphs.operations().sweep()).isEmpty();
            try (ProjectedGraph graph = graphs.project("later", people())) {
                assertThat(graph.stream(model.predict()).list()).hasSize(60);
            }
        }
    }

    @Test
    @Tag("slow")
    void anInstanceDoesNotSweepItsOwnModelWhileItHasNoLease() {
        GdsGraphs rarelyRenewed = graphs(builder -> builder.leaseTimeout(Duration.ofMinutes(30)));
        try (NodeClassificationModel model = trainedBy(rarelyRenewed)) {
            terminateLeases();
            assertThat(leases()).isEmpty();

            assertThat(rarelyRenewed.operations().sweep()).isEmpty();
            assertThat(stored()).containsExactly(model.name());
        }
    }

    @Test
    void anInterruptedTrainingLeavesNothingThoughTheServerGoesOn() {
        try (ProjectedGraph graph =
                stoppedInTraining(each -> Thread.currentThread().interrupt())) {
            Object before = schemaOf(graph);

            assertThatExceptionOfType(AnalyticsCancelledException.class)
                    .isThrownBy(() -> graph.train(SLOW).close())
                    .withMessageContaining("interrupted");
            assertThat(Thread.interrupted()).isTrue();

            await().atMost(Duration.ofSeconds(60))
                    .until(() -> leases().size() == 1 && schemaOf(graph).equals(before));
            assertThat(stored()).isEmpty();
        }
    }

    @Test
    @Tag("slow")
    void aTrainingWhoseGraphIsCancelledLeavesNothing() {
        try (ProjectedGraph graph = stoppedInTraining(ProjectedGraph::cancel)) {
            assertThatExceptionOfType(AnalyticsCancelledException.class)
                    .isThrownBy(() -> graph.train(SLOW).close())
                    .withMessageContaining("cancel() was called");
        }
        await().atMost(Duration.ofSeconds(60)).until(() -> leases().isEmpty());
        assertThat(stored()).isEmpty();
    }

    @Test
    void threadsThatShareAGraphAndAModelTakeTurns() {
        try (ProjectedGraph graph = graphs.project("people", people());
                NodeClassificationModel model =
                        graph.train(CLUBS.step(degree(), "degree").features("degree"))) {
            ExecutorService threads = Executors.newFixedThreadPool(4);
            List<CompletableFuture<Integer>> sizes = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> graph.stream(model.predict()).list().size(), threads))
                    .limit(8)
                    .toList();
            threads.shutdown();

            assertThat(sizes).extracting(CompletableFuture::join).containsOnly(60);
        }
    }

    /** Returns a model whose graph is closed, so that its lease is the only one. */
    private static NodeClassificationModel trainedBy(GdsGraphs instance) {
        try (ProjectedGraph graph = instance.project("people", people())) {
            return graph.train(CLUBS);
        }
    }
}
