package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.server.Server;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.TypeSystem;

/**
 * Reads what rows need from their nodes, on another connection and while earlier rows are being mapped. Within one call
 * a node is read once, however many rows it is in; nothing is kept from one call to the next.
 */
final class NodeReader {

    /** About 15 MB of keys, for rows that must pass in flat memory. */
    private static final int MOST_REMEMBERED = 100_000;

    private static final TypeSystem TYPES = TypeSystem.getDefault();

    private final HeldGraph graph;
    private final RowQuery query;
    private final List<String> expressions;
    private final Statement statement;
    private final int mostRemembered;
    private final SlotsById remembered = new SlotsById();

    NodeReader(HeldGraph graph, RowQuery query, boolean keepsAllRows) {
        this.graph = graph;
        this.query = query;
        this.expressions = query.sources().stream()
                .filter(source -> source.part() != Source.Part.VALUE)
                .map(NodeReader::expression)
                .distinct()
                .toList();
        this.mostRemembered = keepsAllRows ? Integer.MAX_VALUE : expressions.contains("n") ? 0 : MOST_REMEMBERED;
        // Not gds.util.asNodes, which is slower and silently drops a deleted node, shifting every later key.
        this.statement = Statement.of("""
                MATCH (n) WHERE id(n) IN coalesce($ids, range($first, $last))
                WITH [collect(id(n))%s] AS fields
                RETURN CASE WHEN fields[0] <> coalesce($ids, range($first, $last)) THEN fields[0] END, fields[1..]""".formatted(
                expressions.stream().map(each -> ", collect(" + each + ")").collect(Collectors.joining())));
    }

    /** Returns the index by which a slot gives what this source reads. */
    int indexOf(Source source) {
        return expressions.indexOf(expression(source));
    }

    /** Starts reading a chunk's nodes. */
    Nodes request(Chunk chunk) {
        if (remembered.weight() > mostRemembered) {
            remembered.clear();
        }
        Lookup lookup = new Lookup();
        LongFunction<Slot> slotOf = query.repeatsNodes() ? id -> remembered.get(id, lookup) : lookup::add;
        Slot[][] slots = new Slot[query.nodeFields()][];
        int[][] starts = new int[slots.length][];
        for (int field = 0; field < slots.length; field++) {
            Value cells = chunk.fields().get(field);
            List<Slot> flat = new ArrayList<>(chunk.size());
            starts[field] = new int[chunk.size() + 1];
            boolean lists = TYPES.LIST().isTypeOf(cells.get(0));
            for (int row = 0; row < chunk.size(); row++) {
                if (lists) {
                    cells.get(row).values().forEach(id -> flat.add(slotOf.apply(id.asLong())));
                } else {
                    flat.add(slotOf.apply(cells.get(row).asLong()));
                }
                starts[field][row + 1] = flat.size();
            }
            slots[field] = flat.toArray(Slot[]::new);
        }
        return new Nodes(chunk, lookup, slots, starts, send(lookup));
    }

    private CompletableFuture<List<Record>> send(Lookup lookup) {
        if (lookup.count == 0) {
            return CompletableFuture.completedFuture(List.of());
        }
        Statement ids = statement
                .with("ids", lookup.consecutive ? null : Arrays.copyOf(lookup.ids, lookup.count))
                .with("first", lookup.ids[0])
                .with("last", lookup.ids[lookup.count - 1]);
        return graph.calls().server().queryAsync(graph.scope(), ids);
    }

    /** collect drops nulls, so a missing property travels as a map, which no property can be. */
    private static String expression(Source source) {
        return switch (source.part()) {
            case PROPERTY -> "coalesce(n." + Identifiers.quote(source.property()) + ", {})";
            case ELEMENT_ID -> "elementId(n)";
            default -> "n";
        };
    }

    /** The nodes of one chunk. Chunks must be awaited in the order of their request, since they share slots. */
    static final class Nodes {

