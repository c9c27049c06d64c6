package io.github.gdsspring.test;

import static io.github.gdsspring.test.GdsAssertions.assertThatCommunities;
import static io.github.gdsspring.test.GdsAssertions.assertThatRanking;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class GdsAssertionsTest {

    private static final Map<String, Long> RINGS = Map.of("a", 7L, "b", 7L, "c", 3L, "d", 3L, "e", 9L);
    private static final Map<String, Double> SCORES = Map.of("a", 3.0, "b", 0.3, "c", 0.1 + 0.2, "d", 0.29);

    @Test
    void comparesCommunitiesWhateverTheirIdsAndOrder() {
        communities(RINGS)
                .areExactly(Set.of("e"), List.of("d", "c"), Set.of("a", "b"))
                .contain(Set.of("c", "d"))
                .keepTogether("a", "b")
                .keepApart("a", "c", "e");
        communities(Map.of(1L, 5, 2L, 5L)).areExactly(Set.of(1, 2));
    }

    @Test
    void saysHowCommunitiesDiffer() {
        fails(
                () -> communities(RINGS).as("rings").areExactly(Set.of("a", "b", "c"), Set.of("d", "x")),
                "[rings]",
                "to be exactly [[a, b, c], [d, x]]",
                "but they are [[a, b], [c, d], [e]]",
                "[a, b, c] is split into [[a, b], [c]]",
                "[c] is joined with [d]",
                "[x] has no row",
                "[e] was not expected at all");
        fails(() -> communities(RINGS).contain(Set.of("a")), "[a] is joined with [b]");
        fails(() -> communities(RINGS).keepTogether("a", "b", "e"), "split into [[a, b], [e]]");
        fails(() -> communities(RINGS).keepApart("a", "c", "d"), "[c, d] are together");
        fails(() -> communities(RINGS).keepApart("a", "100%"), "[100%] has no row");
    }

    @Test
    void ranksWithTies() {
        ranking(SCORES).isExactly(Set.of("a"), Set.of("c", "b"), Set.of("d")).startsWith(Set.of("a"));
        ranking(SCORES).withTolerance(0.05).isExactly(Set.of("a"), Set.of("b", "c", "d"));
        ranking(SCORES).lowestFirst().startsWith(Set.of("d"), Set.of("b", "c"));
        ranking(Map.of("a", Double.POSITIVE_INFINITY, "b", 1.0)).isExactly(Set.of("a"), Set.of("b"));
        ranking(Map.of("a", 3.0, "c", 0.3)).isTopOf(2, Set.of("a"), Set.of("b", "c"), Set.of("d"));
    }

    @Test
    void saysWhereARankingDiffers() {
        fails(
                () -> ranking(SCORES).startsWith(Set.of("a"), Set.of("b")),
                "to start with [a], then [b]",
                "place 2 has [b, c] instead of [b]",
                "[d] at 0.29");
        fails(() -> ranking(SCORES).isExactly(Set.of("a"), Set.of("b", "c")), "place 3 has [d] instead of []");
        fails(() -> ranking(Map.of()).startsWith(Set.of("a")), "place 1 has [] instead of [a]");
        fails(() -> ranking(Map.of()).isTopOf(1, Set.of("a")), "0 rows instead of 1");
        fails(
                () -> ranking(Map.of("a", 3.0, "d", 0.29)).isTopOf(2, Set.of("a"), Set.of("b", "c"), Set.of("d")),
                "place 2 has [d] instead of [b, c]");
        fails(() -> ranking(Map.of("a", Double.NaN)).isExactly(Set.of("a")), "score of a, but it is NaN");
    }

    @Test
    void refusesRowsAndExpectationsThatMakeNoSense() {
        List<Map<String, Object>> twice = List.of(Map.of("id", 1), Map.of("id", 1));

        fails(() -> communities(Collections.singletonMap("a", null)), "Expected a community in the row a=null");
        fails(() -> assertThatCommunities(twice, "id", "id"), "1 has several");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> assertThatRanking(twice, "id", "rank"))
                .withMessage("The rows have no column 'rank', only [id]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> communities(RINGS).areExactly(Set.of("a"), Set.of("a")))
                .withMessage("a is expected in two groups");
    }

    private static CommunitiesAssert communities(Map<?, ?> byKey) {
        return assertThatCommunities(byKey.entrySet(), Map.Entry::getKey, Map.Entry::getValue);
    }

    private static RankingAssert ranking(Map<String, Double> byKey) {
        return assertThatRanking(byKey.entrySet(), Map.Entry::getKey, Map.Entry::getValue);
    }

    private static void fails(ThrowingCallable assertion, String... parts) {
        assertThatThrownBy(assertion).isInstanceOf(AssertionError.class).hasMessageContainingAll(parts);
    }
}
