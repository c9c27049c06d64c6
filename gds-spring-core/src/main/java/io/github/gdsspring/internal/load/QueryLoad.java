package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.QueryPlan;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Loads the rows of a user's query, capped at as many as the reservation pays for. The cap throws; it never truncates. */
final class QueryLoad implements Load {

    private static final List<String> ENDS = List.of("source", "target");
    private static final int MOST_RELOADS = 3;

    private final CypherProjection projection;
    private final Calls calls;
    private final String subquery;
    private final List<String> properties;
    private final long allNodes;
    private final int allLabels;

    QueryLoad(CypherProjection projection, Calls calls) {
        this.projection = projection;
        this.calls = calls;
        String query = projection.query().strip().replaceFirst(";$", "");
        this.subquery = "CALL () {\n" + query + "\n}\n";
        QueryPlan plan = QueryChecks.explain(calls, new Statement(query, projection.parameters()));
        if (!plan.columns().containsAll(ENDS)) {
            throw new InvalidOptionException(
                    "The projection's query returns %s, but must return nodes named source and target."
                            .formatted(plan.columns()));
        }
        this.properties =
                plan.columns().stream().filter(column -> !ENDS.contains(column)).toList();
        for (String column : projection.defaults().keySet()) {
            if (!properties.contains(column)) {
                throw Spelling.unknown(
                        "The projection's query returns no column '%s'.".formatted(column),
                        column,
                        properties,
                        "Correct the name in defaultValue.");
            }
        }
        Record totals =
                calls.single(Statement.of("RETURN COUNT { () }, COUNT { CALL db.labels() YIELD label RETURN label }"));
        this.allNodes = totals.get(0).asLong();
        this.allLabels = totals.get(1).asInt();
    }

    @Override
    public Forecast forecast() {
        long rows = calls.single(new Statement(subquery + "RETURN count(*)", projection.parameters()))
                .get(0)
                .asLong();
        return new Forecast(sizeOf(rows), footprint(sizeOf(rows)));
    }

    @Override
    public LoadedGraph into(HeldGraph graph) {
        Reservation reservation = graph.reservation();
        long ceiling = reservation.limits().ceilingBytes();
        for (long claim = reservation.openClaim(); ; claim = Math.min(ceiling, 2 * claim)) {
            LoadedGraph loaded = loadWithin(claim, graph, MOST_RELOADS);
            if (loaded != null) {
                return loaded;
            }
            if (claim == ceiling) {
                long rows = rowsThatFit(claim) + 1;
                long atLeast = Math.max(ceiling + 1, footprint(sizeOf(rows)).loadingBytes());
                throw reservation
                        .limits()
                        .tooLarge(
                                atLeast,
                                "%s was stopped after %,d rows, which need an estimated %s"
                                        .formatted(Loading.describe(graph), rows, Limits.format(atLeast)));
            }
        }
    }

    /** Returns null, and leaves no graph, if the query has more rows than the claim pays for. */
    private @Nullable LoadedGraph loadWithin(long claim, HeldGraph graph, int reloads) {
        long cap = rowsThatFit(claim);
        boolean fits;
        try (Reservation.Hold hold = graph.reservation().hold(claim, Loading.describe(graph));
                HeapWatch watch = new HeapWatch(graph, hold, true)) {
            Record row = watch.list(jobId -> Loading.named(statement(cap + 1), graph, jobId))
                    .get(0);
            fits = row.get("rows").asLong() <= cap;
            if (fits && (reloads == 0 || !hasPassingGaps(row, watch))) {
                GraphSize size = Loading.sizeOrEmpty(graph, row);
                graph.reservation().keep(footprint(size).keptBytes());
                return new LoadedGraph(graph, size, facts(row));
            }
            graph.catalog().drop(graph.name(), null);
        }
        return fits ? loadWithin(claim, graph, reloads - 1) : null;
    }

