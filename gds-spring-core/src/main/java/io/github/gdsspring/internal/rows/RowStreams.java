package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.result.RowCounts;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.neo4j.driver.Value;

/** Runs calls that give rows on one graph. */
public record RowStreams(LoadedGraph graph, Store store, GraphLease lease) {

    /** Reads columns as the call yields them, with nodes as their ids. The array is reused for each row. */
    public RowCounts forEach(RowCall call, List<String> columns, Consumer<Value[]> action) {
        return forEach(call, columns, true, action);
    }

    /** As {@link #forEach}, but keeps the rows of deleted nodes, so that no node has to be looked up. */
    public void forEachProjected(RowCall call, List<String> columns, Consumer<Value[]> action) {
        forEach(call, columns, false, action);
    }

    /**
     * Prices a checked call and reserves its memory. The reader sends it when its first row is asked for.
     *
     * @param keepsAllRows whether the caller keeps the rows to itself until the last has been read
     */
    <T> RowReader<T> open(RowQuery query, RowReader.Mapper<T> mapper, boolean keepsAllRows) {
        RowCall call = query.call();
        NodeReader nodes = new NodeReader(query, store, keepsAllRows);
        EngineGraph engine = graph.engine();
        Runnable scanNodes = () -> nodes.scanAhead(graph.size().nodeCount(), engine.memory());
        ChunkReader chunks =
                call.isEmpty() ? null : new ChunkReader(query, engine, call.reserve(), keepsAllRows, scanNodes);
        return new RowReader<>(chunks, nodes, query, mapper, lease, keepsAllRows);
    }

    /** A limit of 0 takes all rows, in the call's own order. */
    RowQuery query(RowCall call, List<Source> sources, long limit, boolean looksUpNodes) {
        if (sources.stream().anyMatch(source -> source.part() != Source.Part.VALUE)) {
            graph.requireDatabaseIds("read their properties");
        }
        // Nodes that are scattered over a much larger store would make many tiny blocks, each with its own round trip.
        LongSupplier idRange = () -> Math.max(graph.size().nodeCount(), store.nodeCount() / 16);
        StreamColumns columns = call.columns();
        List<String> nodeColumns = looksUpNodes && graph.facts().hasDatabaseIds() ? columns.nodes() : List.of();
        return new RowQuery(call, columns, call.shape(), sources, nodeColumns, limit, idRange);
    }

    private RowCounts forEach(RowCall call, List<String> columns, boolean looksUpNodes, Consumer<Value[]> action) {
        RowQuery query = query(call, columns.stream().map(Source::value).toList(), 0, looksUpNodes);
        try (RowReader<Value[]> reader = open(query, (row, origin) -> row, true)) {
            for (Value[] row = reader.next(); row != null; row = reader.next()) {
                action.accept(row);
            }
            reader.confirmRows();
            return reader.counts();
        }
    }
}
