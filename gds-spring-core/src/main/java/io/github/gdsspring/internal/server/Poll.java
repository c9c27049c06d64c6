package io.github.gdsspring.internal.server;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the server something at intervals from within a watch, which must never block. */
public final class Poll<T> implements Runnable {

    private final Duration interval;
    private final Supplier<CompletableFuture<T>> question;
    private final Consumer<T> listener;

    private long askedAt = System.nanoTime();
    private @Nullable CompletableFuture<T> answer;

    public Poll(Duration interval, Supplier<CompletableFuture<T>> question, Consumer<T> listener) {
        this.interval = interval;
        this.question = question;
        this.listener = listener;
    }

    @Override
    public void run() {
        CompletableFuture<T> asked = answer;
        if (asked != null && asked.isDone()) {
            answer = null;
            // A failed poll is no reason to stop the work, which reports its own failures.
            if (!asked.isCompletedExceptionally()) {
                listener.accept(asked.join());
            }
        }
        if (answer == null && System.nanoTime() - askedAt >= interval.toNanos()) {
            askedAt = System.nanoTime();
            answer = question.get();
        }
    }
}
