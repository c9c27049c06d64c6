package io.github.gdsspring.internal.batch;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeMap;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.store.WorkItemTable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The weakly connected component of each node, numbered from 0. An item that the graph lacks is a component of its own. */
final class Partition {

    private static final long BYTES_PER_OUTSIDER = 13;

    private final WorkItemTable items;
    private final NodeMap components = new NodeMap();
    private final BitSet withItems = new BitSet();

    private int count;
    private int outsiders;

    private Partition(WorkItemTable items) {
        this.items = items;
    }

    /** Returns the bytes that it takes to make a partition. The range of node ids is guessed from the store's size. */
    static long estimate(LongColumn ids, long graphNodes, long storedNodes) {
        long highestId =
                IntStream.range(0, ids.size()).mapToLong(ids::get).max().orElse(0);
        long nodes = Math.max(graphNodes, ids.size());
        // Each node may be a component, which needs a number while they are read and then a count of its items.
        return NodeMap.estimate(nodes, Math.max(highestId, storedNodes)) + 4 * nodes;
    }

    static Partition of(AlgorithmRunner runner, RowStreams streams, WorkItemTable items) {
        Partition partition = new Partition(items);
        NodeMap numbers = new NodeMap();
        streams.forEachProjected(
                runner.check(Algorithms.wcc(), Algorithm.Mode.STREAM, Map.of()),
                List.of("nodeId", "componentId"),
                row -> partition.components.put(row[0].asLong(), partition.number(row[1].asLong(), numbers)));
        int inGraph = partition.count;
        for (int row = 0; row < items.size(); row++) {
            partition.withItems.set(partition.number(items.ids().get(row), partition.components));
        }
        partition.outsiders = partition.count - inGraph;
        return partition;
    }

    /** The estimate takes the items to be in the graph, as far as it has nodes for them. */
    long bytesBeyondEstimate(long graphNodes) {
        return (graphNodes + outsiders - Math.max(graphNodes, items.size())) * BYTES_PER_OUTSIDER;
    }

    /** Returns how many components there are, with items or without. */
    int count() {
        return count;
    }

    int countWithItems() {
        return withItems.cardinality();
    }

    /** Returns how many items are not in the graph. */
    int outsiders() {
        return outsiders;
    }

    int componentOfItem(int row) {
        return components.get(items.ids().get(row));
    }

    /** Returns the node's component if that has items, and otherwise {@link NodeMap#ABSENT}. */
    int ownerOf(long node) {
        int component = components.get(node);
        return component != NodeMap.ABSENT && withItems.get(component) ? component : NodeMap.ABSENT;
    }

    /** Gives a node without an owner to a component. */
    void annex(long node, int component) {
        components.put(node, component);
    }

    NodeSet ownedNodes() {
        NodeSet owned = new NodeSet();
        components.forEachId(node -> {
            if (ownerOf(node) != NodeMap.ABSENT) {
                owned.add(node);
            }
        });
        return owned;
    }

    Object firstKeyOf(int component) {
        return items.keys()
                .get(IntStream.range(0, items.size())
                        .filter(row -> componentOfItem(row) == component)
                        .findFirst()
                        .orElseThrow());
    }

    long bytes() {
        return components.bytes();
    }

    /** Returns the component that the map has for an id, which is a new one if it had none. */
    private int number(long id, NodeMap numbers) {
        int number = numbers.get(id);
        if (number == NodeMap.ABSENT) {
            number = count++;
            numbers.put(id, number);
        }
        return number;
    }
}
