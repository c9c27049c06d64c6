package io.github.gdsspring.internal.publish;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GatesTest {

    private static final ReplaceOptions NONE = ReplaceOptions.defaults();

    private static final Shape SIX = new Shape(6, 3, 4, 0.5, 3);
    private static final Shape TWO = new Shape(2, 2, 4, 1.0, 1);
    private static final Shape EMPTY = new Shape(0, 0, 4, Double.NaN, 0);

    static List<Arguments> missedGates() {
        return List.of(
                arguments(NONE.minCount(3), "count is 2, but minCount is 3"),
                arguments(NONE.maxCount(1), "count is 2, but maxCount is 1"),
                arguments(NONE.maxCountChange(0.5), "count change is 0.6667, but maxCountChange is 0.5"),
                arguments(NONE.minCoverage(0.6), "coverage is 0.5"),
                arguments(NONE.maxMeanScore(0.9), "mean score is 1, but maxMeanScore is 0.9"),
                arguments(NONE.minMeanScore(1.1), "mean score is 1, but minMeanScore is 1.1"),
                arguments(NONE.minCommunities(2), "communities is 1, but minCommunities is 2"));
    }

    @ParameterizedTest
    @MethodSource("missedGates")
    void aRefusalGivesTheFigureAndItsLimit(ReplaceOptions options, String cause) {
        assertRefused(options, TWO, SIX, "'SIMILAR_TO'", cause);
    }

    @Test
    void aFigureAtItsLimitPasses() {
        assertPasses(
                NONE.minCount(6)
                        .maxCount(6)
                        .maxCountChange(2)
                        .minCoverage(0.75)
                        .minMeanScore(0.5)
                        .maxMeanScore(0.5)
                        .minCommunities(3),
                SIX,
                TWO);
    }

    @Test
    void namesEveryGateThatIsMissed() {
        assertRefused(NONE.minCount(3).minCommunities(2), TWO, SIX, "count is 2", "communities is 1");
    }

    @Test
    void growthIsAChangeButAFirstRunIsNone() {
        assertRefused(NONE.maxCountChange(1.9), SIX, TWO, "count change is 2,");
        assertPasses(NONE.maxCountChange(0), SIX, EMPTY);
    }

    @Test
    void nothingReplacesSomethingOnlyIfThatIsAllowed() {
        assertRefused(NONE, EMPTY, SIX, "is empty", "all 6 old results", "allowEmpty()");
        assertPasses(NONE.allowEmpty(), EMPTY, SIX);
        assertPasses(NONE, EMPTY, EMPTY);
        assertRefused(NONE.allowEmpty().minCount(1), EMPTY, SIX, "count is 0");
    }

    @Test
    void aMissingMeanFailsItsGateUnlessTheResultIsEmpty() {
        Shape unscored = new Shape(2, 2, 4, Double.NaN, 1);

        assertRefused(NONE.minMeanScore(0), unscored, SIX, "mean score is NaN");
        assertRefused(NONE.maxMeanScore(1), unscored, SIX, "mean score is NaN");
        assertPasses(NONE.allowEmpty().minMeanScore(0).maxMeanScore(1), EMPTY, SIX);
    }

    private static void assertPasses(ReplaceOptions options, Shape fresh, Shape old) {
        assertThatNoException().isThrownBy(() -> Gates.check(options, "SIMILAR_TO", fresh, old::count));
    }

    private static void assertRefused(ReplaceOptions options, Shape fresh, Shape old, String... causes) {
        assertThatExceptionOfType(ShapeRejectedException.class)
                .isThrownBy(() -> Gates.check(options, "SIMILAR_TO", fresh, old::count))
                .withMessageContainingAll(causes);
    }
}
