package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.GraphSchema;
import io.github.gdsspring.projection.GraphSize;
import java.util.Map;

/** Runs a query that calls {@code gds.graph.project} itself. It cannot be capped, so it is watched and then measured. */
public final class RawLoad {

    private static final String NAME_PARAMETER = "graphName";

    private RawLoad() {}

    public static LoadedGraph into(HeldGraph graph, String query, Map<String, ?> parameters) {
        if (!query.contains("$" + NAME_PARAMETER) || parameters.containsKey(NAME_PARAMETER)) {
            throw new InvalidOptionException(
                    "The query must call gds.graph.project($graphName, ...) and leave that parameter to the library, or its graph could not be dropped.");
        }
        Statement statement = new Statement(query, Parameters.convert(parameters)).with(NAME_PARAMETER, graph.name());
        QueryChecks.requireKnownKeys(query);
        QueryChecks.explain(graph.calls(), statement);
        Reservation reservation = graph.reservation();
        long claim = reservation.openClaim();
        try (Reservation.Hold hold = reservation.hold(claim, Loading.describe(graph))) {
            try (HeapWatch watch = new HeapWatch(graph, hold, false)) {
                watch.list(jobId -> statement);
            }
            GraphSchema schema = graph.catalog().describe(graph.name(), graph::check);
            GraphSize size = schema == null ? Loading.empty(graph) : schema.size();
            long bytes = graph.catalog()
                    .measure(
                            graph.name(),
                            size,
                            graph::check,
                            known -> Footprint.guess(known).keptBytes());
            if (bytes > reservation.limits().ceilingBytes()) {
                throw reservation
                        .limits()
                        .tooLarge(bytes, Loading.describe(graph) + " gave a graph of " + Limits.format(bytes));
            }
            try (Reservation.Hold rest = reservation.hold(Math.max(0, bytes - claim), Loading.describe(graph))) {
                reservation.keep(bytes);
            }
            boolean hasDatabaseIds =
                    size.nodeCount() == 0 || graph.catalog().hasDatabaseIds(graph.name(), graph::check);
            return new LoadedGraph(
                    graph, size, new GraphFacts(Map.of(), Map.of(), GraphFacts.Reads.ofQuery(query), hasDatabaseIds));
        }
    }
}
