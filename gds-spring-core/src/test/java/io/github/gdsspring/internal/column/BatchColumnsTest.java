package io.github.gdsspring.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The columns in which component batches keep their items. */
class BatchColumnsTest {

    private final ClientMemory memory = new ClientMemory("The test", "test less");
    private final Random random = new Random(7);

    @AfterEach
    void release() {
        memory.close();
    }

    @Test
    void keysOfEveryKindComeBackAsTheyWere() {
        List<IntFunction<Object>> kinds = List.of(
                row -> random.nextLong(),
                row -> row % 2 == 0 ? (Object) (long) row : (Object) (row / 3.0),
                row -> "payment-" + row,
                row -> "",
                row -> randomText(),
                row -> "x".repeat(row == 5 ? 2000 : 1),
                row -> row % 2 == 0 ? LocalDate.ofEpochDay(row) : List.of("a", (long) row));
        for (IntFunction<Object> kind : kinds) {
            List<Object> keys = IntStream.range(0, 9000).mapToObj(kind).toList();
            PackedKeys packed = new PackedKeys(memory);
            keys.forEach(packed::add);

            assertThat(packed.toList()).isEqualTo(keys);
        }
    }

    @Test
    void aUuidTakesLessThan17Bytes() {
        var texts = IntStream.range(0, 4096).mapToObj(row -> UUID.randomUUID().toString());

        assertThat(new PackedTexts(texts.toList()).bytes()).isLessThan(17 * 4096);
    }

    @Test
    void anIndexFindsDuplicatesButNotMereCollisions() {
        List<Object> keys = List.of("Aa", "BB", 1L, 1.0, new byte[] {1}, "BB", new byte[] {1});
        ListIndex index = new ListIndex(keys, memory);

        assertThat(IntStream.range(0, keys.size()).mapToObj(index::add))
                .containsExactly(true, true, true, true, true, false, false);
        assertThat(index.contains("Aa")).isTrue();
        assertThat(index.contains("C#")).isFalse();
    }

    @Test
    void aNodeMapHoldsDenseAndScatteredIdsWithinItsEstimate() {
        for (long limit : List.of(10_000L, 1_000_000L, 1L << 40)) {
            NodeMap map = new NodeMap();
            Map<Long, Integer> expected = new HashMap<>();
            for (int value = 0; value < 20_000; value++) {
                long id = random.nextLong(limit);
                map.put(id, value);
                expected.put(id, value);
            }

            Map<Long, Integer> found = new HashMap<>();
            map.forEachId(id -> found.put(id, map.get(id)));
            assertThat(found).isEqualTo(expected);
            assertThat(map.get(limit)).isEqualTo(NodeMap.ABSENT);
            assertThat(map.bytes()).isLessThanOrEqualTo(NodeMap.estimate(expected.size(), limit) + 4 * 4096);
        }
    }

    @Test
    void lazyListsAreJoinedAndNeverCopied() {
        List<Integer> joined =
                LazyList.concat(List.of(List.of(), List.of(1, 2), List.of(), new LazyList<>(2, row -> row + 3)));

        assertThat(joined).containsExactly(1, 2, 3, 4);
        assertThat(LazyList.copyOf(joined)).isSameAs(joined);
        assertThat(LazyList.copyOf(new ArrayList<>(joined))).isUnmodifiable();
    }

    private String randomText() {
        String characters = "\0a\u00e9\ud83d\ude00\uffff";
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(40), 0, characters.length()).forEach(index -> text.append(characters.charAt(index)));
        return text.toString();
    }
}
