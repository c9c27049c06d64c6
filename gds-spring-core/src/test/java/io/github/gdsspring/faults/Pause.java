package io.github.gdsspring.faults;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.projection.Projection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets a graph commit so many times, and holds its other commits back until it is ended. */
final class Pause implements Supervisor {

    private final AtomicInteger allowed;
    private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    Pause(int commits) {
        allowed = new AtomicInteger(commits);
    }

    ProjectedGraph project(GdsGraphs graphs, Projection projection) {
        try (Binding binding = bind()) {
            return graphs.project("paused", projection);
        }
    }

    @Override
    public void checkMayWrite() {
        if (allowed.getAndDecrement() <= 0) {
            reached.complete(true);
            ended.orTimeout(60, TimeUnit.SECONDS).join();
        }
    }

    void awaitReached() {
        reached.orTimeout(60, TimeUnit.SECONDS).join();
    }

    void end() {
        ended.complete(true);
    }
}