        private final Chunk chunk;
        private final Lookup lookup;
        private final Slot[][] slots;
        private final int[][] starts;
        private final boolean[] holdsLists;
        private final CompletableFuture<List<Record>> answer;

        private Nodes(
                Chunk chunk, Lookup lookup, Slot[][] slots, int[][] starts, CompletableFuture<List<Record>> answer) {
            this.chunk = chunk;
            this.lookup = lookup;
            this.slots = slots;
            this.starts = starts;
            this.answer = answer;
            this.holdsLists = new boolean[slots.length];
            for (int field = 0; field < slots.length; field++) {
                holdsLists[field] = TYPES.LIST().isTypeOf(chunk.get(field, 0));
            }
        }

        Chunk chunk() {
            return chunk;
        }

        void await(Runnable watch) {
            Server.await(answer, watch).forEach(lookup::accept);
        }

        boolean anyGone(int row) {
            for (int field = 0; field < slots.length; field++) {
                for (int at = starts[field][row]; at < starts[field][row + 1]; at++) {
                    if (slots[field][at].isGone()) {
                        return true;
                    }
                }
            }
            return false;
        }

        /** Returns what was read from the node in a cell, or a list of that for a cell with a list of nodes. */
        Value read(int field, int row, int index) {
            int start = starts[field][row];
            if (!holdsLists[field]) {
                return slots[field][start].read(index);
            }
            return Values.value(Arrays.stream(slots[field], start, starts[field][row + 1])
                    .map(slot -> slot.read(index))
                    .toArray(Value[]::new));
        }
    }

    /** One node's place in a lookup. */
    private record Slot(Lookup lookup, int asked) {

        boolean isGone() {
            return lookup.position(asked) < 0;
        }

        Value read(int index) {
            Value value = lookup.fields.get(index).get(lookup.position(asked));
            return value.type().equals(TYPES.MAP()) ? Values.NULL : value;
        }
    }

    /** Slots in pages, since the nodes of neighbouring rows tend to have neighbouring ids and boxing each costs more. */
    private static final class SlotsById {

        private static final int PAGE_BITS = 6;

        private final Map<Long, @Nullable Slot[]> pages = new HashMap<>();
        private long lastNumber = -1;
        private @Nullable Slot[] lastPage = new Slot[0];
        private int slots;

        Slot get(long id, Lookup otherwise) {
            if (id >> PAGE_BITS != lastNumber) {
                lastNumber = id >> PAGE_BITS;
                lastPage = pages.computeIfAbsent(lastNumber, number -> new Slot[1 << PAGE_BITS]);
            }
            int index = (int) (id - (lastNumber << PAGE_BITS));
            Slot slot = lastPage[index];
            if (slot == null) {
                slot = otherwise.add(id);
                lastPage[index] = slot;
                slots++;
            }
            return slot;
        }

        /** A page takes about as much memory as two keys. */
        long weight() {
            return slots + 2L * pages.size();
        }

        void clear() {
            pages.clear();
            lastNumber = -1;
            slots = 0;
        }
    }

    /** The nodes that one statement reads. */
    private static final class Lookup {

        private long[] ids = new long[64];
        private int count;
        private boolean consecutive = true;
        private Value fields = Values.NULL;

        /** Where each node that was asked for is in the answer, or -1; null if each is where it was asked for. */
        private int @Nullable [] positions;

        Slot add(long id) {
            if (count == ids.length) {
                ids = Arrays.copyOf(ids, 4 * count);
            }
            ids[count] = id;
            consecutive &= id == ids[0] + count;
            return new Slot(this, count++);
        }

        void accept(Record answer) {
            fields = answer.get(1);
            Value found = answer.get(0);
            if (!found.isNull()) {
                Map<Long, Integer> byId = new HashMap<>();
                found.values().forEach(id -> byId.put(id.asLong(), byId.size()));
                positions = Arrays.stream(ids, 0, count)
                        .mapToInt(id -> byId.getOrDefault(id, -1))
                        .toArray();
            }
        }

        int position(int asked) {
            return positions == null ? asked : positions[asked];
        }
    }
}
