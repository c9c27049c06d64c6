package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.NarrowPartitionException;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.TypeCoverage;
import io.github.gdsspring.internal.store.WorkItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * Refuses a partition whose components are joined in the database. It searches breadth first from all components with work
 * items at once, along the relationships that the projection may have left out, until two searches meet or all end.
 */
final class JoinSearch {

    private static final int NODES_AT_ONCE = 5_000;

    private final Store store;
    private final Map<Long, Reach> reached = new HashMap<>();
    private final Set<String> joining = new TreeSet<>();

    private String example = "";

    JoinSearch(Store store) {
        this.store = store;
    }

    void requireNone(ComponentBatches batches, Partition partition) {
        if (partition.components().size() < 2) {
            return;
        }
        // The count store proves nothing about items that are not in the graph.
        TypeCoverage coverage = partition.outsiders().isEmpty()
                ? TypeCoverage.of(batches.projection(), batches.waivedTypes(), store)
                : new TypeCoverage(batches.waivedTypes(), false);
        if (coverage.isClosed()) {
            return;
        }
        partition.forEachMember((node, item) -> reached.put(node, new Reach(item, null, null)));
        List<Long> frontier = spread(List.copyOf(reached.keySet()), coverage.harmlessTypes());
        while (joining.isEmpty() && !frontier.isEmpty()) {
            frontier = spread(frontier, batches.waivedTypes());
        }
        if (!joining.isEmpty()) {
            throw refusal(partition.outsiders().size());
        }
    }

    /** Returns the neighbours that had not been reached. */
    private List<Long> spread(List<Long> nodes, Set<String> skipped) {
        List<Long> next = new ArrayList<>();
        for (int start = 0; start < nodes.size(); start += NODES_AT_ONCE) {
            for (Value step :
                    store.neighbours(nodes.subList(start, Math.min(nodes.size(), start + NODES_AT_ONCE)), skipped)) {
                Reach from = Objects.requireNonNull(reached.get(step.get(0).asLong()));
                Reach here = new Reach(from.item(), step.get(1).asString().intern(), from);
                Reach earlier = reached.putIfAbsent(step.get(2).asLong(), here);
                if (earlier == null) {
                    next.add(step.get(2).asLong());
                } else if (earlier.item().id() != here.item().id()) {
                    noteJoin(here, earlier);
                }
            }
        }
        return next;
    }

    private void noteJoin(Reach one, Reach other) {
        if (joining.isEmpty()) {
            example = "%s and %s".formatted(one.item().key(), other.item().key());
        }
        for (Reach end : List.of(one, other)) {
            for (Reach step = end; step != null && step.type() != null; step = step.previous()) {
                joining.add(step.type());
            }
        }
    }

    private NarrowPartitionException refusal(int notInGraph) {
        String outsiders =
                notInGraph == 0 ? "" : " %d work items are not in the projection at all.".formatted(notInGraph);
        return new NarrowPartitionException(
                "The partition is too narrow: %s relationships that the projection leaves out join its components, such as those of the items %s.%s Parallel transactions could meet there and silently corrupt the result. Project them and the nodes at both their ends, without filters; or, if the work never follows them, call waive(%s)."
                        .formatted(
                                String.join(", ", joining),
                                example,
                                outsiders,
                                joining.stream().map("\"%s\""::formatted).collect(Collectors.joining(", "))),
                joining);
    }

    /** The way from an item's component to a node. Within the component there is no type and no previous step. */
    private record Reach(
            WorkItem item, @Nullable String type, @Nullable Reach previous) {}
}
