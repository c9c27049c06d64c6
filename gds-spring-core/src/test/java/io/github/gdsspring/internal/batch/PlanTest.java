package io.github.gdsspring.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlanTest {

    @Test
    void everyComponentLiesInOneChainInItsOrderAndTheLargestComeFirst() {
        Random random = new Random(4);
        for (int round = 0; round < 200; round++) {
            int batchSize = 1 + random.nextInt(12);
            int[] sizes = IntStream.range(0, random.nextInt(20))
                    .map(component -> random.nextInt(2 + random.nextInt(30)))
                    .toArray();
            List<Integer> componentOf = items(sizes);
            Collections.shuffle(componentOf, random);

            Plan plan = Plan.of(componentOf.size(), sizes.length, componentOf::get, batchSize);

            List<List<Integer>> chains = chains(plan);
            assertThat(IntStream.range(0, plan.transactions()).map(plan::size).boxed())
                    .allMatch(size -> size > 0 && size <= batchSize);
            assertThat(chains).hasSize(plan.chains());
            assertThat(chains.stream().flatMap(List::stream)).hasSameSizeAs(componentOf);
            assertThat(IntStream.range(0, componentOf.size())
                            .boxed()
                            .collect(Collectors.groupingBy(componentOf::get))
                            .values())
                    .hasSize(plan.components())
                    .allMatch(rows -> chains.stream().anyMatch(chain -> Collections.indexOfSubList(chain, rows) >= 0));
            assertThat(chains.stream()
                            .map(chain -> sizes[componentOf.get(chain.get(0))])
                            .toList())
                    .isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(plan.splitComponents())
                    .isEqualTo(
                            IntStream.of(sizes).filter(size -> size > batchSize).count());
        }
    }

    @Test
    void smallComponentsShareATransaction() {
        Plan plan = Plan.of(8, 4, items(1, 3, 2, 2)::get, 4);

        assertThat(chains(plan)).containsExactly(List.of(1, 2, 3, 0), List.of(4, 5, 6, 7));
    }

    /** Returns the component of each item. */
    private static List<Integer> items(int... sizes) {
        List<Integer> items = new ArrayList<>();
        for (int component = 0; component < sizes.length; component++) {
            items.addAll(Collections.nCopies(sizes[component], component));
        }
        return items;
    }

    private static List<List<Integer>> chains(Plan plan) {
        List<List<Integer>> chains = new ArrayList<>();
        for (int transaction = 0; transaction < plan.transactions(); transaction++) {
            if (!plan.continuesChain(transaction)) {
                chains.add(new ArrayList<>());
            }
            chains.get(chains.size() - 1).addAll(plan.select(transaction, transaction + 1, row -> row));
        }
        return chains;
    }
}
