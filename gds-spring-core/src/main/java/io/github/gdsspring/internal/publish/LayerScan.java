package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.Store;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Reads a stored layer in parts, on other connections, while the caller computes or compares. */
final class LayerScan implements AutoCloseable {

    private static final int NODES_READ_AT_ONCE = 4_000;
    private static final int PARTS_AHEAD = 3;

    /** About 80 MB. */
    private static final int MOST_ENTRIES_AHEAD = 1_000_000;

    /** After a long computation the layer may have changed, and reading it again costs little by comparison. */
    private static final Duration HEAD_START_LASTS = Duration.ofSeconds(5);

    private final Store writer;
    private final LayerStore store;
    private final long startedAt = System.nanoTime();

    private CompletableFuture<List<Part>> headStart = CompletableFuture.completedFuture(List.of());
    private volatile boolean headStartEnded;

    LayerScan(Store writer, LayerStore store) {
        this.writer = writer;
        this.store = store;
    }

    static List<List<Long>> inParts(Set<Long> nodes) {
        List<Long> sorted = nodes.stream().sorted().toList();
        List<List<Long>> parts = new ArrayList<>();
        for (int start = 0; start < sorted.size(); start += NODES_READ_AT_ONCE) {
            parts.add(sorted.subList(start, Math.min(sorted.size(), start + NODES_READ_AT_ONCE)));
        }
        return parts;
    }

    LayerStore store() {
        return store;
    }

    /** Starts on nodes that are known to be in scope before the result is. */
    void begin(Set<Long> nodes) {
        List<List<Long>> parts = inParts(nodes);
        headStart = writer.inBackground(() -> {
            List<Part> done = new ArrayList<>();
            long entries = 0;
            while (done.size() < parts.size() && entries < MOST_ENTRIES_AHEAD && !headStartEnded && isFresh()) {
                Part part = read(parts.get(done.size()));
                entries += part.stored().values().stream()
                        .mapToInt(each -> 1 + each.size())
                        .sum();
                done.add(part);
            }
            return done;
        });
    }

    void forEach(Set<Long> scope, Consumer<Part> action) {
        close();
        boolean fresh = isFresh();
        List<Part> begun = writer.await(headStart);
        List<Part> early = fresh ? begun : List.of();
        Set<Long> rest = early.isEmpty() ? scope : new HashSet<>(scope);
        early.forEach(part -> part.asked().forEach(rest::remove));
        Iterator<List<Long>> parts = inParts(rest).iterator();
        Deque<CompletableFuture<Part>> ahead = new ArrayDeque<>();
        Runnable requestMore = () -> {
            while (ahead.size() < PARTS_AHEAD && parts.hasNext()) {
                List<Long> next = parts.next();
                ahead.add(writer.inBackground(() -> read(next)));
            }
        };
        requestMore.run();
        early.forEach(action);
        while (!ahead.isEmpty()) {
            Part part = writer.await(ahead.remove());
            requestMore.run();
            action.accept(part);
        }
    }

    @Override
    public void close() {
        headStartEnded = true;
    }

    private boolean isFresh() {
        return Waits.since(startedAt).compareTo(HEAD_START_LASTS) < 0;
    }

    private Part read(List<Long> nodes) {
        return new Part(nodes, store.read(nodes, false, writer.calls()::list));
    }

    /** Some nodes, and the entries of those that still exist. */
    record Part(List<Long> asked, Map<Long, List<Entry>> stored) {}
}
