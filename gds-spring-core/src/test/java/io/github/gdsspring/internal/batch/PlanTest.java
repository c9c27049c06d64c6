package io.github.gdsspring.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.internal.store.WorkItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PlanTest {

    @Test
    void everyComponentLiesInOneChainInItsOrderAndTheLargestComeFirst() {
        Random random = new Random(4);
        for (int round = 0; round < 200; round++) {
            int batchSize = 1 + random.nextInt(12);
            List<List<WorkItem>> components = new ArrayList<>();
            for (int component = random.nextInt(20); component > 0; component--) {
                components.add(component(component, 1 + random.nextInt(1 + random.nextInt(30))));
            }

            Plan plan = Plan.of(components, batchSize);

            List<List<WorkItem>> chains = plan.chains().stream()
                    .map(chain -> chain.stream().flatMap(List::stream).toList())
                    .toList();
            assertThat(plan.chains().stream().flatMap(List::stream))
                    .allMatch(transaction -> !transaction.isEmpty() && transaction.size() <= batchSize);
            assertThat(chains.stream().flatMap(List::stream))
                    .hasSize(components.stream().mapToInt(List::size).sum());
            assertThat(components)
                    .allMatch(
                            items -> chains.stream().anyMatch(chain -> Collections.indexOfSubList(chain, items) >= 0));
            assertThat(chains.stream()
                            .map(chain -> chain.stream()
                                    .filter(item ->
                                            item.key().equals(chain.get(0).key()))
                                    .count())
                            .toList())
                    .isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(plan.splitComponents())
                    .isEqualTo(components.stream()
                            .filter(items -> items.size() > batchSize)
                            .count());
        }
    }

    @Test
    void smallComponentsShareATransaction() {
        Plan plan = Plan.of(List.of(component(1, 1), component(2, 3), component(3, 2), component(4, 2)), 4);

        assertThat(plan.chains()).hasSize(2).allMatch(chain -> chain.get(0).size() == 4);
    }

    private static List<WorkItem> component(int name, int size) {
        return LongStream.range(0, size)
                .mapToObj(i -> new WorkItem(100L * name + i, name))
                .toList();
    }
}
