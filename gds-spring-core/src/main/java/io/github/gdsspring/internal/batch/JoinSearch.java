package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.NarrowPartitionException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.NodeMap;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.TypeCoverage;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * Refuses a partition whose components are joined in the database. It searches breadth first from all components with work
 * items at once, along the relationships that the projection may have left out, until two searches meet or all end.
 */
final class JoinSearch {

    private static final int NODES_AT_ONCE = 5_000;

    private final Store store;
    private final Partition partition;
    private final ClientMemory memory;

    /** For each type, the nodes whose way from their component has a step of it. No more of the ways is needed. */
    private final Map<String, NodeSet> reachedOver = new HashMap<>();

    private final Set<String> joining = new TreeSet<>();

    private String example = "";

    /** The search adds the nodes that it reaches to the partition's components. */
    JoinSearch(Store store, Partition partition, ClientMemory memory) {
        this.store = store;
        this.partition = partition;
        this.memory = memory;
    }

    void requireNone(ComponentBatches batches) {
        if (partition.countWithItems() < 2) {
            return;
        }
        // The count store proves nothing about items that are not in the graph.
        TypeCoverage coverage = partition.outsiders() == 0
                ? TypeCoverage.of(batches.projection(), batches.waivedTypes(), store)
                : new TypeCoverage(batches.waivedTypes(), false);
        if (coverage.isClosed()) {
            return;
        }
        NodeSet frontier = spread(partition.ownedNodes(), coverage.harmlessTypes());
        while (joining.isEmpty() && !frontier.isEmpty()) {
            frontier = spread(frontier, batches.waivedTypes());
        }
        if (!joining.isEmpty()) {
            throw refusal(partition.outsiders());
        }
    }

    /** Returns the neighbours that had not been reached. */
    private NodeSet spread(NodeSet nodes, Set<String> skipped) {
        NodeSet next = new NodeSet();
        for (Iterator<long[]> parts = nodes.inParts(NODES_AT_ONCE); parts.hasNext(); ) {
            store.neighbours(parts.next(), skipped, steps -> follow(steps, next));
        }
        return next;
    }

    private void follow(Record steps, NodeSet next) {
        String type = steps.get("type").asString();
        Value sources = steps.get("sources");
        Value targets = steps.get("targets");
        long bytesBefore = partition.bytes();
        for (int step = 0; step < sources.size(); step++) {
            long source = sources.get(step).asLong();
            long target = targets.get(step).asLong();
            int owner = partition.ownerOf(target);
            if (owner == NodeMap.ABSENT) {
                reach(source, type, target);
                next.add(target);
            } else if (owner != partition.ownerOf(source)) {
                noteJoin(source, type, target);
            }
        }
        // How far the search goes cannot be known beforehand.
        if (partition.bytes() > bytesBefore) {
            memory.reserve(partition.bytes() - bytesBefore);
        }
    }

    private void reach(long source, String type, long target) {
        partition.annex(target, partition.ownerOf(source));
        for (NodeSet nodes : reachedOver.values()) {
            if (nodes.contains(source)) {
                nodes.add(target);
            }
        }
        reachedOver.computeIfAbsent(type, any -> new NodeSet()).add(target);
    }

    private void noteJoin(long source, String type, long target) {
        if (joining.isEmpty()) {
            example = "%s and %s"
                    .formatted(
                            partition.firstKeyOf(partition.ownerOf(source)),
                            partition.firstKeyOf(partition.ownerOf(target)));
        }
        joining.add(type);
        reachedOver.forEach((earlier, nodes) -> {
            if (nodes.contains(source) || nodes.contains(target)) {
                joining.add(earlier);
            }
        });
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
}
