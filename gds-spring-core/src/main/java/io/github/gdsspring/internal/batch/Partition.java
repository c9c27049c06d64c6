package io.github.gdsspring.internal.batch;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.store.WorkItem;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The work items by weakly connected component. An item that the graph lacks is a component of its own.
 *
 * @param outsiders the items that are not in the graph
 * @param membership each node of the graph, followed by its component
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Partition(Map<Long, List<WorkItem>> byComponent, List<WorkItem> outsiders, long[] membership) {

    static Partition of(AlgorithmRunner runner, RowStreams streams, List<WorkItem> items) {
        Map<Long, Long> componentOf = new HashMap<>(2 * items.size());
        items.forEach(item -> componentOf.put(item.id(), ownComponent(item)));
        LongStream.Builder rows = LongStream.builder();
        streams.forEachProjected(
                runner.check(Algorithms.wcc(), Algorithm.Mode.STREAM, Map.of()),
                List.of("nodeId", "componentId"),
                row -> {
                    rows.add(row[0].asLong()).add(row[1].asLong());
                    componentOf.replace(row[0].asLong(), row[1].asLong());
                });
        Map<Long, List<WorkItem>> byComponent = items.stream()
                .collect(Collectors.groupingBy(
                        item -> componentOf.get(item.id()), LinkedHashMap::new, Collectors.toList()));
        List<WorkItem> outsiders = items.stream()
                .filter(item -> byComponent.containsKey(ownComponent(item)))
                .toList();
        return new Partition(byComponent, outsiders, rows.build().toArray());
    }

    /** Returns the items of each component that has any, in their order. */
    List<List<WorkItem>> components() {
        return List.copyOf(byComponent.values());
    }

    /** Visits each node that is in a component with an item, together with the first item of that component. */
    void forEachMember(BiConsumer<Long, WorkItem> action) {
        for (int i = 0; i < membership.length; i += 2) {
            List<WorkItem> items = byComponent.get(membership[i + 1]);
            if (items != null) {
                action.accept(membership[i], items.get(0));
            }
        }
        outsiders.forEach(item -> action.accept(item.id(), item));
    }

    /** Returns a negative number, which no component of GDS has. */
    private static long ownComponent(WorkItem item) {
        return -1 - item.id();
    }
}
