package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.GraphSize;
import org.neo4j.driver.Record;

/** The steps that every way of loading shares. */
public final class Loading {

    static final String TASK = "Projection";

    private Loading() {}

    /** Runs a statement that uses {@code $gdsGraph} and {@code $gdsJob}, and returns its first row. */
    static Record run(HeldGraph graph, Reservation.Hold hold, Statement statement) {
        return graph.run(TASK, hold, false, jobId -> named(statement, graph, jobId))
                .get(0);
    }

    static Statement named(Statement statement, HeldGraph graph, String jobId) {
        return statement.with("gdsGraph", graph.name()).with("gdsJob", jobId);
    }

    /** Reads the counts, creating an empty graph if a query had no rows and so created none. */
    static GraphSize sizeOrEmpty(HeldGraph graph, Record row) {
        return row.get("nodeCount").isNull()
                ? empty(graph)
                : new GraphSize(
                        row.get("nodeCount").asLong(),
                        row.get("relationshipCount").asLong());
    }

    /** Makes a real graph without nodes, so that the user's own queries can still name it. */
    public static GraphSize empty(HeldGraph graph) {
        Statement statement = Statement.of("""
                        WITH gds.graph.project($seed, 0) AS seed
                        CALL gds.graph.filter($graph, seed.graphName, 'false', 'false', {concurrency: 1}) YIELD nodeCount
                        RETURN nodeCount""").with("graph", graph.name());
        graph.withCompanion("seed", seed -> graph.calls().list(statement.with("seed", seed)));
        return new GraphSize(0, 0);
    }

    static String describe(HeldGraph graph) {
        return "Projecting '" + graph.prefix() + "'";
    }
}
