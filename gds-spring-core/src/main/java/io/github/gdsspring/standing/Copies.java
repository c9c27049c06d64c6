package io.github.gdsspring.standing;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.graph.Revocable;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Projects the copies of a standing graph. */
record Copies(GdsGraphs graphs, String prefix, Projection projection, Consumer<ProjectedGraph> preparation) {

    /** A refresh holds two copies at once. If they do not fit, the graph is refused now rather than at its refresh. */
    Copy project(boolean isFirst) {
        long startedAt = System.nanoTime();
        if (isFirst) {
            requireTwoFit(graphs.guard().requireFits(projection).totalBytes());
        }
        ProjectedGraph graph = graphs.project(prefix, projection);
        try {
            preparation.accept(graph);
            requireTwoFit(graph.estimate(Algorithms.degree()).graphBytes());
            return new Copy(graph, startedAt, new AtomicInteger(1));
        } catch (RuntimeException failure) {
            graph.close();
            throw failure;
        }
    }

    private void requireTwoFit(long bytes) {
        long shared = graphs.operations().status().sharedBudgetBytes();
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
    record Copy(ProjectedGraph graph, long startedAt, AtomicInteger users) {

        /** Checks the graph first, since work that uses only its name or size would never notice that it was dropped. */
        ProjectedGraph usableGraph() {
            if (graph instanceof Revocable handle) {
                handle.requireUsable();
            }
            return graph;
        }

        Duration age() {
            return Waits.since(startedAt);
        }

        void enter() {
            users.incrementAndGet();
        }

        void leave() {
            if (users.decrementAndGet() == 0) {
                graph.close();
            }
        }
    }
}
