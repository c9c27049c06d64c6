package io.github.gdsspring.standing;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A graph that stays projected and is shared by threads, for work at request time such as routing.
 *
 * <pre>{@code
 * StandingGraph flights = StandingGraph.builder(graphs, "flights", routes).refreshEvery(Duration.ofMinutes(10)).build();
 *
 * Optional<Route> route = flights.read(graph -> graph.stream(dijkstra(from, to)).optional(Route.class));
 * }</pre>
 *
 * <p>A refresh projects anew and then swaps: readers finish on the old graph, and a failed refresh keeps it. The first
 * read or refresh projects it, so an application starts while the server is down. Declared as a bean, it is closed with
 * the context.
 */
public interface StandingGraph extends AutoCloseable {

    /** Starts building one. It is projected on a thread of its own, in the database that is selected there. */
    static StandingGraphBuilder builder(GdsGraphs graphs, String prefix, Projection projection) {
        return new StandingGraphBuilder(graphs, prefix, projection);
    }

    /**
     * Runs work on the current graph, projecting it first if there is none or it is too old. The work must not keep
     * the graph, and runs again if the graph was lost, as it is when the server restarts.
     *
     * @throws org.springframework.dao.InvalidDataAccessApiUsageException if the work mutates the graph, drops part of it, trains on it,
     *     cancels or closes it
     * @throws AnalyticsRejectedException if two copies of the graph do not fit the shared budget
     */
    <T extends @Nullable Object> T read(Function<ProjectedGraph, T> work);

    /** Projects what is committed now, and returns once new reads see it. If that fails, the old graph stays. */
    void refresh();

    /** Returns the time since the current graph's projection began, or nothing if there is no graph. */
    Optional<Duration> age();

    /** Drops the graph once its readers have finished. */
    @Override
    void close();
}
