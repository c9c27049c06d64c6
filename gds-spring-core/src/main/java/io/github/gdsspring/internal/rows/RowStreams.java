package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.store.Store;
import java.util.List;
import java.util.function.Consumer;
import org.neo4j.driver.Value;

/** Runs calls that give rows on one graph. */
public record RowStreams(LoadedGraph graph, Store store, GraphLease lease) {

    /**
     * Reads columns as the call yields them, with nodes as their ids. No node is looked up, so the rows of deleted ones
     * stay. The array is reused for each row.
     */
    public void forEachProjected(RowCall call, List<String> columns, Consumer<Value[]> action) {
        forEach(call, columns, List.of(), action);
    }

    /** The same, but leaves out the rows with a deleted node, and returns their number. */
    public long forEachStored(RowCall call, List<String> columns, Consumer<Value[]> action) {
        return forEach(call, columns, call.columns().nodes(), action);
    }

    private long forEach(RowCall call, List<String> columns, List<String> lookedUp, Consumer<Value[]> action) {
        List<Source> sources = columns.stream().map(Source::value).toList();
        RowQuery query = new RowQuery(call, call.columns(), call.shape(), sources, lookedUp, 0, this::idRange);
        try (RowReader<Value[]> reader = open(query, (row, origin) -> row, true)) {
            for (Value[] row = reader.next(); row != null; row = reader.next()) {
                action.accept(row);
            }
            return reader.counts().deletedRows();
        }
    }

    /** Plans the rows, with their nodes looked up in the database. A limit of 0 takes all, in the call's own order. */
    RowQuery query(RowCall call, List<Source> sources, long limit) {
        if (sources.stream().anyMatch(source -> source.part() != Source.Part.VALUE)) {
            graph.requireDatabaseIds("read their properties");
        }
        StreamColumns columns = call.columns();
        List<String> lookedUp = graph.facts().hasDatabaseIds() ? columns.nodes() : List.of();
        return new RowQuery(call, columns, call.shape(), sources, lookedUp, limit, this::idRange);
    }

    /**
     * Prices the call and reserves its memory. The reader sends the call when its first row is asked for.
     *
     * @param keepsAllRows whether the caller keeps the rows to itself until the last has been read
     */
    <T> RowReader<T> open(RowQuery query, RowReader.Mapper<T> mapper, boolean keepsAllRows) {
        NodeReader nodes = new NodeReader(query, store, graph.size().nodeCount(), keepsAllRows);
        ChunkReader chunks = null;
        if (!query.call().isEmpty()) {
            MemoryHold hold = query.call().reserve();
            chunks = new ChunkReader(query, graph.engineGraph(), hold, keepsAllRows, nodes);
        }
        return new RowReader<>(chunks, nodes, query, mapper, lease, keepsAllRows);
    }

    /** Nodes that are scattered over a much larger store would make many tiny blocks, each with its own round trip. */
    private long idRange() {
        return Math.max(graph.size().nodeCount(), store.nodeCount() / 16);
    }
}
