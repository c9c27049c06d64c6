package io.github.gdsspring.samples.routes;

import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.yens;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.Yield;
import io.github.gdsspring.standing.StandingGraph;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/**
 * Finds routes between airports, named by code. Each instance of the application keeps and refreshes a graph of its own,
 * so there is no job to lock.
 */
@Service
public class Routes implements AutoCloseable {

    private final StandingGraph flights;

    Routes(GdsGraphs graphs) {
        var routes = Projection.nodes("Airport").relationships("ROUTE", r -> r.min("km"));
        this.flights = StandingGraph.builder(graphs, "flights", routes)
                .refreshEvery(Duration.ofMinutes(10))
                .build();
    }

    /** Returns nothing if no flights connect the two. */
    public Optional<Route> shortest(String from, String to) {
        var search = dijkstra(airport(from), airport(to)).relationshipWeightProperty("km");
        return flights.read(graph -> graph.stream(search).optional(Route.class));
    }

    /** Returns up to this many routes that visit no airport twice, shortest first. */
    public List<Route> shortest(String from, String to, int count) {
        var search = yens(airport(from), airport(to), count).relationshipWeightProperty("km");
        return flights.read(graph -> graph.stream(search).list(Route.class));
    }

    /** Makes changed flights visible now, instead of at the next refresh. */
    public void refresh() {
        flights.refresh();
    }

    @Override
    public void close() {
        flights.close();
    }

    private static NodeRef airport(String code) {
        return NodeRef.of("Airport", "code", code);
    }

    /** A route, with the codes of all its airports. */
    public record Route(
            @Yield("totalCost") double km,
            @Yield("nodeIds.code") List<String> stops) {}
}
