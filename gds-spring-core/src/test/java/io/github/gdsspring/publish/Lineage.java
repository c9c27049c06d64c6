package io.github.gdsspring.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the community ids of one name, run after run. It does not match communities itself, and so accepts any way of
 * settling ties. Each map has the ids of a node by level, under the node's key.
 */
final class Lineage {

    private final Set<Long> everUsed = new HashSet<>();
    private final Map<String, Integer> seen;

    /** Counts the hard cases that it meets in this map. */
    Lineage(Map<String, Integer> seen) {
        this.seen = seen;
    }

    /** Returns the keys that have each id, at any level. */
    static Map<Long, Set<Long>> members(Map<Long, List<Long>> ids) {
        Map<Long, Set<Long>> members = new HashMap<>();
        ids.forEach((key, levels) -> levels.forEach(
                id -> members.computeIfAbsent(id, any -> new HashSet<>()).add(key)));
        return members;
    }

    /** Fails unless the run stored the communities that were found, under the right ids. Returns what became of them. */
    CommunityCounts judge(
            Map<Long, List<Long>> before,
            Map<Long, List<Long>> found,
            Map<Long, List<Long>> after,
            Predicate<Long> inScope) {
        int levels = Stream.of(before, found, after)
                .flatMap(ids -> ids.values().stream())
                .mapToInt(List::size)
                .max()
                .orElse(0);
        long kept = 0;
        long created = 0;
        long ended = 0;
        for (int level = 0; level < levels; level++) {
            Map<Long, Set<Long>> old = at(level, before, inScope);
            Map<Long, Set<Long>> fresh = at(level, after, inScope);
            assertThat(fresh.values())
                    .as("the communities of level %d", level)
                    .containsExactlyInAnyOrderElementsOf(
                            at(level, found, inScope).values());
            judgeLevel(old, at(level, before, inScope.negate()), fresh);
            long lasting = fresh.keySet().stream().filter(old::containsKey).count();
            kept += lasting;
            created += fresh.size() - lasting;
            ended += old.size() - lasting;
        }
        return new CommunityCounts(kept, created, ended);
    }

    private void judgeLevel(Map<Long, Set<Long>> old, Map<Long, Set<Long>> outside, Map<Long, Set<Long>> fresh) {
        fresh.forEach((id, members) -> {
            int inherited = shared(members, old.get(id));
            if (!everUsed.add(id)) {
                assertThat(inherited)
                        .as("members of %s that had its id %d, against those outside", members, id)
                        .isGreaterThan(outside.getOrDefault(id, Set.of()).size());
            }
            note("id taken from outside", outside.containsKey(id));
            old.forEach((oldId, oldMembers) -> {
                int claim = shared(members, oldMembers);
                if (claim > outside.getOrDefault(oldId, Set.of()).size()) {
                    assertThat(Math.max(inherited, shared(oldMembers, fresh.get(oldId))))
                            .as("the best reason why %s has the id %d and not %d", members, id, oldId)
                            .isGreaterThanOrEqualTo(claim);
                }
                boolean passedOver = claim > 0 && !oldId.equals(id);
                note("merge", passedOver && inherited > 0);
                note("split", passedOver && fresh.containsKey(oldId));
                note("id left outside", passedOver && inherited == 0 && outside.containsKey(oldId));
            });
        });
    }

    private void note(String event, boolean happened) {
        if (happened) {
            seen.merge(event, 1, Integer::sum);
        }
    }

    private static int shared(Set<Long> members, @Nullable Set<Long> others) {
        return others == null
                ? 0
                : (int) members.stream().filter(others::contains).count();
    }

    private static Map<Long, Set<Long>> at(int level, Map<Long, List<Long>> ids, Predicate<Long> wanted) {
        return ids.entrySet().stream()
                .filter(node -> wanted.test(node.getKey()) && node.getValue().size() > level)
                .collect(Collectors.groupingBy(
                        node -> node.getValue().get(level), Collectors.mapping(Map.Entry::getKey, Collectors.toSet())));
    }
}
