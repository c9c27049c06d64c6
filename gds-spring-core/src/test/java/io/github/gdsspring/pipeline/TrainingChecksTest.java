package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.pipeline.Candidate.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.ConcurrencyLimitException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Projection;
import org.junit.jupiter.api.Test;

class TrainingChecksTest extends ModelTest {

    private static final LinkPredictionPipeline LINKS = Pipeline.linkPrediction("KNOWS")
            .feature(LinkFeature.L2, "traits")
            .candidate(logisticRegression().maxEpochs(2));

    private void assertRefused(
            ProjectedGraph graph, Pipeline<?> pipeline, Class<? extends Exception> type, String words) {
        Object before = schemaOf(graph);
        assertThatExceptionOfType(type)
                .isThrownBy(() -> graph.train(pipeline).close())
                .withMessageContaining(words);
        assertThat(stored()).isEmpty();
        assertThat(schemaOf(graph)).isEqualTo(before);
    }

    private static NodeClassificationPipeline classesOf(String target) {
        return Pipeline.nodeClassification(target).features("traits").candidate(logisticRegression());
    }

    @Test
    void namesWhatIsWrongWithThePipeline() {
        try (ProjectedGraph graph = graphs.project("people", people())) {
            assertRefused(
                    graph,
                    Pipeline.nodeClassification("club").features("age"),
                    InvalidOptionException.class,
                    "one candidate");
            assertRefused(graph, classesOf("clubb"), UnknownNameException.class, "no target 'clubb'");
            assertRefused(graph, classesOf("age"), InvalidValuesException.class, "one integer for each class");
            assertRefused(
                    graph,
                    Pipeline.nodeRegression("traits").features("age").candidate(linearRegression()),
                    InvalidValuesException.class,
                    "one number");
            assertRefused(graph, CLUBS.features("trait"), UnknownNameException.class, "'trait'");
            assertRefused(
                    graph,
                    CLUBS.step(degree().relationshipWeightProperty("year"), "d"),
                    UnknownNameException.class,
                    "'year'");
            assertRefused(graph, CLUBS.selectBy(ClassificationMetric.f1(1)), InvalidOptionException.class, "[3, 7]");
            assertRefused(
                    graph, CLUBS.testFraction(0.01), InvalidValuesException.class, "its 60 nodes leave 0 for the test");
            assertRefused(
                    graph, LINKS.trainFraction(0.01), InvalidValuesException.class, "its 180 'KNOWS' relationships");
            assertRefused(graph, LINKS.concurrency(5), ConcurrencyLimitException.class, "licence");
            assertRefused(graph, LINKS.negativeRelationshipType("AVOIDS"), UnknownNameException.class, "'AVOIDS'");
            // GDS would fail too, but remove the graph's own property on its way out.
            assertRefused(
                    graph, CLUBS.step(degree(), "age"), InvalidOptionException.class, "already has the property 'age'");
        }
    }

    @Test
    void namesWhatIsWrongWithTheGraph() {
        run("MATCH (p:Person) SET p.same = 1, p.partial = CASE WHEN p.key > 4 THEN p.club END");
        var directed = Projection.nodes("Person")
                .eachLabel(n -> n.property("traits").property("same").property("partial"))
                .relationships("KNOWS");
        try (ProjectedGraph graph = graphs.project("people", directed)) {
            assertRefused(graph, LINKS, UndirectedRequiredException.class, "'KNOWS' is directed");
            assertRefused(graph, classesOf("partial"), InvalidValuesException.class, "missing on 5 'Person' nodes");
            assertRefused(graph, classesOf("same"), InvalidValuesException.class, "nothing to learn");
        }
    }

    @Test
    void removesTheSplitThatGdsLeavesWhenItFailsHalfway() {
        run("MATCH (p:Person {key: 0}) CREATE (p)-[:KNOWS {years: 1.0}]->(:Pet {traits: [0.0, 0.0]})");
        try (ProjectedGraph graph = graphs.project("all", people().nodes("Pet", n -> n.property("traits")))) {
            assertRefused(graph, LINKS.between("Person", "Pet"), InvalidValuesException.class, "change the split");

            try (LinkPredictionModel model = graph.train(LINKS.between("Person", "Person"))) {
                assertThat(model.trials()).hasSize(1);
            }
            assertThat(graph.size().relationshipCount()).isEqualTo(362);
        }
    }

    @Test
    void learnsFromGivenNegativePairs() {
        run("MATCH (a:Person), (b:Person) WHERE b.key - a.key IN [1, 3] CREATE (a)-[:AVOIDS]->(b)");
        var pipeline = Pipeline.linkPrediction("KNOWS")
                .feature(LinkFeature.SAME_CATEGORY, "club")
                .negativeRelationshipType("AVOIDS")
                .candidate(logisticRegression().learningRate(0.1).maxEpochs(10))
                .reproducible();
        try (ProjectedGraph graph = graphs.project("people", people().relationships("AVOIDS", r -> r.undirected()));
                LinkPredictionModel model = graph.train(pipeline)) {
            assertThat(model.aucpr().test()).isGreaterThan(0.99);
        }
    }

    @Test
    void dropsAModelThatWasStoredButDiverged() {
        run("MATCH (p:Person) SET p.age = p.age * 1e200");
        try (ProjectedGraph graph = graphs.project("people", people())) {
            assertRefused(
                    graph,
                    Pipeline.nodeRegression("age")
                            .features("traits")
                            .candidate(linearRegression().maxEpochs(2)),
                    InvalidValuesException.class,
                    "diverged");
        }
    }

    @Test
    void theGuardPricesEvenATrainingThatGdsCannot() {
        GdsGraphs tight =
                graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxEstimatedBytes(32 << 20)));
        var ages = Pipeline.nodeRegression("age").features("traits");
        try (ProjectedGraph graph = tight.project("people", people())) {
            assertRefused(
                    graph,
                    ages.candidate(randomForest().numberOfDecisionTrees(100_000)),
                    AnalyticsRejectedException.class,
                    "nodeRegression.train");
            assertRefused(
                    graph,
                    ages.candidate(linearRegression()).step(fastRP(100_000).randomSeed(1), "e"),
                    AnalyticsRejectedException.class,
                    "nodeRegression.train");
        }
    }
}
