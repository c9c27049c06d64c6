package io.github.gdsspring.internal.rows;

import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.RecordShape;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.result.Columns;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.neo4j.driver.Value;

/**
 * Refuses rows that are all kept in the application's heap, before they fill it. What a record takes is up to its class,
 * so an estimate only rules out what cannot fit, and otherwise says when to look at the heap itself.
 */
final class KeptRows {

    private static final long MIB = 1 << 20;

    /** The options under which only some nodes have a row. */
    private static final Set<String> DROPS_ROWS =
            Set.of("minCommunitySize", "minComponentSize", "seedSetSize", "modelName");

    /** The smallest record, and its place in the list. */
    private static final long LEAST_ROW_BYTES = 20;

    private final String procedure;
    private final int top;
    private long rows;
    private long weighedRows;
    private long bytes;
    private long lookAtBytes = MIB;
    private long mostFreeBytes;

    /** The top is 0 for a list of all rows. */
    KeptRows(String procedure, int top) {
        this.procedure = procedure;
        this.top = top;
    }

    /** Throws before the call is sent, if its rows are certain not to fit. */
    void requireMayFit(RowQuery query, Class<?> type, LoadedGraph graph) {
        long count =
                top > 0 ? Math.min(top, graph.size().nodeCount()) : graph.size().nodeCount();
        long least = count * (LEAST_ROW_BYTES + query.shape().dimension() * bytesPerElement(query, type));
        if (least < MIB || !hasRowForEachNode(query, graph)) {
            return;
        }
        long free = ClientMemory.freeBytes(least);
        if (free < least) {
            throw refusal(
                    "The %d rows of %s need at least %d MiB of the application's heap, which has room for %d MiB."
                            .formatted(count, procedure, least / MIB, free / MIB),
                    least,
                    free);
        }
    }

    /** Counts a row that is about to be kept, and throws if the heap is nearly full. Small rows are only sampled. */
    void add(Value[] row) {
        if (++rows <= weighedRows) {
            return;
        }
        long rowBytes = 128;
        for (Value value : row) {
            rowBytes += ValueSizes.of(value);
        }
        long standsFor = Math.max(1, Math.min(128, MIB / 8 / rowBytes));
        weighedRows += standsFor;
        bytes += standsFor * rowBytes;
        if (bytes >= lookAtBytes) {
            look();
        }
    }

    /** What must stay free is for the rows on their way, the collector, and the copy by which the list grows. */
    private void look() {
        long spare = Math.min(3 * ClientMemory.fetchBytes(), 4 * MIB + bytes) + 6 * rows;
        long free = ClientMemory.freeBytes(spare);
        mostFreeBytes = Math.max(mostFreeBytes, free);
        if (free < spare) {
            throw refusal(
                    "The rows of %s do not fit the application's heap of %d MiB, which was nearly full after %d of them."
                            .formatted(procedure, Runtime.getRuntime().maxMemory() / MIB, rows),
                    mostFreeBytes + 1,
                    mostFreeBytes);
        }
        lookAtBytes = bytes + Math.max(MIB, (free - spare) / 4);
    }

    private AnalyticsRejectedException refusal(String fact, long needed, long free) {
        String advice = top > 0
                ? " Ask top for fewer, or leave it out and use forEach, which keeps none. Or raise -Xmx."
                : " Use forEach or stream, which keep none, in place of list. Or raise -Xmx.";
        return new AnalyticsRejectedException(fact + advice, needed, free, "-Xmx");
    }

    /** The shape gives only an upper bound: trees, for one, leave out nodes. */
    private static boolean hasRowForEachNode(RowQuery query, LoadedGraph graph) {
        return query.shape().hasRowPerNode()
                && Stream.of(Role.VECTOR, Role.SCORE, Role.COMMUNITY)
                        .anyMatch(role -> query.columns().with(role) != null)
                && query.call() instanceof AlgorithmCall call
                && Collections.disjoint(call.configuration().keySet(), DROPS_ROWS)
                && call.subgraph().labels().containsAll(graph.schema().labels().keySet());
    }

    /** Returns the least that a record keeps for each number of its vector. A custom conversion may keep nothing. */
    private static long bytesPerElement(RowQuery query, Class<?> type) {
        String vector = query.columns().with(Role.VECTOR);
        int index = vector == null ? -1 : query.sources().indexOf(Source.value(vector));
        if (index < 0) {
            return 0;
        }
        Class<?> kept = type == Columns.class
                ? List.class
                : RecordShape.of(type).components().get(index).type().toClass();
        return kept == List.class ? 20 : kept == double[].class ? 8 : kept == float[].class ? 4 : 0;
    }
}
