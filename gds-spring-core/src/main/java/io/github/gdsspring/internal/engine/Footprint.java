package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.store.NodeValues;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;

/**
 * The heap that a graph takes, worked out from its counts and GDS's storage layout.
 *
 * <p>GDS's own estimate of a projection leaves out array properties, the second arc of an undirected relationship and
 * the pages that every part of the adjacency lists allocates, so it can be thirty times too low.
 *
 * @param keptBytes once it is loaded
 * @param buildingBytes at the peak of building its lists
 * @param readingBytes what reading takes beyond that. GDS has a buffer for each type, however few its relationships.
 */
public record Footprint(long keptBytes, long buildingBytes, long readingBytes) {

    /** The buffers are brief, so those of a few types come out of the heap that the budget leaves to the server. */
    private static final long UNPRICED_READING_BYTES = 64 << 20;

    private static final long NATIVE_BUFFER_ARCS = 24_064;
    private static final long CYPHER_BUFFER_ARCS = 100_000;
    private static final long BYTES_PER_BUFFERED_ARC = 60;
    private static final long BYTES_TO_BEGIN_A_PART = 80 << 10;
    private static final long BASE_BYTES = 256 << 10;
    private static final long ADJACENCY_PAGE_BYTES = 1 << 18;
    private static final long PROPERTY_PAGE_BYTES = 8L << 18;
    private static final int NODES_IN_SMALLEST_PART = 1024;
    private static final int PARTS_PER_THREAD = 4;

    /** Starts with the nodes of a native projection, whose ids lie in this many blocks. */
    public static Footprint ofNativeNodes(long nodes, long idPages) {
        return constant(BASE_BYTES + 8 * nodes + 8L * StoreSurvey.IDS_PER_PAGE * (idPages + 1));
    }

    /** Starts with the nodes of a Cypher projection, which maps ids through hash tables. */
    public static Footprint ofCypherNodes(long nodes) {
        return constant(BASE_BYTES + 72 * nodes);
    }

    /** Guesses at a graph of which only the size is known. */
    public static Footprint guess(GraphSize size) {
        return ofCypherNodes(size.nodeCount()).plus(ofType(size.nodeCount(), size.relationshipCount(), 1, 4, false));
    }

    public static Footprint ofLabels(long nodes, int labels) {
        return constant(labels * (nodes / 8 + 64));
    }

    /** Prices a node property, of which {@code lists} nodes hold a list of at most this length. */
    public static Footprint ofNodeProperty(long nodes, long lists, long length) {
        return constant(8L * (nodes + StoreSurvey.IDS_PER_PAGE) + lists * (24 + 8 * length));
    }

    public static Footprint ofNodeProperty(long nodes, NodeValues values) {
        long defaultLength = values.property().defaultValue() instanceof List<?> list ? list.size() : 0;
        long length = Math.max(values.longestList(), defaultLength);
        return ofNodeProperty(
                nodes, length == 0 ? 0 : values.present() + (defaultLength > 0 ? values.absent() : 0), length);
    }

    /** Prices a relationship type. An undirected relationship is two arcs. */
    public static Footprint ofType(long nodes, long arcs, int properties, int threads, boolean isNative) {
        long bytesPerTarget = (64L - Long.numberOfLeadingZeros(nodes) + 6) / 7;
        long arcBytes = arcs * (bytesPerTarget + 8L * properties);
        long nodesWithArcs = Math.min(nodes, arcs);
        long parts = Math.min(arcs, parts(nodes, threads, isNative));
        long pages = parts * (ADJACENCY_PAGE_BYTES + properties * PROPERTY_PAGE_BYTES);
        long kept = nodes * (12 + 8L * properties) + 8 * nodesWithArcs + arcBytes + arcBytes / 10;
        long buffers = nodes * (20 + 4L * properties) + nodesWithArcs * 24 * (1 + properties) + arcBytes + arcBytes / 4;
        // The buffers are freed part by part while the lists are compressed, so the two do not add up.
        long reading = readingBuffers(arcs, properties, threads, isNative) + parts * BYTES_TO_BEGIN_A_PART;
        return new Footprint(kept + pages, Math.max(kept, buffers) + pages, Math.max(0, reading - pages));
    }

    /** Returns the most that it takes while it is loaded. */
    public long loadingBytes() {
        return buildingBytes + Math.max(0, readingBytes - UNPRICED_READING_BYTES);
    }

    public Footprint plus(Footprint other) {
        return new Footprint(
                keptBytes + other.keptBytes, buildingBytes + other.buildingBytes, readingBytes + other.readingBytes);
    }

    private static long readingBuffers(long arcs, int properties, int threads, boolean isNative) {
        if (isNative) {
            return threads * NATIVE_BUFFER_ARCS * BYTES_PER_BUFFERED_ARC;
        }
        return arcs == 0 ? 0 : CYPHER_BUFFER_ARCS * (BYTES_PER_BUFFERED_ARC + (properties > 1 ? 8L * properties : 0));
    }

    private static long parts(long nodes, int threads, boolean isNative) {
        long wanted = (long) PARTS_PER_THREAD * threads;
        if (!isNative) {
            return Math.min(nodes, Long.highestOneBit(2 * wanted - 1));
        }
        long nodesInPart = Math.max(NODES_IN_SMALLEST_PART, Long.highestOneBit(nodes / wanted));
        return (nodes + nodesInPart - 1) / nodesInPart;
    }

    private static Footprint constant(long bytes) {
        return new Footprint(bytes, bytes, 0);
    }
}
