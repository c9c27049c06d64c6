package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.TransientDataAccessException;

/** The end of a graph: its calls stop, it is dropped, and only then are its memory, leases and slot given up. */
final class GraphCleanUp {

    private static final Log log = LogFactory.getLog(GraphCleanUp.class);

    private static final Duration RETRY_DROP_FOR = Duration.ofMinutes(10);

    private final HeldGraph graph;
    private final GraphLeases leases;
    private final Set<String> companions = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean begun = new AtomicBoolean();
    private final CompletableFuture<Boolean> dropped = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    GraphCleanUp(HeldGraph graph, GraphLeases leases) {
        this.graph = graph;
        this.leases = leases;
    }

    /** Runs work that makes a graph of this name, and drops that: at once or, if the work throws, with the graph. */
    void withCompanion(String companion, Consumer<String> work) {
        companions.add(companion);
        work.accept(companion);
        graph.catalog().drop(companion, null);
        companions.remove(companion);
    }

    /** Begins on a worker, since the caller's thread may be interrupted. The future ends once all is given up. */
    CompletableFuture<?> begin() {
        if (begun.compareAndSet(false, true)) {
            graph.instance().background(this::run);
        }
        return released;
    }

    boolean hasBegun() {
        return begun.get();
    }

    void awaitDrop(boolean troubled) {
        CleanUps.await(dropped, troubled);
    }

    private void run() {
        try {
            CompletableFuture<?> callsEnded = CompletableFuture.allOf(
                    graph.calls().closeAll(), graph.writerCalls().closeAll());
            if (!callsEnded.isDone()) {
                drop();
                dropped.complete(true);
                // The lease stays while the server still works, and a projection may yet produce its graph.
                Waits.await(callsEnded, () -> {});
            }
            drop();
        } catch (RuntimeException failure) {
            log.warn("Could not drop graph %s. The sweeper will.".formatted(graph.name()), failure);
        } finally {
            // A derived graph may keep the lease open.
            graph.reservation().giveUp();
            leases.close();
            graph.instance().slots().remove(graph);
            dropped.complete(true);
            released.complete(true);
        }
    }

    private void drop() {
        long start = System.nanoTime();
        while (leases.own().wasEstablished()) {
            try {
                graph.catalog().drop(graph.name(), null);
                companions.forEach(companion -> graph.catalog().drop(companion, null));
                return;
            } catch (TransientDataAccessException failure) {
                if (Waits.since(start).compareTo(RETRY_DROP_FOR) > 0) {
                    throw failure;
                }
                if (dropped.complete(false)) {
                    log.warn("Could not drop graph %s yet, and will keep trying: %s"
                            .formatted(graph.name(), failure.getMessage()));
                }
                Waits.sleep(Duration.ofSeconds(1));
            }
        }
    }
}
