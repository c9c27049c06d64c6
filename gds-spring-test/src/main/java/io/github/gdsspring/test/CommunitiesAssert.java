package io.github.gdsspring.test;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;

/**
 * Compares communities as a partition: who is with whom, whatever the ids.
 *
 * @see GdsAssertions
 */
public final class CommunitiesAssert extends AbstractAssert<CommunitiesAssert, Map<Object, Object>> {

    CommunitiesAssert(Map<Object, Object> communityByKey) {
        super(communityByKey, CommunitiesAssert.class);
    }

    /** Verifies that these are the communities, in any order, and that there are no other nodes. */
    public CommunitiesAssert areExactly(Collection<?>... communities) {
        List<Set<Object>> expected = Keys.groups(communities);
        List<String> differences = differencesFrom(expected);
        Set<Object> others = new HashSet<>(actual.keySet());
        expected.forEach(others::removeAll);
        if (!others.isEmpty()) {
            differences.add(Keys.show(others) + " was not expected at all");
        }
        return require("to be exactly " + show(expected), differences);
    }

    /** Verifies that each of these is a whole community. There may be others. */
    public CommunitiesAssert contain(Collection<?>... communities) {
        List<Set<Object>> expected = Keys.groups(communities);
        return require("to contain " + show(expected), differencesFrom(expected));
    }

    /** Verifies that these nodes share a community, which may have other members. */
    public CommunitiesAssert keepTogether(Object first, Object second, Object... more) {
        Set<Object> keys = keys(first, second, more);
        List<String> differences = missing(keys);
        Collection<Set<Object>> parts = partition(keys);
        if (parts.size() > 1) {
            differences.add("they are split into " + show(parts));
        }
        return require("to keep " + Keys.show(keys) + " together", differences);
    }

    /** Verifies that no two of these nodes share a community. */
    public CommunitiesAssert keepApart(Object first, Object second, Object... more) {
        Set<Object> keys = keys(first, second, more);
        List<String> differences = missing(keys);
        partition(keys).stream()
                .filter(part -> part.size() > 1)
                .forEach(part -> differences.add(Keys.show(part) + " are together"));
        return require("to keep " + Keys.show(keys) + " apart", differences);
    }

    private List<String> differencesFrom(List<Set<Object>> expected) {
        Map<Object, Set<Object>> members = byCommunity(actual.keySet());
        List<String> differences = new ArrayList<>();
        for (Set<Object> group : expected) {
            differences.addAll(missing(group));
            Map<Object, Set<Object>> parts = byCommunity(group);
            if (parts.size() > 1) {
                differences.add(Keys.show(group) + " is split into " + show(parts.values()));
            }
            parts.forEach((community, part) -> {
                Set<Object> strangers = new HashSet<>(members.getOrDefault(community, Set.of()));
                strangers.removeAll(part);
                if (!strangers.isEmpty()) {
                    differences.add(Keys.show(part) + " is joined with " + Keys.show(strangers));
                }
            });
        }
        return differences;
    }

    private List<String> missing(Set<Object> keys) {
        List<Object> absent =
                keys.stream().filter(key -> !actual.containsKey(key)).toList();
        return new ArrayList<>(absent.isEmpty() ? List.of() : List.of(Keys.show(absent) + " has no row"));
    }

    private Collection<Set<Object>> partition(Set<Object> keys) {
        return byCommunity(keys).values();
    }

    private Map<Object, Set<Object>> byCommunity(Set<Object> keys) {
        return keys.stream()
                .filter(actual::containsKey)
                .collect(Collectors.groupingBy(actual::get, Collectors.toSet()));
    }

    private CommunitiesAssert require(String expectation, List<String> differences) {
        if (!differences.isEmpty()) {
            throw failure(
                    "%nExpected the communities %s%nbut they are %s:%n  %s",
                    expectation,
                    show(partition(actual.keySet())),
                    Keys.join(differences, System.lineSeparator() + "  "));
        }
        return this;
    }

    private static Set<Object> keys(Object first, Object second, Object[] more) {
        return Stream.concat(Stream.of(first, second), Stream.of(more))
                .map(Keys::widen)
                .collect(Collectors.toSet());
    }

    private static String show(Collection<Set<Object>> groups) {
        return Keys.show(groups.stream().map(Keys::show).toList());
    }
}
