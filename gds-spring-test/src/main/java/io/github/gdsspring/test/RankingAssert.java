package io.github.gdsspring.test;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.AbstractAssert;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * Compares a ranking place by place, where a place is the set of nodes that tie for it. The highest score comes first.
 *
 * @see GdsAssertions
 */
public final class RankingAssert extends AbstractAssert<RankingAssert, Map<Object, Object>> {

    private double tolerance = 1e-6;
    private boolean lowestFirst;

    RankingAssert(Map<Object, Object> scoreByKey) {
        super(scoreByKey, RankingAssert.class);
    }

    /** Sets the share of a place's best score by which others may differ and still tie. The default is a millionth. */
    @CheckReturnValue
    public RankingAssert withTolerance(double share) {
        Assert.isTrue(share >= 0 && share < 1, () -> "The tolerance must be at least 0 and below 1, but is " + share);
        this.tolerance = share;
        return this;
    }

    /** Ranks the lowest score first, as for costs. */
    @CheckReturnValue
    public RankingAssert lowestFirst() {
        this.lowestFirst = true;
        return this;
    }

    /** Verifies that these are all the places, best first. */
    public RankingAssert isExactly(Collection<?>... places) {
        List<Set<Object>> expected = Keys.groups(places);
        return compare("to be", expected, Math.max(expected.size(), places().size()), false);
    }

    /** Verifies that these are the first places. More may follow. */
    public RankingAssert startsWith(Collection<?>... places) {
        Assert.notEmpty(places, "Give at least one place");
        return compare("to start with", Keys.groups(places), places.length, false);
    }

    /**
     * Verifies that the rows are the best of this ranking, as those of {@code top(count)} are. Where the cut falls within
     * a tie, any of the tied nodes will do.
     */
    public RankingAssert isTopOf(int count, Collection<?>... places) {
        String relation = "to be the top %d of".formatted(count);
        List<Set<Object>> expected = Keys.groups(places);
        int rows = Math.min(count, expected.stream().mapToInt(Set::size).sum());
        if (actual.size() != rows) {
            throw mismatch(relation, expected, "it has %d rows instead of %d".formatted(actual.size(), rows));
        }
        return compare(relation, expected, places().size(), true);
    }

    private RankingAssert compare(String relation, List<Set<Object>> expected, int length, boolean lastMayBeCut) {
        List<Place> places = places();
        for (int i = 0; i < length; i++) {
            Set<Object> wanted = i < expected.size() ? expected.get(i) : Set.of();
            Set<Object> found = i < places.size() ? places.get(i).keys() : Set.of();
            boolean mayBeCut = lastMayBeCut && i == length - 1;
            if (mayBeCut ? !wanted.containsAll(found) : !wanted.equals(found)) {
                throw mismatch(
                        relation,
                        expected,
                        "place %d has %s instead of %s".formatted(i + 1, Keys.show(found), Keys.show(wanted)));
            }
        }
        return this;
    }

    private AssertionError mismatch(String relation, List<Set<Object>> expected, String difference) {
        List<String> places = places().stream()
                .map(place -> Keys.show(place.keys()) + " at " + place.score())
                .toList();
        return failure(
                "%nExpected the ranking %s %s%nbut %s. It is:%n  %s",
                relation,
                Keys.join(expected.stream().map(Keys::show).toList(), ", then "),
                difference,
                places.isEmpty() ? "empty" : Keys.join(places, System.lineSeparator() + "  "));
    }

    private List<Place> places() {
        Comparator<Object> ascending = Comparator.comparingDouble(this::score);
        List<Object> keys = new ArrayList<>(actual.keySet());
        keys.sort(lowestFirst ? ascending : ascending.reversed());
        List<Place> places = new ArrayList<>();
        for (Object key : keys) {
            double score = score(key);
            if (places.isEmpty() || !ties(places.get(places.size() - 1).score(), score)) {
                places.add(new Place(score, new HashSet<>()));
            }
            places.get(places.size() - 1).keys().add(key);
        }
        return places;
    }

    private boolean ties(double best, double score) {
        return best == score || (Double.isFinite(best) && Math.abs(best - score) <= tolerance * Math.abs(best));
    }

    private double score(Object key) {
        Object score = actual.get(key);
        if (score instanceof Number number && !Double.isNaN(number.doubleValue())) {
            return number.doubleValue();
        }
        throw failure("Expected a number as the score of %s, but it is %s", key, score);
    }

    private record Place(double score, Set<Object> keys) {}
}
