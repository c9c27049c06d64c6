package io.github.gdsspring.internal.batch;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.store.WorkItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/** The work items by weakly connected component. An item that the graph lacks is a component of its own. */
final class Partition {

    private final Map<Long, List<WorkItem>> components = new LinkedHashMap<>();
    private final List<WorkItem> outsiders = new ArrayList<>();

    /** Each node of the graph, followed by its component. */
    private final long[] membership;

    static Partition of(AlgorithmRunner runner, RowStreams streams, List<WorkItem> items) {
        Map<Long, Long> componentOf = new HashMap<>(2 * items.size());
        items.forEach(item -> componentOf.put(item.id(), alone(item)));
        LongStream.Builder rows = LongStream.builder();
        streams.forEachProjected(
                runner.check(Algorithms.wcc(), Algorithm.Mode.STREAM, Map.of()),
                List.of("nodeId", "componentId"),
                row -> {
                    rows.add(row[0].asLong()).add(row[1].asLong());
                    componentOf.replace(row[0].asLong(), row[1].asLong());
                });
        return new Partition(items, componentOf, rows.build().toArray());
    }

    private Partition(List<WorkItem> items, Map<Long, Long> componentOf, long[] membership) {
        this.membership = membership;
        for (WorkItem item : items) {
            long component = componentOf.getOrDefault(item.id(), alone(item));
            components.computeIfAbsent(component, key -> new ArrayList<>()).add(item);
            if (component == alone(item)) {
                outsiders.add(item);
            }
        }
    }

    /** Returns the items of each component that has any, in their order. */
    List<List<WorkItem>> components() {
        return List.copyOf(components.values());
    }

    /** Returns how many items are not in the graph. */
    int outsiders() {
        return outsiders.size();
    }

    /** Visits each node that is in a component with an item, together with the first item of that component. */
    void forEachMember(BiConsumer<Long, WorkItem> action) {
        for (int i = 0; i < membership.length; i += 2) {
            List<WorkItem> items = components.get(membership[i + 1]);
            if (items != null) {
                action.accept(membership[i], items.get(0));
            }
        }
        outsiders.forEach(item -> action.accept(item.id(), item));
    }

    /** GDS numbers its components from zero up. */
    private static long alone(WorkItem item) {
        return -1 - item.id();
    }
}
