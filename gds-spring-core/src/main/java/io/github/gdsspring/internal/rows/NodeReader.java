package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.Reservation;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.store.NodeGroup.Slot;
import io.github.gdsspring.internal.store.NodeLookup;
import io.github.gdsspring.internal.store.NodeScan;
import io.github.gdsspring.internal.store.Store;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * Reads what rows need from their nodes, on other connections and while the algorithm runs or earlier rows are being
 * mapped. Within one call a node is read once, however many rows it is in; nothing is kept from one call to the next.
 */
final class NodeReader implements AutoCloseable {

    /** The most to remember of nodes while rows are streamed, which is 100,000 keys. */
    private static final long MOST_REMEMBERED_BYTES = 15_000_000;

    private static final long BYTES_PER_KEY = 150;

    private static final String WHOLE_NODE = "n";

    private final Store store;
    private final long nodeCount;
    private final RowQuery query;
    private final boolean keepsAllRows;
    private final List<String> expressions;
    private final Statement statement;
    private final NodeScan scan;
    private final SlotsById remembered = new SlotsById();
    private long bytesPerNode;
    private long bytesPerRow;

    NodeReader(RowQuery query, Store store, long nodeCount, boolean keepsAllRows) {
        this.nodeCount = nodeCount;
        this.store = store;
        this.query = query;
        this.keepsAllRows = keepsAllRows;
        this.expressions = query.sources().stream()
                .filter(source -> source.part() != Source.Part.VALUE)
                .map(NodeReader::expression)
                .distinct()
                .toList();
        this.statement = NodeLookup.statement(expressions);
        this.scan = new NodeScan(store, expressions);
        this.bytesPerRow = expressions.isEmpty() ? 0 : ValueSizes.UNKNOWN;
    }

    /** Returns the index of the expression that a source reads from its node, or -1 if it takes the column's value. */
    int indexOf(Source source) {
        return source.part() == Source.Part.VALUE ? -1 : expressions.indexOf(expression(source));
    }

    /** Returns what was read from the nodes of a row in the latest chunk or, before the first, a cautious guess. */
    long bytesPerRow() {
        return bytesPerRow;
    }

    /** Scans the graph's nodes while the algorithm runs, if the caller is going to keep a row for each of them anyway. */
    void scanAhead(Reservation memory) {
        if (!keepsAllRows || !query.hasEveryNode() || expressions.contains(WHOLE_NODE)) {
            return;
        }
        NodeScan.Plan plan = scan.plan(() -> query.call().subgraph().labelFilter(), nodeCount);
        // The answer comes in one piece, which must not be what fills the application's heap.
        if (plan == null || plan.bytes() > Runtime.getRuntime().maxMemory() / 4) {
            return;
        }
        try (MemoryHold spare = memory.tryHold(plan.bytes())) {
            if (spare != null) {
                spare.outlast(scan.start(plan));
            }
        }
    }

    /** Starts reading a chunk's nodes. */
    ChunkNodes request(Chunk chunk) {
        scan.await();
        long rememberedBytes = remembered.weight() * Math.max(BYTES_PER_KEY, bytesPerNode);
        if (!keepsAllRows && rememberedBytes > (expressions.contains(WHOLE_NODE) ? 0 : MOST_REMEMBERED_BYTES)) {
            remembered.clear();
        }
        NodeLookup lookup = new NodeLookup(store, statement);
        boolean repeats = query.repeatsNodes();
        ChunkNodes nodes = new ChunkNodes(chunk, query.nodeColumns().size(), lookup, this::weigh, id -> {
            Slot scanned = scan.find(id);
            if (scanned != null) {
                return scanned;
            }
            return repeats ? remembered.get(id, lookup) : lookup.add(id);
        });
        lookup.send();
        return nodes;
    }

    /** For an error message, names the node that lacks the source's property, and suggests a similar name. */
    String describe(Value ids, Source source) {
        Record node = store.describeNodes(ids).stream()
                .min(Comparator.comparing(each -> each.get("keys").asList().contains(source.property())))
                .orElse(null);
        if (node == null) {
            return "";
        }
        List<String> keys = node.get("keys").asList(Value::asString);
        return " of node %s (:%s%s)"
                .formatted(
                        node.get("elementId").asString(),
                        String.join(":", node.get("labels").asList(Value::asString)),
                        keys.contains(source.property()) ? "" : suggestion(source.property(), keys));
    }

    @Override
    public void close() {
        scan.close();
    }

    private void weigh(ChunkNodes read) {
        bytesPerNode = read.bytesPerNode(expressions.size());
        bytesPerRow = bytesPerNode * read.nodeCount() / read.chunk().size();
    }

    private String suggestion(String property, List<String> keys) {
        String key = Spelling.nearest(property, keys);
        if (key != null) {
            return ", which has '" + key + "'";
        }
        String column = Spelling.nearest(property, query.columnNames());
        return column == null ? "" : "; the result has the column '" + column + "'";
    }

    private static String expression(Source source) {
        return switch (source.part()) {
            case PROPERTY -> "n." + Identifiers.quote(source.property());
            case ELEMENT_ID -> "elementId(n)";
            default -> WHOLE_NODE;
        };
    }

    /** A map from node id to slot. Neighbouring rows tend to have neighbouring ids, so pages of them spare boxing each id. */
    private static final class SlotsById {

        private static final int PAGE_BITS = 6;

        private final Map<Long, @Nullable Slot[]> pages = new HashMap<>();
        private long lastNumber = -1;
        private @Nullable Slot[] lastPage = new Slot[0];
        private int slots;

        Slot get(long id, NodeLookup otherwise) {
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

        /** Returns the memory in use, counted in keys. A page takes about as much as two. */
        long weight() {
            return slots + 2L * pages.size();
        }

        void clear() {
            pages.clear();
            lastNumber = -1;
            slots = 0;
        }
    }
}
