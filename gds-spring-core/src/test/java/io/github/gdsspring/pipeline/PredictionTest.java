package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.pipeline.Candidate.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.KnnSampler;
import io.github.gdsspring.algorithm.Scaler;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.ModelGoneException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.result.Yield;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Trains each kind of model with all its options, and runs every mode against what the data was built to hold. */
class PredictionTest extends ModelTest {

    record Member(long club, long predictedClass) {}

    record Aged(long key, double age, double predictedValue) {}

    record Pair(
            @Yield("node1.key") long first,
            @Yield("node2.key") long second,
            double probability) {}

    private static NodeClassificationPipeline withEveryOption() {
        return Pipeline.nodeClassification("club")
                .step(degree().relationshipWeightProperty("years"), "degree")
                .step(scaleProperties(Scaler.MAX, "degree", "traits"), "scaled")
                .features("scaled")
                .targetNodeLabels("Person")
                .relationshipTypes("KNOWS")
                .testFraction(0.25)
                .validationFolds(2)
                .maxTrials(2)
                .candidate(logisticRegression()
                        .penalty(0.0001, 0.001)
                        .learningRate(0.1)
                        .maxEpochs(30, 40)
                        .minEpochs(20)
                        .patience(2)
                        .tolerance(0.001)
                        .batchSize(50)
                        .focusWeight(0.1)
                        .classWeights(1, 1))
                .candidate(mlp().hiddenLayerSizes(4).maxEpochs(2))
                .candidate(randomForest()
                        .numberOfDecisionTrees(3)
                        .maxDepth(3)
                        .minLeafSize(2)
                        .minSplitSize(4)
                        .maxFeaturesRatio(1)
                        .numberOfSamplesRatio(0.9)
                        .criterion(RandomForest.Criterion.ENTROPY))
                .selectBy(ClassificationMetric.f1(7))
                .reproducible();
    }

    @Test
    void classifiesTheNodesOfAnotherGraph() {
        NodeClassificationModel trained;
        try (ProjectedGraph graph = graphs.project("people", people())) {
            Object before = schemaOf(graph);
            trained = graph.train(withEveryOption());
            assertThat(schemaOf(graph)).isEqualTo(before);
        }
        run("CREATE (:Person {key: 60, club: 7, traits: [1.0, 0.5], age: 1.0})");

        try (NodeClassificationModel model = trained;
                ProjectedGraph graph = graphs.project("later", people())) {
            assertThat(stored()).containsExactly(model.name());
            assertThat(model.classes()).containsExactly(3L, 7L);
            assertThat(model.accuracy().test()).isCloseTo(1, within(1e-6));
            assertThat(model.scores(ClassificationMetric.recall(3)).train()).isCloseTo(1, within(1e-6));
            assertThat(model.trials())
                    .extracting(Trial::method)
                    .containsExactlyInAnyOrder(
                            Method.MLP, Method.RANDOM_FOREST, Method.LOGISTIC_REGRESSION, Method.LOGISTIC_REGRESSION);
            assertThat(model.bestTrial().validation())
                    .isEqualTo(model.scores(ClassificationMetric.f1(7)).validation());
            assertThat(model.trials())
                    .allSatisfy(trial -> assertThat(trial.validation().mean())
                            .isLessThanOrEqualTo(model.bestTrial().validation().mean()));
            assertThatExceptionOfType(InvalidOptionException.class)
                    .isThrownBy(() -> model.scores(ClassificationMetric.f1(1)))
                    .withMessageContaining("[3, 7]");

            assertThat(graph.stream(model.predict()).list(Member.class))
                    .hasSize(61)
                    .allMatch(member -> member.club() == member.predictedClass());
            assertThat(graph.stream(model.predict().includePredictedProbabilities())
                            .list())
                    .allSatisfy(row -> assertThat(row.predictedProbabilities()).hasSize(2));
            assertThat(graph.mutate(model.predict(), "guess").nodePropertiesWritten())
                    .isEqualTo(61);
            assertThat(graph.write(
                                    model.predict()
                                            .predictedProbabilityProperty("odds")
                                            .writeConcurrency(1),
                                    "written")
                            .nodePropertiesWritten())
                    .isEqualTo(122);
            graph.replace(model.predict(), "replaced");
            assertThat(count("(p:Person WHERE p.written = p.club AND p.replaced = p.club AND size(p.odds) = 2)"))
                    .isEqualTo(61);
            assertThatExceptionOfType(PublishRefusedException.class)
                    .isThrownBy(() -> graph.write(model.predict().predictedProbabilityProperty("traits"), "written"));
            assertThat(graphs.guard().estimate(people(), model.predict()).algorithmBytes())
                    .isPositive();
        }
    }

