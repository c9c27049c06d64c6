package io.github.gdsspring.internal.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.internal.column.LongColumn;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A community is written as a letter or a digit for each node, and a dot is a node without one. */
class CommunityMatchingTest {

    private static final long FIRST_UNUSED = 100;

    @ParameterizedTest
    @CsvSource({
        "1112233, cccaabb, 1 1 1 2 2 3 3",
        "11122.., aaaaaab, 1 1 1 1 1 1 100",
        "11111, aabbb, 100 100 1 1 1",
        // Ties go to the lower old id, and to the community with the lower node.
        "2211, aaaa, 1 1 1 1",
        "1111, bbaa, 1 1 100 100",
        // The best match of b is taken, so it has the next.
        "11111112, aaaabbbb, 1 1 1 1 2 2 2 2"
    })
    void aCommunityInheritsFromTheOneWithWhichItSharesMost(String old, String fresh, String expected) {
        assertThat(assign(parse(old), parse(fresh), Map.of()))
                .isEqualTo(Stream.of(expected.split(" ")).map(Long::valueOf).toList());
    }

    @Test
    void anIdStaysWithTheNodesOutOfReachUnlessMoreOfItsMembersAreHere() {
        assertThat(assign(parse("11222"), parse("aabbb"), Map.of(1L, 2, 2L, 2)))
                .containsExactly(100L, 100L, 2L, 2L, 2L);
    }

    /** The model counts every pair in a map, and knows nothing of ranks or undisputed pairs. */
    @Test
    void agreesWithAPlainModelOnAnyIds() {
        Random random = new Random(12);
        for (int round = 0; round < 2_000; round++) {
            int nodes = random.nextInt(40);
            List<Long> old = randomIds(random, nodes);
            List<Long> fresh = round % 2 == 0
                    ? randomIds(random, nodes)
                    : old.stream()
                            .map(id -> id == null || random.nextInt(9) == 0 ? Long.valueOf(5) : Long.valueOf(~id))
                            .toList();
            Map<List<Long>, Integer> shared = new HashMap<>();
            IntStream.range(0, nodes)
                    .filter(node -> old.get(node) != null && fresh.get(node) != null)
                    .forEach(node -> shared.merge(List.of(old.get(node), fresh.get(node)), 1, Integer::sum));
            Map<Long, Long> inherited = new HashMap<>();
            shared.keySet().stream()
                    .sorted(Comparator.<List<Long>>comparingInt(pair -> -shared.get(pair))
                            .thenComparing(pair -> pair.get(0), Long::compareUnsigned)
                            .thenComparing(pair -> fresh.indexOf(pair.get(1))))
                    .filter(pair -> !inherited.containsValue(pair.get(0)))
                    .forEachOrdered(pair -> inherited.putIfAbsent(pair.get(1), pair.get(0)));

            List<Long> assigned = assign(old, fresh, Map.of());

            for (int node = 0; node < nodes; node++) {
                if (inherited.containsKey(fresh.get(node))) {
                    assertThat(assigned.get(node)).isEqualTo(inherited.get(fresh.get(node)));
                } else if (fresh.get(node) != null) {
                    assertThat(assigned.get(node)).isBetween(FIRST_UNUSED, FIRST_UNUSED + nodes);
                }
                assertThat(assigned.indexOf(assigned.get(node))).isEqualTo(fresh.indexOf(fresh.get(node)));
            }
        }
    }

    private static List<Long> randomIds(Random random, int nodes) {
        long spread = List.of(1L, -3L, 1L << 40).get(random.nextInt(3));
        int communities = 1 + random.nextInt(20);
        return Stream.generate(() -> random.nextInt(8) == 0 ? null : Long.valueOf(spread * random.nextInt(communities)))
                .limit(nodes)
                .toList();
    }

    private static List<Long> parse(String communities) {
        return communities
                .chars()
                .mapToObj(mark -> mark == '.' ? null : Long.valueOf(Character.getNumericValue(mark)))
                .toList();
    }

    private static List<Long> assign(List<Long> old, List<Long> fresh, Map<Long, Integer> outsiders) {
        LongColumn nodes = new LongColumn();
        LongStream.range(0, old.size()).forEach(nodes::add);
        Membership before = membership(old);
        Membership after = membership(fresh);
        CommunityMatching.assign(
                nodes,
                after,
                before,
                before.distinct(),
                new Long2IntOpenHashMap(outsiders),
                new AtomicLong(FIRST_UNUSED)::getAndIncrement);
        assertThat(idsOf(before, old.size())).isEqualTo(old);
        return idsOf(after, fresh.size());
    }

    private static List<Long> idsOf(Membership membership, int rows) {
        return IntStream.range(0, rows)
                .mapToObj(row -> membership.has(row) ? Long.valueOf(membership.get(row)) : null)
                .toList();
    }

    private static Membership membership(List<Long> ids) {
        Membership membership = Membership.empty(0);
        IntStream.range(0, ids.size())
                .filter(row -> ids.get(row) != null)
                .forEach(row -> membership.put(row, ids.get(row)));
        return membership;
    }
}
