package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.pipeline.Candidate.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PipelineTest {

    private final NodeClassificationPipeline classes = Pipeline.nodeClassification("club");
    private final LinkPredictionPipeline links = Pipeline.linkPrediction("KNOWS");

    private static void assertRefused(ThrowingCallable step, String words) {
        assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(step).withMessageContaining(words);
    }

    @Test
    void isAnImmutableValueThatHoldsOnlyWhatWasSet() {
        var changed = classes.features("age").candidate(mlp().penalty(0.1, 1));

        assertThat(changed)
                .isEqualTo(classes.features("age").candidate(mlp().penalty(0.1, 1)))
                .isNotEqualTo(classes);
        assertThat(classes.spec().features()).isEmpty();
        assertThat(changed.spec().options()).isEqualTo(Map.of("targetProperty", "club"));
        assertThat(changed.spec().candidates().get(0).parameters())
                .isEqualTo(Map.of("penalty", Map.of("range", List.of(0.1, 1.0))));
    }

    @Test
    void reproducibleHoldsWhateverComesAfterIt() {
        assertThat(classes.reproducible().concurrency(4).randomSeed(7).spec().options())
                .containsEntry("concurrency", 1L)
                .containsEntry("randomSeed", 7L);
        assertThat(classes.reproducible().spec().options()).containsKey("randomSeed");
    }

    @Test
    void checksValuesAndRangesAtOnce() {
        assertRefused(() -> classes.testFraction(1), "'testFraction' must be a number that is above 0 and below 1");
        assertRefused(() -> classes.validationFolds(1), "at least 2");
        assertRefused(() -> classes.features(), "must not be empty");
        assertRefused(() -> classes.option("sudo", true), "memory check");
        assertRefused(() -> classes.option("modelName", "mine"), "cannot be set");
        assertRefused(() -> classes.option("testFracton", 0.5), "Did you mean 'testFraction'?");
        assertRefused(() -> classes.option("validationFolds", "5"), "but was the text '5'");
        assertRefused(() -> logisticRegression().penalty(Double.NaN), "takes finite numbers");
        assertRefused(() -> logisticRegression().learningRate(0, 1), "above 0");
        assertRefused(() -> randomForest().maxDepth(5, 5), "must end above its start");
        assertRefused(() -> mlp().hiddenLayerSizes(8, 0), "at least 1");
        assertRefused(() -> classes.candidate(randomForest().minLeafSize(1, 4).minSplitSize(3, 9)), "4 and 3");
        assertRefused(
                () -> Pipeline.nodeRegression("age").candidate(randomForest().criterion(RandomForest.Criterion.GINI)),
                "for classifiers");
        assertRefused(() -> links.negativeSamplingRatio(2).negativeRelationshipType("AVOIDS"), "not both");
        assertRefused(() -> Pipeline.linkPrediction("*"), "one relationship type");
    }

    @Test
    void refusesStepsAndFeaturesThatWouldGiveAMeaninglessModel() {
        assertRefused(() -> classes.features("club"), "reading the answer");
        assertRefused(() -> classes.step(fastRP(8).randomSeed(1).featureProperties("club"), "e"), "reading the answer");
        assertRefused(() -> links.step(fastRP(8), "e"), "randomSeed");
        assertRefused(() -> links.step(betweenness().samplingSize(9), "b"), "samplingSeed");
        assertThat(links.step(betweenness(), "b").spec().steps()).hasSize(1);
        assertRefused(() -> links.step(degree().nodeLabels("Person"), "d"), "contextNodeLabels");
        assertRefused(() -> links.step(degree(), "d").step(pageRank(), "d"), "Two steps");
        assertRefused(() -> links.step(pageRank().sourceNodes(NodeRef.of("Person", "key", 1)), "d"), "names nodes");
    }
}
