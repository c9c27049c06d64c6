package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.ProjectionStatements;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.GraphOrigin;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.internal.store.QuerySurvey;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.WeightCounts;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.GraphSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.neo4j.driver.Record;

/**
 * Loads as many rows of a user's query as the price pays for. If there are more, it loads again at twice the price, so
 * a graph is never cut short.
 *
 * @param reloads how many more times to load again for nulls that a concurrent deletion left
 */
record QueryLoad(QuerySurvey survey, EngineGraph graph, Store store, long price, int reloads) implements Load<Record> {

    private static final int MOST_RELOADS = Calls.REREADS;

    static QueryLoad plan(QuerySurvey survey, EngineGraph graph, Store store) {
        return new QueryLoad(survey, graph, store, graph.memory().bytesForUnknownSize(), MOST_RELOADS);
    }

    static Forecast forecast(QuerySurvey survey, long rows) {
        GraphSize size = new GraphSize(
                Math.min(survey.stored().nodeCount(), 2 * rows),
                survey.projection().isUndirected() ? 2 * rows : rows);
        return new Forecast(size, footprint(survey, size));
    }

    @Override
    public Record load(MemoryHold hold) {
        return run(ProjectionStatements.ofQuery(survey, rowsPaidFor() + 1), hold)
                .get(0);
    }

    @Override
    public Verdict verify(Record counts, MemoryHold hold) {
        if (counts.get("rows").asLong() > rowsPaidFor()) {
            return new LoadAgain(open -> atTwiceThePrice());
        }
        CypherProjection projection = survey.projection();
        Map<String, InvalidValueCounts> invalid = new HashMap<>();
        List<String> withNulls = new ArrayList<>();
        for (int i = 0; i < survey.properties().size(); i++) {
            String column = survey.properties().get(i);
            WeightCounts weights = WeightCounts.read(counts.get("invalid").get(i), column);
            invalid.put(column, weights.invalid(projection.defaults().get(column)));
            if (weights.absent() > 0) {
                withNulls.add(column);
            }
        }
        if (reloads > 0 && hasPassingNulls(withNulls, hold)) {
            return new LoadAgain(open -> new QueryLoad(survey, graph, store, price, reloads - 1));
        }
        GraphSize size = ProjectionStatements.sizeOrEmpty(graph, counts);
        GraphFacts facts = new GraphFacts(
                Map.of(),
                Map.of(projection.type(), new GraphFacts.Type(projection.isUndirected(), invalid)),
                GraphOrigin.ofQuery(projection.query(), projection.parameters()),
                true);
        return new Keep(
                new LoadedGraph(graph, size, facts, null),
                footprint(survey, size).keptBytes());
    }

    /**
     * Nulls that the query no longer gives came from relationships that were deleted while it read them. Those in a
     * column with a default are usually meant, so the query is repeated for them only if the store has changed.
     */
    private boolean hasPassingNulls(List<String> columns, MemoryHold hold) {
        Predicate<String> hasDefault = survey.projection().defaults()::containsKey;
        boolean doubtsDefaults = columns.stream().anyMatch(hasDefault) && survey.hasStoreChangedSize(store);
        return columns.stream()
                .filter(column -> doubtsDefaults || !hasDefault.test(column))
                .anyMatch(column -> run(survey.findNull(column), hold).isEmpty());
    }

    private List<Record> run(Statement statement, MemoryHold hold) {
        return graph.engine().runUnpriced(graph, statement, hold, true);
    }

    private QueryLoad atTwiceThePrice() {
        Limits limits = graph.memory().limits();
        if (price < limits.ceilingBytes()) {
            return new QueryLoad(survey, graph, store, Math.min(limits.ceilingBytes(), 2 * price), MOST_RELOADS);
        }
        long rows = rowsPaidFor() + 1;
        long atLeast = Math.max(price + 1, forecast(survey, rows).footprint().loadingBytes());
        throw limits.tooLarge(
                atLeast,
                "%s was stopped after %,d rows, which need an estimated %s"
                        .formatted(describe(graph), rows, Limits.format(atLeast)));
    }

    private long rowsPaidFor() {
        long rows = 0;
        for (long step = Long.highestOneBit(price); step > 0; step /= 2) {
            if (forecast(survey, rows + step).footprint().loadingBytes() <= price) {
                rows += step;
            }
        }
        return rows;
    }

    private static Footprint footprint(QuerySurvey survey, GraphSize size) {
        long nodes = size.nodeCount();
        int weights = survey.properties().size();
        return Footprint.ofCypherNodes(nodes)
                .plus(Footprint.ofLabels(nodes, survey.allLabels()))
                .plus(Footprint.ofType(nodes, size.relationshipCount(), weights, 1, false));
    }
}
