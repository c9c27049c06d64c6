package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.operations.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** The graphs and models that are open. Each needs a permit, since its lease takes connections from the pool. */
final class OpenGraphPermits {

    private static final Log log = LogFactory.getLog(OpenGraphPermits.class);

    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(15);

    private final Semaphore free;
    private final Map<String, OpenGraph> graphs = new ConcurrentHashMap<>();
    private final Map<String, OpenModel> models = new ConcurrentHashMap<>();

    OpenGraphPermits(int count) {
        this.free = new Semaphore(count, true);
    }

    void awaitAndAdd(OpenGraph graph, Limits limits, Cancellation cancellation) {
        Family family = graph.family();
        String name = graph.engineGraph().name();
        try {
            family.admit(name, limits, cancellation);
            graphs.put(name, graph);
        } catch (RuntimeException | Error failure) {
            family.release(name);
            throw failure;
        }
    }

    void awaitAndAdd(OpenModel model, Limits limits, Cancellation cancellation) {
        acquire(limits, cancellation);
        try {
            models.put(model.name(), model);
        } catch (Error error) {
            models.remove(model.name());
            free.release();
            throw error;
        }
    }

    void releaseModel(String name) {
        if (models.remove(name) != null) {
            free.release();
        }
    }

    Family newFamily(String root) {
        return new Family(root);
    }

    Collection<OpenGraph> graphs() {
        return graphs.values();
    }

    Collection<OpenModel> models() {
        return models.values();
    }

    boolean hasOpenModel(String name) {
        OpenModel model = models.get(name);
        return model != null && model.isOpen();
    }

    /** Drops the models that nothing refers to any more, without waiting for the heartbeat, and returns their names. */
    List<String> dropForgottenModels() {
        List<String> dropped = new ArrayList<>();
        for (OpenModel model : models()) {
            if (model.isForgotten()) {
                model.beginCloseIfForgotten();
                model.close();
                dropped.add(model.name());
            }
        }
        return dropped;
    }

    long reservedBytes() {
        return graphs().stream()
                        .mapToLong(graph -> graph.engineGraph().memory().grantedBytes())
                        .sum()
                + models().stream().mapToLong(OpenModel::reservedBytes).sum();
    }

    @Nullable
    Progress progressOf(String name) {
        OpenGraph graph = graphs.get(name);
        return graph == null ? null : graph.engineGraph().progress().latest();
    }

    /** Cancels and drops every graph, and waits a while for the server to let go of them. */
    void cancelGraphs(String reason) {
        CompletableFuture<?>[] released = graphs().stream()
                .map(graph -> {
                    graph.lease().cancel(reason);
                    return graph.beginClose();
                })
                .toArray(CompletableFuture<?>[]::new);
        if (!Waits.endsWithin(CompletableFuture.allOf(released), SHUTDOWN_WAIT)) {
            log.warn("The server is still stopping cancelled work. Any graph that it leaves will be swept.");
        }
    }

    /** As {@link #cancelGraphs}, and drops the models within the same wait. */
    void cancelAll(String reason) {
        CompletableFuture<?>[] released =
                models().stream().map(OpenModel::beginClose).toArray(CompletableFuture<?>[]::new);
        long start = System.nanoTime();
        cancelGraphs(reason);
        Waits.endsWithin(CompletableFuture.allOf(released), SHUTDOWN_WAIT.minus(Waits.since(start)));
    }

    private void acquire(Limits limits, Cancellation cancellation) {
        Waits.acquire(
                free, cancellation.or(Cancellation.after(limits.budget().admissionWait(), limits::tooManyGraphs)));
    }

    /**
     * A projected graph, and those derived from it that share its lease. Once it is closed that lease still takes
     * connections, so it keeps its permit. It lends that to one more of them, so a chain of any length needs only two.
     */
    final class Family {

        private final String root;
        private final Set<String> open = new HashSet<>();
        private int held;

        private Family(String root) {
            this.root = root;
        }

        private void admit(String name, Limits limits, Cancellation cancellation) {
            synchronized (this) {
                if (held > open.size()) {
                    open.add(name);
                    return;
                }
            }
            acquire(limits, cancellation);
            synchronized (this) {
                held++;
                open.add(name);
            }
        }

        synchronized void release(String name) {
            open.remove(name);
            int needed = open.isEmpty() || open.contains(root) ? open.size() : open.size() + 1;
            for (; held > needed; held--) {
                free.release();
            }
            graphs.remove(name);
        }
    }
}
