package io.github.gdsspring.standing;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.Reservation;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.graph.Shareable;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Projects the copies of a standing graph, one at a time. */
final class Copies {

    /** Enough for searches, centralities and communities, by GDS's estimates, or for several of the cheaper at once. */
    private static final long ROOM_PER_NODE = 2048;

    private static final long ROOM_PER_RELATIONSHIP = 64;

    /** Some estimates, such as Louvain's, have a part that does not depend on the graph's size. */
    private static final long LEAST_ROOM = 2 << 20;

    private final GdsGraphs graphs;
    private final String prefix;
    private final Projection projection;
    private final Consumer<ProjectedGraph> preparation;
    private final List<Algorithm> requests;
    private long loadingBytes;
    private @Nullable Reservation latest;

    Copies(
            GdsGraphs graphs,
            String prefix,
            Projection projection,
            Consumer<ProjectedGraph> preparation,
            List<Algorithm> requests) {
        this.graphs = graphs;
        this.prefix = prefix;
        this.projection = projection;
        this.preparation = preparation;
        this.requests = requests;
    }

    String prefix() {
        return prefix;
    }

    /** A refresh holds two copies at once. If they do not fit, the graph is refused now rather than at its refresh. */
    Copy project(boolean isFirst) {
        long startedAt = System.nanoTime();
        if (isFirst) {
            loadingBytes = graphs.guard().requireFits(projection).totalBytes();
            requireTwoFit(loadingBytes, graphs.operations().status().sharedBudgetBytes());
        }
        ProjectedGraph graph = graphs.project(prefix, projection);
        OpenGraph open = null;
        try {
            preparation.accept(graph);
            Assert.state(
                    graph instanceof Shareable,
                    "A standing graph needs the graphs of GdsGraphs.builder, not wrappers of them");
            open = ((Shareable) graph).share();
            open.lease().check();
            keepRoom(graph, open.engineGraph().memory());
            return new Copy(graph, open, startedAt, new AtomicInteger(1));
        } catch (RuntimeException | Error failure) {
            if (open != null) {
                open.close();
            } else {
                graph.close();
            }
            throw failure;
        }
    }

    /** The room also lets the next copy load in this one's place, if a job leaves none beside it until the maximum age. */
    private void keepRoom(ProjectedGraph graph, Reservation memory) {
        long shared = memory.limits().sharedBytes();
        requireTwoFit(memory.keptBytes(), shared);
        long bySize = LEAST_ROOM
                + ROOM_PER_NODE * graph.size().nodeCount()
                + ROOM_PER_RELATIONSHIP * graph.size().relationshipCount();
        long room = Math.max(Math.min(bySize, shared / 16), loadingBytes - memory.keptBytes());
        for (Algorithm request : requests) {
            room = Math.max(room, graph.estimate(request).algorithmBytes());
        }
        memory.keepRoom(Math.max(room, latest == null ? 0 : latest.largestRequestBytes()));
        latest = memory;
    }

    private void requireTwoFit(long bytes, long shared) {
        if (2 * bytes > shared) {
            String property = "analytics.gds.max-heap-share";
            throw new AnalyticsRejectedException(
                    "The standing graph '%s' needs an estimated %s for the two copies that a refresh holds, but all jobs share %s. Project less, or raise the heap or %s."
                            .formatted(prefix, Limits.format(2 * bytes), Limits.format(shared), property),
                    2 * bytes,
                    shared,
                    property);
        }
    }

    /** One projected graph. It counts as its own first user until it is replaced, and is dropped when the last leaves. */
    record Copy(ProjectedGraph graph, OpenGraph open, long startedAt, AtomicInteger users) {

        /** Checks the graph first, since work that uses only its name or size would never notice that it was dropped. */
        ProjectedGraph usableGraph() {
            open.lease().check();
            return graph;
        }

        boolean isSound() {
            return open.isOpen() && !open.lease().isCancelledOrLost();
        }

        Duration age() {
            return Waits.since(startedAt);
        }

        void enter() {
            users.incrementAndGet();
        }

        void leave() {
            if (users.decrementAndGet() == 0) {
                open.close();
            }
        }
    }
}