    @Test
    void learnsFromOneLabelAndPredictsForAnotherThatHasNoTarget() {
        run("UNWIND [0, 1] AS key CREATE (:Guest {key: key, traits: [toFloat(key), 0.5]})");
        try (ProjectedGraph graph = graphs.project("all", people().nodes("Guest", n -> n.property("traits")));
                NodeClassificationModel model = graph.train(CLUBS.targetNodeLabels("Person"))) {
            assertThatExceptionOfType(InvalidOptionException.class)
                    .isThrownBy(() -> model.predict().option("targetNodeLables", List.of("Guest")))
                    .withMessageContaining("Did you mean 'targetNodeLabels'?");
            graph.replace(model.predict().targetNodeLabels("Guest"), "guess");

            assertThat(column("MATCH (n WHERE n.guess IS NOT NULL) RETURN n.guess ORDER BY n.key"))
                    .containsExactly(3L, 7L);
            assertThat(graph.stream(model.predict()).list()).hasSize(60);
        }
    }

    @Test
    void regressesALinearRelation() {
        var pipeline = Pipeline.nodeRegression("age")
                .step(degree(), "unused")
                .features("traits")
                .candidate(linearRegression().learningRate(1).maxEpochs(150).minEpochs(150))
                .validationFolds(2)
                .candidate(randomForest().numberOfDecisionTrees(1, 3).maxDepth(1))
                .selectBy(RegressionMetric.MEAN_ABSOLUTE_ERROR)
                .maxTrials(1)
                .reproducible();
        try (ProjectedGraph graph = graphs.project("people", people());
                NodeRegressionModel model = graph.train(pipeline)) {
            assertThat(model.bestTrial().method()).isEqualTo(Method.LINEAR_REGRESSION);
            assertThat(model.scores(RegressionMetric.ROOT_MEAN_SQUARED_ERROR).test())
                    .isLessThan(0.5);
            assertThat(graph.stream(model.predict()).list(Aged.class))
                    .hasSize(60)
                    .allSatisfy(row -> assertThat(row.predictedValue()).isCloseTo(row.age(), within(0.5)));
            assertThat(graph.stream(model.predict()).top(2).list(Aged.class))
                    .extracting(Aged::key)
                    .containsExactly(59L, 58L);
            assertThat(graph.mutate(model.predict(), "guess").nodePropertiesWritten())
                    .isEqualTo(60);
            graph.replace(model.predict(), "guess");
            assertThat(count("(p:Person WHERE abs(p.guess - p.age) < 0.5)")).isEqualTo(60);
            assertThat(graph.estimate(model.predict()).algorithmBytes()).isPositive();

            run("MATCH (p:Person) SET p.traits = p.traits + 1.0");
            try (ProjectedGraph wider = graphs.project("wider", people())) {
                assertThatExceptionOfType(InvalidValuesException.class)
                        .isThrownBy(() -> wider.stream(model.predict()).list())
                        .withMessageContaining("2 numbers in 'traits', but this graph has 3");
            }
        }
    }

    @Test
    void proposesNewLinksWithinAClub() {
        var pipeline = Pipeline.linkPrediction("KNOWS")
                .between("Person", "Person")
                .step(fastRP(16).randomSeed(1), "embedding", step -> step.contextNodeLabels("Person"))
                .feature(LinkFeature.COSINE, "embedding")
                .feature(LinkFeature.SAME_CATEGORY, "club")
                .feature(LinkFeature.L2, "traits")
                .feature(LinkFeature.HADAMARD, "traits")
                .testFraction(0.2)
                .trainFraction(0.4)
                .negativeSamplingRatio(1.5)
                .negativeClassWeight(1)
                .candidate(logisticRegression().learningRate(0.1).maxEpochs(30))
                .validationFolds(2)
                .reproducible();
        try (ProjectedGraph graph = graphs.project("people", people())) {
            Object before = schemaOf(graph);
            try (LinkPredictionModel model = graph.train(pipeline);
                    LinkPredictionModel again = graph.train(pipeline)) {
                assertThat(schemaOf(graph)).isEqualTo(before);
                assertThat(model.aucpr().test()).isGreaterThan(0.7);
                assertThat(again.aucpr()).isEqualTo(model.aucpr());

                assertThat(graph.stream(model.predict(20).threshold(0.1))
                                .top(10)
                                .list(Pair.class))
                        .hasSize(10)
                        .isSortedAccordingTo(
                                Comparator.comparingDouble(Pair::probability).reversed())
                        .allSatisfy(pair -> assertThat(Math.abs(pair.first() - pair.second()))
                                .isEven()
                                .isBetween(8L, 52L));
                assertThat(graph.stream(model.predictPerNode(2, 0.5)
                                        .maxIterations(5)
                                        .deltaThreshold(0.01)
                                        .randomJoins(3)
                                        .initialSampler(KnnSampler.RANDOM_WALK)
                                        .reproducible())
                                .list())
                        .hasSizeBetween(60, 120);
                var added = graph.mutate(model.predict(5), "LIKELY", "probability");
                assertThat(added.relationshipsWritten()).isEqualTo(10);
                assertThat(added.probabilityDistribution().max()).isGreaterThan(0.5);
                graph.replace(model.predict(7), "LIKELY", "probability");
                graph.replace(model.predict(5), "LIKELY", "probability");
                assertThat(count("(a)-[:LIKELY]->(b) WHERE a.club = b.club")).isEqualTo(5);
                assertThatExceptionOfType(InvalidOptionException.class)
                        .isThrownBy(() -> model.predict(5).randomJoins(1));
            }
        }
    }

