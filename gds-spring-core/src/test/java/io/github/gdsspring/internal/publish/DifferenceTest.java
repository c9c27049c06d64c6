package io.github.gdsspring.internal.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DifferenceTest {

    private static Entry stored(long id, long target, Object... values) {
        return new Entry(id, target, values);
    }

    private static Entry fresh(long target, Object... values) {
        return new Entry(Entry.NONE, target, values);
    }

    private static Difference between(List<Entry> stored, List<Entry> fresh) {
        return Difference.between(7, stored, fresh);
    }

    private static String content(Entry entry) {
        return entry.target + "=" + entry.values[0];
    }

    @Test
    void sortsEntriesIntoCreatedChangedRemovedAndUnchanged() {
        Difference difference = between(
                List.of(stored(100, 1, 0.1), stored(101, 2, 0.2), stored(102, 3, 0.3)),
                List.of(fresh(4, 0.4), fresh(2, 0.9), fresh(1, 0.1)));

        assertThat(difference.source()).isEqualTo(7);
        assertThat(difference.created()).map(DifferenceTest::content).containsExactly("4=0.4");
        assertThat(difference.changed())
                .map(entry -> entry.id + ":" + content(entry))
                .containsExactly("101:2=0.9");
        assertThat(difference.removed()).map(entry -> entry.id).containsExactly(102L);
        assertThat(difference.unchanged()).isOne();
        assertThat(difference.size()).isEqualTo(3);
    }

    @Test
    void oneOfADoubledRelationshipIsRemoved() {
        Difference difference = between(List.of(stored(100, 1, 0.5), stored(101, 1, 0.5)), List.of(fresh(1, 0.5)));

        assertThat(difference.removed()).hasSize(1);
        assertThat(difference.unchanged()).isOne();
        assertThat(difference.size()).isOne();
    }

    @Test
    void aChangeDoesNotTakeTheParallelRelationshipThatAnotherEntryEquals() {
        Difference difference =
                between(List.of(stored(100, 1, 2.0), stored(101, 1, 3.0)), List.of(fresh(1, 9.0), fresh(1, 2.0)));

        assertThat(difference.changed()).map(entry -> entry.id).containsExactly(101L);
        assertThat(difference.size()).isOne();
    }

    @Test
    void comparesVectorsByContentAndNumbersByType() {
        List<Entry> stored = List.of(stored(100, 1, new double[] {1, 2}, 3L, null));

        assertThat(between(stored, List.of(fresh(1, new double[] {1, 2}, 3L, null)))
                        .size())
                .isZero();
        assertThat(List.of(
                        fresh(1, new double[] {2, 1}, 3L, null),
                        fresh(1, new double[] {1, 2}, 3.0, null),
                        fresh(1, new double[] {1, 2}, 3L, 0L)))
                .allSatisfy(other ->
                        assertThat(between(stored, List.of(other)).changed()).hasSize(1));
    }

    /** Up to 64 entries are matched by the bits of a long. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 33, 63, 64, 65, 200})
    void orderIsNoDifference(int size) {
        List<Entry> stored =
                LongStream.range(0, size).mapToObj(i -> stored(i, i, 1.0)).toList();
        List<Entry> reversed = LongStream.range(0, size)
                .mapToObj(i -> fresh(size - 1 - i, 1.0))
                .toList();

        Difference difference = between(stored, reversed);

        assertThat(difference.size()).isZero();
        assertThat(difference.unchanged()).isEqualTo(size);
    }

    @Test
    void applyingItGivesTheFreshEntriesWithTheFewestWrites() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int most = round % 10 == 0 ? 100 : 5;
            List<Entry> stored = randomEntries(random, most);
            List<Entry> fresh = randomEntries(random, most);

            Difference difference = between(stored, fresh);

            List<Entry> after = new ArrayList<>(stored);
            difference.changed().forEach(entry -> after.set((int) entry.id, entry));
            after.removeAll(difference.removed());
            after.addAll(difference.created());
            assertThat(contents(after)).containsExactlyInAnyOrderElementsOf(contents(fresh));

            // An entry that both sides have needs no write. Of the others to one target, the longer side needs one
            // each.
            long equal = contents(fresh).stream()
                    .distinct()
                    .mapToLong(content -> Math.min(
                            Collections.frequency(contents(stored), content),
                            Collections.frequency(contents(fresh), content)))
                    .sum();
            long places = LongStream.range(0, 3)
                    .map(target -> Math.max(countTo(target, stored), countTo(target, fresh)))
                    .sum();
            assertThat(difference.unchanged()).isEqualTo(equal);
            assertThat(difference.size()).isEqualTo(places - equal);
        }
    }

    private static List<Entry> randomEntries(Random random, int most) {
        return IntStream.range(0, random.nextInt(most))
                .mapToObj(id -> stored(id, random.nextInt(3), random.nextInt(2)))
                .toList();
    }

    private static List<String> contents(List<Entry> entries) {
        return entries.stream().map(DifferenceTest::content).toList();
    }

    private static long countTo(long target, List<Entry> entries) {
        return entries.stream().filter(entry -> entry.target == target).count();
    }
}
