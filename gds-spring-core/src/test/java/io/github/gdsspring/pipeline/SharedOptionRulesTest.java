package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.pipeline.Candidate.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.option.Reproducibility;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The rules that pipelines, candidates and samplers have in common with algorithms. They need no server. */
class SharedOptionRulesTest {

    private final LinkPredictionPipeline links = Pipeline.linkPrediction("KNOWS");

    @Test
    void theStepsOfAReproduciblePipelineRunOnOneThread() {
        Pipeline<?> pipeline = links.step(degree().concurrency(4), "before");

        assertThat(pipeline.spec().steps().get(0).options()).isEqualTo(Map.of("concurrency", 4L));
        assertThat(pipeline.reproducible().spec().steps().get(0).options()).isEqualTo(Map.of("concurrency", 1L));
        assertThat(links.reproducible()
                        .step(fastRP(8).randomSeed(7), "after")
                        .spec()
                        .steps()
                        .get(0)
                        .options())
                .isEqualTo(Map.of("concurrency", 1L, "embeddingDimension", 8L, "randomSeed", 7L));
    }

    @Test
    void aSampleOrRandomGraphGetsASeedOnlyIfItHasNone() {
        Sampling half = Sampling.randomWalkWithRestarts(0.5).reproducible();

        assertThat(half.options()).isEqualTo(Map.of("samplingRatio", 0.5, "concurrency", 1L, "randomSeed", 42L));
        assertThat(half.randomSeed(7).options()).containsEntry("randomSeed", 7L);
        assertThat(RandomGraph.of(9, 2).reproducible().options()).containsEntry("relationshipSeed", 42L);
        assertThat(RandomGraph.of(9, 2).randomSeed(7).reproducible().options()).containsEntry("relationshipSeed", 7L);
    }

    @Test
    void onlyTheInstanceWideSwitchLimitsTheWriters() {
        Algorithm algorithm = wcc().writeConcurrency(4);
        Map<String, Object> options = algorithm.reproducible().options(Algorithm.Mode.WRITE);

        assertThat(options).containsEntry("writeConcurrency", 4L);
        assertThat(Reproducibility.withOneWriter(options)).containsEntry("writeConcurrency", 1L);
        assertThat(Reproducibility.withOneWriter(Map.of())).isEmpty();
    }

    @Test
    void eachOptionGoesToItsOwnPartOfThePipeline() {
        PipelineSpec spec =
                links.testFraction(0.2).maxTrials(3).negativeClassWeight(2).spec();

        assertThat(spec.split()).isEqualTo(Map.of("testFraction", 0.2));
        assertThat(spec.tuning()).isEqualTo(Map.of("maxTrials", 3L));
        assertThat(spec.options()).isEqualTo(Map.of("targetRelationshipType", "KNOWS", "negativeClassWeight", 2.0));
    }

    @Test
    void anOptionSetByNameIsCheckedLikeItsStep() {
        assertThat(mlp().option("PENALTY", Map.of("range", List.of(0, 1)))).isEqualTo(mlp().penalty(0, 1));
        assertRefused(() -> mlp().option("maxEpochs", 0), "'maxEpochs' must be a whole number that is at least 1");
        assertRefused(() -> mlp().option("hiddenLayerSizes", 4), "must be a list");
        assertRefused(() -> links.option("negativeRelationshipType", "KNOWS"), "both the target and its opposite");
    }

    @Test
    void aSamplerChecksItsValuesAtOnce() {
        assertRefused(() -> Sampling.randomWalkWithRestarts(0), "'samplingRatio' must be a number that is above 0");
        assertRefused(() -> Sampling.randomWalkWithRestarts(1).restartProbability(1), "below 1");
        assertRefused(() -> Sampling.randomWalkWithRestarts(1).startNodes(), "'startNodes' must not be empty");
    }

    private static void assertRefused(ThrowingCallable step, String words) {
        assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(step).withMessageContaining(words);
    }
}
