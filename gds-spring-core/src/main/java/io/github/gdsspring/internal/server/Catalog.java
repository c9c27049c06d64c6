package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** The graph catalog of one scope. Every call has a YIELD, without which GDS measures the graph and warns. */
public record Catalog(Server server, Scope scope) {

    /** Lists the user's graphs, in all databases. */
    public CompletableFuture<List<Entry>> list() {
        Statement statement = Statement.of(
                "CALL gds.graph.list() YIELD graphName, database, nodeCount, relationshipCount, modificationTime");
        return server.queryAsync(scope, statement)
                .thenApply(rows -> rows.stream()
                        .map(row -> new Entry(
                                row.get("graphName").asString(),
                                row.get("database").asString(),
                                size(row),
                                row.get("modificationTime").toString()))
                        .toList());
    }

    /** Returns what a graph holds now, or null if there is no such graph. */
    public @Nullable GraphSchema describe(String graph, Runnable watch) {
        Statement statement = Statement.of(
                        "CALL gds.graph.list($graph) YIELD nodeCount, relationshipCount, schemaWithOrientation")
                .with("graph", graph);
        List<Record> rows = server.query(scope, statement, watch);
        return rows.isEmpty()
                ? null
                : GraphSchema.of(size(rows.get(0)), rows.get(0).get("schemaWithOrientation"));
    }

    /** Measures a graph, which takes about a second for 300 MB. Where GDS cannot tell, the size is guessed. */
    public long measure(String graph, GraphSize size, Runnable watch, ToLongFunction<GraphSize> guess) {
        Statement statement =
                Statement.of("CALL gds.graph.list($graph) YIELD sizeInBytes").with("graph", graph);
        return server.query(scope, statement, watch).stream()
                .mapToLong(row -> row.get(0).asLong() < 0
                        ? guess.applyAsLong(size)
                        : row.get(0).asLong())
                .sum();
    }

    /** Tells whether the graph was built from nodes and not from plain numbers. Only a write's checks reveal it. */
    public boolean hasDatabaseIds(String graph, Runnable watch) {
        Statement statement =
                Statement.of("CALL gds.degree.write.estimate($graph, {writeProperty: 'probe'}) YIELD bytesMax");
        try {
            server.query(scope, statement.with("graph", graph), watch);
            return true;
        } catch (GdsCallFailedException failure) {
            if (String.valueOf(failure.getMessage()).contains("does not support `write`")) {
                return false;
            }
            throw failure;
        }
    }

    /** Drops a graph of this scope's database, or of the given one, and tells whether there was any. */
    public boolean drop(String graph, @Nullable String database) {
        Statement statement = Statement.of("CALL gds.graph.drop($graph, false, $database) YIELD graphName")
                .with("graph", graph)
                .with("database", database == null ? "" : database);
        return !server.query(scope, statement, () -> {}).isEmpty();
    }

    private static GraphSize size(Record row) {
        return new GraphSize(
                row.get("nodeCount").asLong(), row.get("relationshipCount").asLong());
    }

    /** A graph in the catalog. It equals an earlier entry as long as the graph has not changed. */
    public record Entry(String name, String database, GraphSize size, String modified) {}
}
