package io.github.gdsspring.internal.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.error.AnalyticsRejectedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

class ColumnsTest {

    private static final List<Object> VALUES = List.of(
            1L,
            1L << 40,
            -7L,
            0.5,
            "text",
            List.of(1L, 2L),
            List.of(3L, 1L << 40),
            List.of(4L),
            List.of(0.5, 1.5),
            List.of(),
            true);

    @Test
    void aValueColumnGivesBackWhatItWasGivenInAnyMixture() {
        Random random = new Random(3);
        for (int round = 0; round < 1_000; round++) {
            int from = random.nextInt(VALUES.size());
            int kinds = 1 + random.nextInt(3);
            List<Value> given = Stream.generate(() -> random.nextInt(4) == 0
                            ? Values.NULL
                            : Values.value(VALUES.get((from + random.nextInt(kinds)) % VALUES.size())))
                    .limit(1 + random.nextInt(8))
                    .collect(Collectors.toList());
            ValueColumn column = new ValueColumn(random.nextInt(4));
            given.forEach(column::add);

            column.swap(0, given.size() - 1);

            Collections.swap(given, 0, given.size() - 1);
            assertThat(IntStream.range(0, given.size()).mapToObj(column::get)).isEqualTo(given);
        }
    }

    @Test
    void aNodeSetAgreesWithTheJdksSets() {
        Random random = new Random(4);
        for (int round = 0; round < 500; round++) {
            Set<Long> one = randomIds(random);
            Set<Long> other = randomIds(random);

            assertThat(idsOf(setOf(one).or(setOf(other))))
                    .isEqualTo(Stream.concat(one.stream(), other.stream())
                            .distinct()
                            .sorted()
                            .toList());
            assertThat(idsOf(setOf(one).and(setOf(other))))
                    .isEqualTo(one.stream().filter(other::contains).toList());
            assertThat(idsOf(setOf(one).andNot(setOf(other))))
                    .isEqualTo(one.stream().filter(id -> !other.contains(id)).toList());
            assertThat(setOf(one).andNot(setOf(one)).highest()).isZero();
            assertThat(setOf(one).highest())
                    .isEqualTo(one.stream().mapToLong(id -> id).max().orElse(0));
        }
    }

    @Test
    void reservationsShareTheHeapUntilTheyAreClosed() {
        long most = Runtime.getRuntime().maxMemory() * 6 / 10;
        try (ClientMemory first = new ClientMemory("The first", "wait");
                ClientMemory second = new ClientMemory("The second", "wait")) {
            first.reserve(most);
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> second.reserve(most))
                    .withMessageContainingAll("The second", "-Xmx, or wait");
        }
        try (ClientMemory third = new ClientMemory("The third", "wait")) {
            third.reserve(most);
        }
    }

    private static Set<Long> randomIds(Random random) {
        return Stream.generate(() -> random.nextLong(3) << 32 | random.nextLong(2) << 16 | random.nextLong(3))
                .limit(random.nextInt(12))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static NodeSet setOf(Set<Long> ids) {
        NodeSet set = new NodeSet();
        ids.forEach(set::add);
        return set;
    }

    private static List<Long> idsOf(NodeSet set) {
        List<Long> ids = new ArrayList<>();
        set.inParts(2).forEachRemaining(part -> LongStream.of(part).forEach(ids::add));
        assertThat(set.size()).isEqualTo(ids.size());
        return ids;
    }
}