    @Test
    void graphSageEmbedsInEveryModeAndAsAStep() {
        var sage = Pipeline.graphSage("traits")
                .nodeLabels("Person")
                .relationshipTypes("KNOWS")
                .relationshipWeightProperty("years")
                .embeddingDimension(4)
                .sampleSizes(3, 2)
                .aggregator(GraphSagePipeline.Aggregator.POOL)
                .activationFunction(GraphSagePipeline.Activation.SIGMOID)
                .epochs(2)
                .maxIterations(2)
                .batchSize(30)
                .batchSamplingRatio(1)
                .learningRate(0.01)
                .tolerance(0)
                .penaltyL2(0.001)
                .searchDepth(2)
                .negativeSampleWeight(5)
                .reproducible();
        try (ProjectedGraph graph = graphs.project("people", people())) {
            GraphSageModel model = graph.train(sage);
            try (NodeClassificationModel clubs =
                    graph.train(CLUBS.step(model.predict(), "sage").features("sage"))) {
                try (model) {
                    assertThat(model.epochLosses()).hasSize(2);
                    assertThat(model.didConverge()).isFalse();
                    assertThat(graph.stream(model.predict().batchSize(10)).list())
                            .hasSize(60)
                            .allSatisfy(row -> assertThat(row.embedding().stream()
                                            .mapToDouble(x -> x * x)
                                            .sum())
                                    .isCloseTo(1, within(1e-6)));
                    assertThat(graph.mutate(model.predict(), "embedding").nodePropertiesWritten())
                            .isEqualTo(60);
                    graph.write(model.predict(), "written");
                    graph.replace(model.predict(), "replaced");
                    assertThat(count("(p:Person WHERE size(p.written) = 4 AND size(p.replaced) = 4)"))
                            .isEqualTo(60);
                    assertThat(graph.stream(clubs.predict()).list()).hasSize(60);
                }
                assertThatExceptionOfType(ModelGoneException.class)
                        .isThrownBy(() -> graph.stream(clubs.predict()).list())
                        .withMessageContaining(model.name());
            }
        }
    }

    /** GraphSAGE computes with a weight's default, so a load must not set one of its own. */
    @Test
    void graphSageLearnsTheSameFromMergedWeights() {
        run("MATCH (p)-[r:KNOWS]->() SET r.years = 1.0 + p.key % 3");
        var sage = Pipeline.graphSage("traits")
                .relationshipWeightProperty("years")
                .embeddingDimension(2)
                .maxIterations(2)
                .reproducible();
        StoreProjection persons = Projection.nodes("Person", n -> n.property("traits"));
        Function<StoreProjection, List<?>> embed = projection -> {
            try (ProjectedGraph graph = graphs.project("people", projection);
                    GraphSageModel model = graph.train(sage)) {
                return graph.stream(model.predict()).list();
            }
        };

        assertThat(embed.apply(
                        persons.relationships("KNOWS", r -> r.undirected().sum("years"))))
                .hasSize(60)
                .usingRecursiveComparison()
                .isEqualTo(embed.apply(
                        persons.relationships("KNOWS", r -> r.undirected().property("years"))));
    }

    @Test
    void graphSageTakesLabelsWithDifferentFeatures() {
        run("MATCH (p:Person WHERE p.key < 5) CREATE (p)-[:KNOWS {years: 1.0}]->(:Pet {weight: 1.0 + p.key})");
        try (ProjectedGraph graph = graphs.project("all", people().nodes("Pet", n -> n.property("weight")));
                GraphSageModel model = graph.train(Pipeline.graphSage("traits", "weight")
                        .projectedFeatureDimension(2)
                        .embeddingDimension(2)
                        .maxIterations(1))) {
            assertThat(graph.stream(model.predict()).list()).hasSize(65);
        }
    }
}
