package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphQueries;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.ProjectionStatements;
import io.github.gdsspring.internal.engine.WeightProbe;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.GraphOrigin;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.QuerySurvey;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs a user's query that calls GDS's projection itself. It cannot be capped, so it is watched and then measured.
 *
 * @param missingBefore which weights each earlier attempt lacked
 */
public record RawLoad(
        Statement query, GraphOrigin origin, EngineGraph graph, long price, List<List<Object>> missingBefore)
        implements Load<GraphSchema> {

    private static final int MOST_RELOADS = 5;

    public static RawLoad plan(String query, Map<String, ?> parameters, EngineGraph graph, Store store) {
        Statement statement = ProjectionStatements.ofRawQuery(query, parameters, graph.name());
        QuerySurvey.check(statement, store);
        return new RawLoad(
                statement,
                GraphOrigin.ofQuery(query, parameters),
                graph,
                graph.memory().bytesForUnknownSize(),
                List.of());
    }

    @Override
    public GraphSchema load(MemoryHold hold) {
        graph.engine().runUnpriced(graph, query, hold, false);
        GraphSchema schema = graph.schema();
        return schema == null ? new GraphSchema(ProjectionStatements.createEmpty(graph), Map.of(), Map.of()) : schema;
    }

    @Override
    public Verdict verify(GraphSchema schema, MemoryHold hold) {
        GraphSize size = schema.size();
        long bytes = graph.measure(Footprint.guess(size).keptBytes());
        Limits limits = graph.memory().limits();
        if (bytes > limits.ceilingBytes()) {
            throw limits.tooLarge(bytes, describe(graph) + " gave a graph of " + Limits.format(bytes));
        }
        hold.absorb(graph.memory().hold(Math.max(0, bytes - hold.bytes()), describe(graph)));
        boolean hasDatabaseIds = size.nodeCount() == 0 || new GraphQueries(graph).hasDatabaseIds();
        GraphFacts facts = new GraphFacts(Map.of(), Map.of(), origin, hasDatabaseIds);
        // A relationship that is deleted while it is read lacks its weight. What the data lacks, the next load lacks
        // too.
        List<Object> missing = hasDatabaseIds ? WeightProbe.describeMissing(graph, schema, hold) : List.of();
        if (!missing.isEmpty() && !missingBefore.contains(missing) && missingBefore.size() < MOST_RELOADS) {
            List<List<Object>> seen =
                    Stream.concat(missingBefore.stream(), Stream.of(missing)).toList();
            return new LoadAgain(open -> new RawLoad(query, origin, graph, price, seen));
        }
        return new Keep(new LoadedGraph(graph, size, facts, null), bytes);
    }
}
