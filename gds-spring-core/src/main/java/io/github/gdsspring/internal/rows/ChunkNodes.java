package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.store.NodeGroup;
import io.github.gdsspring.internal.store.NodeLookup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.TypeSystem;

/** A chunk and the nodes that its rows name. Await chunks in order, since each may use nodes that an earlier one read. */
final class ChunkNodes {

    private static final int SAMPLES = 16;

    private final Chunk chunk;
    private final NodeLookup lookup;
    private final Consumer<ChunkNodes> onceRead;

    /** For each field of nodes, the nodes of all its cells. */
    private final NodeGroup.Slot[][] slots;

    /** For each field of lists of nodes, where each cell starts among them; null for a field of single nodes. */
    private final int[][] starts;

    ChunkNodes(
            Chunk chunk,
            int nodeFields,
            NodeLookup lookup,
            Consumer<ChunkNodes> onceRead,
            LongFunction<NodeGroup.Slot> slotOf) {
        this.chunk = chunk;
        this.lookup = lookup;
        this.onceRead = onceRead;
        this.slots = new NodeGroup.Slot[nodeFields][];
        this.starts = new int[nodeFields][];
        for (int field = 0; field < nodeFields; field++) {
            Value cells = chunk.fields().get(field);
            if (TypeSystem.getDefault().LIST().isTypeOf(cells.get(0))) {
                List<NodeGroup.Slot> flat = new ArrayList<>();
                int[] offsets = new int[chunk.size() + 1];
                for (int row = 0; row < chunk.size(); row++) {
                    cells.get(row).values().forEach(id -> flat.add(slotOf.apply(id.asLong())));
                    offsets[row + 1] = flat.size();
                }
                slots[field] = flat.toArray(NodeGroup.Slot[]::new);
                starts[field] = offsets;
            } else {
                slots[field] = new NodeGroup.Slot[chunk.size()];
                Arrays.setAll(slots[field], row -> slotOf.apply(cells.get(row).asLong()));
            }
        }
    }

    Chunk chunk() {
        return chunk;
    }

    void await() {
        lookup.await();
        onceRead.accept(this);
    }

    /** Counts a node once for each time that it is named. */
    long nodeCount() {
        return Arrays.stream(slots).mapToLong(field -> field.length).sum();
    }

    /** Returns the mean size of what was read from a node, by a sample. */
    long bytesPerNode(int expressions) {
        long bytes = 0;
        int sampled = 0;
        for (NodeGroup.Slot[] field : slots) {
            for (int at = 0; at < field.length; at += 1 + field.length / SAMPLES) {
                for (int expression = 0; expression < expressions && !field[at].isGone(); expression++) {
                    bytes += ValueSizes.of(field[at].read(expression));
                }
                sampled++;
            }
        }
        return bytes / Math.max(1, sampled);
    }

    boolean anyGone(int row) {
        for (int field = 0; field < slots.length; field++) {
            if (starts[field] == null
                    ? slots[field][row].isGone()
                    : listAt(field, row).anyMatch(NodeGroup.Slot::isGone)) {
                return true;
            }
        }
        return false;
    }

    /** Returns what was read from the node in a cell, or a list of that for a cell with a list of nodes. */
    Value read(int field, int row, int expression) {
        return starts[field] == null
                ? slots[field][row].read(expression)
                : Values.value(
                        listAt(field, row).map(slot -> slot.read(expression)).toArray(Value[]::new));
    }

    private Stream<NodeGroup.Slot> listAt(int field, int row) {
        int[] offsets = Objects.requireNonNull(starts[field]);
        return Arrays.stream(slots[field], offsets[row], offsets[row + 1]);
    }
}
