package io.github.gdsspring.test;

import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * AssertJ assertions that ignore what an algorithm leaves to chance: the ids of communities, and the order within a tie.
 *
 * <pre>{@code
 * assertThatCommunities(members, Member::name, Member::communityId).areExactly(Set.of("ann", "bob"), Set.of("cy"));
 * assertThatRanking(ranked, Ranked::name, Ranked::score).isExactly(Set.of("ann"), Set.of("bob", "cy"));
 * }</pre>
 *
 * <p>Keys are compared by {@code equals}, except that an {@code int} equals the {@code long} that Neo4j returns for it.
 */
@CheckReturnValue
public final class GdsAssertions {

    private GdsAssertions() {}

    /** Takes each node's key and community from a row. */
    public static <T> CommunitiesAssert assertThatCommunities(
            Collection<T> rows,
            Function<? super T, ? extends @Nullable Object> key,
            Function<? super T, ? extends @Nullable Object> community) {
        return new CommunitiesAssert(Keys.index(rows, key, community, "community"));
    }

    /** Takes them from two columns of what {@code Neo4jClient}'s {@code fetch().all()} returns. */
    public static CommunitiesAssert assertThatCommunities(
            Collection<Map<String, Object>> rows, String keyColumn, String communityColumn) {
        return assertThatCommunities(rows, Keys.column(keyColumn), Keys.column(communityColumn));
    }

    /** Takes each node's key and score from a row. The scores decide the ranking, and not the order of the rows. */
    public static <T> RankingAssert assertThatRanking(
            Collection<T> rows,
            Function<? super T, ? extends @Nullable Object> key,
            Function<? super T, ? extends @Nullable Number> score) {
        return new RankingAssert(Keys.index(rows, key, score, "score"));
    }

    /** Takes them from two columns of what {@code Neo4jClient}'s {@code fetch().all()} returns. */
    public static RankingAssert assertThatRanking(
            Collection<Map<String, Object>> rows, String keyColumn, String scoreColumn) {
        return new RankingAssert(Keys.index(rows, Keys.column(keyColumn), Keys.column(scoreColumn), "score"));
    }
}
