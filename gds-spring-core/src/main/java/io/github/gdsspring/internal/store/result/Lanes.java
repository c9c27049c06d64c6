package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.Store;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Keeps a few statements under way on other connections, while the caller prepares the next and takes the answers. */
public record Lanes(Store store, int count) {

    /** How long a failure waits for the work under way, such as a commit. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(2);

    /**
     * Does the work for each task, and hands the outcomes to the calling thread in the order of the tasks.
     *
     * @param work is given what tells it to stop, once another task has failed or the caller has left
     */
    public <T, R> void forEach(Iterator<T> tasks, BiFunction<T, Cancellation, R> work, BiConsumer<T, R> outcome) {
        Deque<Map.Entry<T, CompletableFuture<R>>> running = new ArrayDeque<>();
        AtomicBoolean stopped = new AtomicBoolean();
        Cancellation stop = () -> {
            if (stopped.get()) {
                throw new AnalyticsCancelledException("Another part of the same work has failed.");
            }
        };
        Runnable startMore = () -> {
            while (running.size() < count && tasks.hasNext()) {
                T task = tasks.next();
                running.add(Map.entry(task, store.inBackground(() -> work.apply(task, stop))));
            }
        };
        try {
            startMore.run();
            while (!running.isEmpty()) {
                T task = running.getFirst().getKey();
                R result = store.await(running.getFirst().getValue());
                running.removeFirst();
                startMore.run();
                outcome.accept(task, result);
            }
        } finally {
            stopped.set(true);
            if (!running.isEmpty()) {
                Waits.endsWithin(
                        CompletableFuture.allOf(
                                running.stream().map(Map.Entry::getValue).toArray(CompletableFuture<?>[]::new)),
                        STOP_WAIT);
            }
        }
    }
}
