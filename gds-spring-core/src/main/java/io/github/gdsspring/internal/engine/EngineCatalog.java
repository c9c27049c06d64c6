package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** GDS's catalogs of graphs, models and pipelines. Every call has a YIELD, without which GDS measures the graph. */
public record EngineCatalog(Database database) {

    private static final String DROP_PIPELINE =
            "CALL gds.pipeline.drop($name, false) YIELD pipelineName RETURN 1 AS dropped";
    private static final String DROP_MODEL = "CALL gds.model.drop($name, false) YIELD modelName RETURN 1 AS dropped";

    /** Lists the user's graphs, in all databases. */
    public CompletableFuture<List<Entry>> graphs() {
        Statement statement = Statement.of(
                "CALL gds.graph.list() YIELD graphName, database, nodeCount, relationshipCount, modificationTime");
        return database.queryAsync(statement)
                .thenApply(rows -> rows.stream()
                        .map(row -> new Entry(
                                row.get("graphName").asString(),
                                row.get("database").asString(),
                                GraphSchema.sizeIn(row),
                                row.get("modificationTime").toString()))
                        .toList());
    }

    /** Measures a graph, which takes about a second for 300 MB. Where GDS cannot tell, it returns the guess. */
    public long measure(String graph, long guessedBytes, Cancellation cancellation) {
        Statement statement =
                Statement.of("CALL gds.graph.list($graph) YIELD sizeInBytes").with("graph", graph);
        return database.query(statement, cancellation).stream()
                .mapToLong(row ->
                        row.get(0).asLong() < 0 ? guessedBytes : row.get(0).asLong())
                .sum();
    }

    /** Drops graphs of this database, or of the given one, and tells whether there was any. */
    public boolean drop(List<String> graphs, @Nullable String inDatabase) {
        return drops(Statement.of(
                        "UNWIND $graphs AS graph CALL gds.graph.drop(graph, false, $database) YIELD graphName RETURN graphName")
                .with("graphs", graphs)
                .with("database", inDatabase == null ? "" : inDatabase));
    }

    /** Lists the names of the user's models and pipelines, which all databases share. */
    public List<String> models(Cancellation cancellation) {
        Statement statement = Statement.of("""
                CALL gds.model.list() YIELD modelName RETURN modelName AS name
                UNION CALL gds.pipeline.list() YIELD pipelineName RETURN pipelineName AS name""");
        return database.query(statement, cancellation).stream()
                .map(row -> row.get(0).asString())
                .toList();
    }

    /** Drops the model and the pipeline of this name, and tells whether there was either. */
    public boolean dropModel(String name) {
        return drops(Statement.of(DROP_PIPELINE + " UNION ALL " + DROP_MODEL).with("name", name));
    }

    public void dropPipeline(String name) {
        drops(Statement.of(DROP_PIPELINE).with("name", name));
    }

    @Nullable
    GraphSchema schema(String graph, Cancellation cancellation) {
        Statement statement =
                Statement.of("CALL gds.graph.list($graph) YIELD nodeCount, relationshipCount, schemaWithOrientation");
        List<Record> rows = database.query(statement.with("graph", graph), cancellation);
        return rows.isEmpty() ? null : GraphSchema.of(rows.get(0));
    }

    private boolean drops(Statement statement) {
        return !database.query(statement, Cancellation.NEVER).isEmpty();
    }

    /** A graph in the catalog. It equals an earlier entry as long as the graph has not changed. */
    public record Entry(String name, String database, GraphSize size, String modified) {}
}
