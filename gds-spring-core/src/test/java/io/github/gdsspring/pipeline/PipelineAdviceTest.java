package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.memory.MemoryBudget;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessException;

/** Each training is refused, and the next follows the message's advice. */
@Tag("slow")
class PipelineAdviceTest extends ModelTest {

    record Club(long predictedClass) {}

    private static void refused(ThrowingCallable call, String... words) {
        assertThatExceptionOfType(DataAccessException.class).isThrownBy(call).withMessageContainingAll(words);
    }

    private static double accuracy(ProjectedGraph graph, NodeClassificationPipeline pipeline) {
        try (NodeClassificationModel model = graph.train(pipeline)) {
            return model.accuracy().test();
        }
    }

    @Test
    void stepsAndFeatures() {
        try (ProjectedGraph graph = graphs.project("people", people())) {
            refused(() -> CLUBS.step(betweenness().samplingSize(9), "b"), "samplingSeed(...) or reproducible()");
            var sampled = CLUBS.step(betweenness().samplingSize(9).samplingSeed(1), "b")
                    .step(betweenness().samplingSize(9).reproducible(), "c");
            refused(() -> accuracy(graph, sampled.step(degree(), "age")), "Rename one of the two");
            refused(() -> accuracy(graph, sampled.features("degree")), "compute it with step(...)");
            var computed = sampled.step(degree(), "degree");
            refused(() -> accuracy(graph, computed.features("degre")), "Did you mean 'degree'?");
            refused(() -> accuracy(graph, computed.features("degree").testFraction(0.01)), "change testFraction");
            assertThat(accuracy(graph, computed.features("degree").testFraction(0.3)))
                    .isBetween(0.0, 1.0);
        }
    }

    @Test
    void labelsAndTargets() {
        run("CREATE (:Pet)");
        try (ProjectedGraph graph = graphs.project("all", people().nodes("Pet"))) {
            refused(() -> accuracy(graph, CLUBS), "'Pet'", "leave the label out with targetNodeLabels(...)");
            assertThat(accuracy(graph, CLUBS.targetNodeLabels("Person"))).isGreaterThan(0.9);

            var links = Pipeline.linkPrediction("KNOWS")
                    .feature(LinkFeature.L2, "traits")
                    .candidate(Candidate.logisticRegression().maxEpochs(2));
            refused(() -> graph.train(links).close(), "'Pet'", "leave the label out with between(...)");
            try (LinkPredictionModel model = graph.train(links.between("Person", "Person"))) {
                assertThat(model.trials()).hasSize(1);
            }

            var ages = Pipeline.nodeClassification("age")
                    .targetNodeLabels("Person")
                    .features("traits");
            refused(() -> accuracy(graph, ages), "one candidate");
            refused(() -> accuracy(graph, ages.candidate(Candidate.logisticRegression())), "use nodeRegression");
            try (NodeRegressionModel model = graph.train(Pipeline.nodeRegression("age")
                    .targetNodeLabels("Person")
                    .features("traits")
                    .candidate(Candidate.linearRegression().maxEpochs(2)))) {
                assertThat(model.trials()).hasSize(1);
            }
        }
    }

    @Test
    @Tag("nightly")
    void pipelinesTakeTurns() {
        var impatient = graphs(builder -> builder.budget(MemoryBudget.defaults().withAdmissionWait(Duration.ZERO)));
        try (ProjectedGraph few = graphs.project("people", people());
                NodeClassificationModel model = few.train(CLUBS.step(degree(), "degree"))) {
            // A call ends once its rows have been read ahead, so there must be more than that.
            run("UNWIND range(1, 100000) AS i CREATE (:Person {club: 3, traits: [0.0, 0.5], age: 30.0})");
            Function<ProjectedGraph, Integer> predict =
                    graph -> graph.stream(model.predict()).list(Club.class).size();

            try (ProjectedGraph graph = impatient.project("people", people());
                    ProjectedGraph second = impatient.project("people", people())) {
                try (Stream<Club> rows = graph.stream(model.predict()).stream(Club.class)) {
                    assertThat(rows.iterator().next()).isNotNull();
                    refused(() -> predict.apply(graph), "Close its rows", "project a second graph");
                    assertThat(predict.apply(second)).isEqualTo(100_060);
                }
                await().ignoreExceptionsInstanceOf(CannotAcquireLockException.class)
                        .until(() -> predict.apply(graph) == 100_060);
            }
        }
    }

    @Test
    void theLifeOfAModel() {
        try (ProjectedGraph graph = graphs.project("people", people())) {
            List<NodeClassificationModel> three = List.of(graph.train(CLUBS), graph.train(CLUBS), graph.train(CLUBS));
            try {
                refused(() -> accuracy(graph, CLUBS), "Close one");
                three.get(0).close();
                refused(() -> graph.stream(three.get(0).predict()).list(), "train it again");
                try (NodeClassificationModel again = graph.train(CLUBS)) {
                    assertThat(graph.stream(again.predict()).list()).hasSize(60);
                }
            } finally {
                three.forEach(Model::close);
            }
        }
    }
}