    /** Tells whether the query gave nulls that it now does not, as it does for what is deleted while it reads. */
    private boolean hasPassingGaps(Record row, HeapWatch watch) {
        String anyNull = IntStream.range(0, properties.size())
                .filter(i -> !projection.defaults().containsKey(properties.get(i))
                        && counts(row, i).absent() > 0)
                .mapToObj(i -> Identifiers.quote(properties.get(i)) + " IS NULL")
                .collect(Collectors.joining(" OR "));
        String text = subquery + "WITH * WHERE target IS NOT NULL AND (" + anyNull + ") RETURN 1 LIMIT 1";
        return !anyNull.isEmpty()
                && watch.list(jobId -> new Statement(text, projection.parameters()))
                        .isEmpty();
    }

    private WeightCounts counts(Record row, int property) {
        return WeightCounts.read(row.get("flaws").get(property), properties.get(property));
    }

    private Statement statement(long limit) {
        Parameters parameters = new Parameters();
        String values = properties.stream()
                .map(column -> Identifiers.quote(column) + ": "
                        + WeightCounts.orDefault(
                                Identifiers.quote(column), projection.defaults().get(column), parameters))
                .collect(Collectors.joining(", "));
        // A row without a target has no relationship, so its values cannot be missing.
        String flaws = properties.stream()
                .map(column -> ", "
                        + WeightCounts.aggregate(
                                "(CASE WHEN target IS NULL THEN 0 ELSE " + Identifiers.quote(column) + " END)"))
                .collect(Collectors.joining());
        Statement statement = parameters.statement(subquery
                + """
                WITH * LIMIT %s
                WITH [count(*)%s] AS gdsCounts, gds.graph.project($gdsGraph, source, target,
                  {sourceNodeLabels: labels(source), targetNodeLabels: labels(target), relationshipType: %s, relationshipProperties: %s},
                  {readConcurrency: 1, jobId: $gdsJob, undirectedRelationshipTypes: %s}) AS graph
                RETURN gdsCounts[0] AS rows, gdsCounts[1..] AS flaws, graph.nodeCount AS nodeCount, graph.relationshipCount AS relationshipCount""".formatted(
                                parameters.add(limit),
                                flaws,
                                parameters.add(projection.type()),
                                values.isEmpty() ? "null" : "{" + values + "}",
                                parameters.add(isUndirected() ? List.of(Projection.ALL) : List.of())));
        Map<String, @Nullable Object> all = new HashMap<>(projection.parameters());
        all.putAll(statement.parameters());
        return new Statement(statement.text(), all);
    }

    private GraphFacts facts(Record row) {
        Map<String, GraphFacts.Flaws> flaws = new HashMap<>();
        for (int i = 0; i < properties.size(); i++) {
            String column = properties.get(i);
            flaws.put(column, counts(row, i).flaws(projection.defaults().get(column)));
        }
        return new GraphFacts(
                Map.of(),
                Map.of(projection.type(), new GraphFacts.Type(isUndirected(), flaws)),
                GraphFacts.Reads.ofQuery(projection.query()),
                true);
    }

    private long rowsThatFit(long bytes) {
        long rows = 0;
        for (long step = Long.highestOneBit(bytes); step > 0; step /= 2) {
            if (footprint(sizeOf(rows + step)).loadingBytes() <= bytes) {
                rows += step;
            }
        }
        return rows;
    }

    private GraphSize sizeOf(long rows) {
        return new GraphSize(Math.min(allNodes, 2 * rows), isUndirected() ? 2 * rows : rows);
    }

    private Footprint footprint(GraphSize size) {
        return Footprint.ofCypherNodes(size.nodeCount())
                .plus(Footprint.ofLabels(size.nodeCount(), allLabels))
                .plus(Footprint.ofType(size.nodeCount(), size.relationshipCount(), properties.size(), 1, false));
    }

    private boolean isUndirected() {
        return projection.isUndirected();
    }
}
