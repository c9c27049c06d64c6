package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.operations.Progress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** The graphs and models that an instance has open. Each takes a slot, since its lease needs pooled connections. */
final class Slots {

    private static final Log log = LogFactory.getLog(Slots.class);

    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(15);

    private final Semaphore free;
    private final Set<HeldGraph> graphs = ConcurrentHashMap.newKeySet();
    private final Set<HeldModel> models = ConcurrentHashMap.newKeySet();

    Slots(int count) {
        this.free = new Semaphore(count, true);
    }

    HeldGraph addGraph(Limits limits, Runnable watch, Supplier<HeldGraph> maker) {
        return add(graphs, limits, watch, maker);
    }

    HeldModel addModel(Limits limits, Runnable watch, Supplier<HeldModel> maker) {
        return add(models, limits, watch, maker);
    }

    void remove(HeldGraph graph) {
        if (graphs.remove(graph)) {
            free.release();
        }
    }

    void remove(HeldModel model) {
        if (models.remove(model)) {
            free.release();
        }
    }

    void tickGraphs() {
        graphs.forEach(HeldGraph::tick);
    }

    void tickModels() {
        models.forEach(HeldModel::tick);
    }

    long reservedBytes() {
        return graphs.stream()
                        .mapToLong(graph -> graph.reservation().grantedBytes())
                        .sum()
                + models.stream().mapToLong(HeldModel::reservedBytes).sum();
    }

    @Nullable
    Progress progressOf(String name) {
        for (HeldGraph graph : graphs) {
            if (graph.name().equals(name)) {
                return graph.progress();
            }
        }
        return null;
    }

    /** Cancels and drops every graph, and waits a while for the server to let go of them. */
    void cancelGraphs(String reason) {
        CompletableFuture<?>[] released = graphs.stream()
                .map(graph -> {
                    graph.cancel(reason);
                    return graph.release();
                })
                .toArray(CompletableFuture<?>[]::new);
        if (!Waits.endsWithin(CompletableFuture.allOf(released), SHUTDOWN_WAIT)) {
            log.warn("The server is still stopping cancelled work. Any graph that it leaves will be swept.");
        }
    }

    /** As {@link #cancelGraphs}, and drops the models within the same wait. */
    void cancelAll(String reason) {
        CompletableFuture<?>[] released =
                models.stream().map(HeldModel::release).toArray(CompletableFuture<?>[]::new);
        long start = System.nanoTime();
        cancelGraphs(reason);
        Waits.endsWithin(CompletableFuture.allOf(released), SHUTDOWN_WAIT.minus(Waits.since(start)));
    }

    private <T> T add(Set<T> open, Limits limits, Runnable watch, Supplier<T> maker) {
        take(limits, watch);
        try {
            T held = maker.get();
            open.add(held);
            return held;
        } catch (RuntimeException failure) {
            free.release();
            throw Errors.translate(failure);
        }
    }

    private void take(Limits limits, Runnable watch) {
        Runnable deadline = Waits.deadline(limits.budget().admissionWait(), limits::tooManyGraphs);
        try {
            while (!free.tryAcquire(100, TimeUnit.MILLISECONDS)) {
                watch.run();
                deadline.run();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            Waits.checkInterrupt();
        }
    }
}
