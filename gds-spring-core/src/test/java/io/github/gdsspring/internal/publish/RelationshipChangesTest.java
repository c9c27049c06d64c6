package io.github.gdsspring.internal.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.store.result.StoredRelationships;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

class RelationshipChangesTest {

    private static final long START = 7;

    /** A stored one's id is its place in its list. */
    record Link(long end, Object value) {}

    @Test
    void sortsRelationshipsIntoCreatedChangedRemovedAndUnchanged() {
        RelationshipChanges changes = between(
                List.of(new Link(1, 0.1), new Link(2, 0.2), new Link(3, 0.3)),
                List.of(new Link(4, 0.4), new Link(2, 0.9), new Link(1, 0.1)));

        RelationshipChanges.Slice all = changes.slice(0, changes.size());
        assertThat(all.createdRows()).containsExactly(0);
        assertThat(all.updated()).containsExactly(1);
        assertThat(all.updatedRows()).containsExactly(1);
        assertThat(all.deleted()).containsExactly(2);
        assertThat(changes.unchanged()).isOne();
    }

    @Test
    void comparesListsByContentAndNumbersByType() {
        assertThat(changesFrom(new double[] {1, 2}, new double[] {1, 2})).isZero();
        assertThat(changesFrom(new double[] {1, 2}, new double[] {2, 1})).isOne();
        assertThat(changesFrom(new long[] {1, 2}, new long[] {1, 2})).isZero();
        assertThat(changesFrom(3L, 3.0)).isOne();
    }

    @Test
    void aBatchNeverSplitsTheChangesOfOneNode() {
        Result result = emptyResult();
        LongStream.of(1, 1, 1, 2, 3, 3).forEach(start -> result.add(start, 9, new Value[] {Values.value(1.0)}));
        RelationshipChanges changes = new RelationshipChanges(result, 1);

        changes.compare(
                new long[] {1, 2, 3}, new StoredRelationships.Part(Collections.nCopies(4, Values.value(List.of()))));

        assertThat(List.of(changes.endOfBatch(0, 1, 9), changes.endOfBatch(3, 1, 9), changes.endOfBatch(3, 2, 9)))
                .containsExactly(3, 4, 6);
        // All lead to one node, so the first two starts make three nodes.
        assertThat(changes.endOfBatch(0, 9, 3)).isEqualTo(4);
    }

    @Test
    void applyingThemGivesTheResultWithTheFewestWrites() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int most = round % 10 == 0 ? 100 : 5;
            List<Link> stored = randomLinks(random, most);
            List<Link> fresh = randomLinks(random, most);

            RelationshipChanges changes = between(stored, fresh);

            RelationshipChanges.Slice all = changes.slice(0, changes.size());
            Map<Long, Link> after = new HashMap<>();
            stored.forEach(link -> after.put((long) after.size(), link));
            for (int i = 0; i < all.updated().length; i++) {
                Link update = fresh.get(all.updatedRows()[i]);
                after.computeIfPresent(all.updated()[i], (id, link) -> new Link(link.end(), update.value()));
            }
            LongStream.of(all.deleted()).forEach(after::remove);
            IntStream.of(all.createdRows()).forEach(row -> after.put(-1L - row, fresh.get(row)));
            assertThat(after.values()).containsExactlyInAnyOrderElementsOf(fresh);

            // One that both sides have needs no write. Of the others to one end, the longer side needs one each.
            long equal = fresh.stream()
                    .distinct()
                    .mapToLong(
                            link -> Math.min(Collections.frequency(stored, link), Collections.frequency(fresh, link)))
                    .sum();
            long places = LongStream.range(0, 3)
                    .map(end -> Math.max(countTo(end, stored), countTo(end, fresh)))
                    .sum();
            assertThat(changes.unchanged()).isEqualTo(equal);
            assertThat(changes.size()).isEqualTo(places - equal);
        }
    }

    private static int changesFrom(Object stored, Object fresh) {
        return between(List.of(new Link(1, stored)), List.of(new Link(1, fresh)))
                .size();
    }

    private static RelationshipChanges between(List<Link> stored, List<Link> fresh) {
        Result result = emptyResult();
        fresh.forEach(link -> result.add(START, link.end(), new Value[] {Values.value(link.value())}));
        RelationshipChanges changes = new RelationshipChanges(result, 1);
        changes.compare(
                new long[] {START},
                new StoredRelationships.Part(List.of(
                        Values.value(Collections.nCopies(stored.size(), START)),
                        Values.value(stored.stream().map(Link::end).toList()),
                        Values.value(LongStream.range(0, stored.size()).toArray()),
                        Values.value(stored.stream().map(Link::value).toList()))));
        return changes;
    }

    private static Result emptyResult() {
        return new Result(Layer.of("LINK", List.of("value")), new ClientMemory("The test", "shorten it"), 0, 0);
    }

    private static List<Link> randomLinks(Random random, int most) {
        return Stream.generate(() -> new Link(random.nextInt(3), random.nextLong(2)))
                .limit(random.nextInt(most))
                .toList();
    }

    private static long countTo(long end, List<Link> links) {
        return links.stream().filter(link -> link.end() == end).count();
    }
}
