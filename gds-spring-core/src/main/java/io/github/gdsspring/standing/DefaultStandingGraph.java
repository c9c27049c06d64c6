package io.github.gdsspring.standing;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.internal.graph.Periodic;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.standing.Copies.Copy;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.ReflectionUtils;

final class DefaultStandingGraph implements StandingGraph {

    private static final Log log = LogFactory.getLog(DefaultStandingGraph.class);

    /** After a restart the first attempt can meet a dead connection, and only the second the missing graph. */
    private static final int ATTEMPTS = 3;

    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    /** How long a copy that is retired keeps its memory from the jobs, for the next one to claim. */
    private static final Duration HANDOVER = Duration.ofSeconds(5);

    private final Copies copies;
    private final Duration maxAge;
    private final Duration interval;

    /** Projects on its own thread, so that the transaction, lock or interrupt of one reader cannot affect the graph. */
    private final ExecutorService loader;

    private final Periodic clock;

    private volatile @Nullable Copy current;
    private CompletableFuture<?> loading = CompletableFuture.completedFuture(true);

    /** Ends when the latest load has claimed its memory ahead of the jobs, or has ended. */
    private CompletableFuture<?> claimed = loading;

    private boolean loadsBesideCopy;
    private boolean started;
    private boolean closed;
    private long attemptedAt;

    DefaultStandingGraph(Copies copies, Duration maxAge, Duration interval) {
        this.copies = copies;
        this.maxAge = maxAge;
        this.interval = interval;
        CustomizableThreadFactory threads = new CustomizableThreadFactory("gds-standing-" + copies.prefix() + "-");
        threads.setDaemon(true);
        this.loader = Executors.newSingleThreadExecutor(threads);

        long tick = Math.max(1, Math.min(1000, interval.toMillis() / 10));
        this.clock = Periodic.start(threads.getThreadNamePrefix() + "clock", Duration.ofMillis(tick), this::tick);
    }

    @Override
    public <T extends @Nullable Object> T read(Function<ProjectedGraph, T> work) {
        for (int attempt = 1; ; attempt++) {
            Copy copy = enter();
            try {
                return work.apply(copy.usableGraph());
            } catch (GraphGoneException | AnalyticsCancelledException | TransientDataAccessResourceException failure) {
                if (attempt == ATTEMPTS || Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
                // The reader's own job may be what was cancelled, and the graph is then sound.
                Supervisor.current().checkRunning();
                if (failure instanceof AnalyticsCancelledException && copy.isSound()) {
                    throw failure;
                }
                if (!(failure instanceof TransientDataAccessResourceException)) {
                    retire(copy);
                }
            } finally {
                copy.leave();
            }
        }
    }

    @Override
    public void refresh() {
        await(load());
    }

    @Override
    public synchronized Optional<Duration> age() {
        return Optional.ofNullable(current).map(Copy::age);
    }

    @Override
    public void close() {
        Copy last;
        synchronized (this) {
            closed = true;
            last = current;
        }
        clock.close();
        loader.shutdownNow();
        retire(last);
    }

    private Copy enter() {
        boolean waited = false;
        while (true) {
            Copy copy;
            boolean isRefresh;
            CompletableFuture<?> next;
            synchronized (this) {
                requireOpen();
                copy = current;
                if (copy != null && copy.age().compareTo(maxAge) < 0) {
                    copy.enter();
                    return copy;
                }
                if (waited && copy != null) {
                    throw new GraphGoneException(
                            "Projecting '%s' takes longer than its maximum age of %s. Raise maxAge."
                                    .formatted(copies.prefix(), maxAge));
                }
                next = loading.isDone() ? load() : loading;
                isRefresh = loadsBesideCopy;
            }
            retire(copy);
            try {
                await(next);
                waited = true;
            } catch (AnalyticsRejectedException noRoom) {
                // A refresh may have spent its wait behind the jobs, which says nothing of a load in the old copy's
                // place.
                if (!isRefresh) {
                    throw noRoom;
                }
            }
        }
    }

    private void await(CompletableFuture<?> load) {
        Supervisor supervisor = Supervisor.current();
        CompletableFuture<Optional<Throwable>> outcome = load.handle((result, failure) -> Optional.ofNullable(failure));
        Optional<Throwable> failure = Waits.await(outcome, () -> {
            supervisor.checkRunning();
            requireOpen();
        });
        // Thrown as it is, since it may be the preparation's own.
        failure.ifPresent(wrapped ->
                ReflectionUtils.rethrowRuntimeException(Objects.requireNonNullElse(wrapped.getCause(), wrapped)));
    }

    private synchronized CompletableFuture<?> load() {
        requireOpen();
        started = true;
        attemptedAt = System.nanoTime();
        loadsBesideCopy = current != null;
        CompletableFuture<Boolean> claim = new CompletableFuture<>();
        loading = CompletableFuture.runAsync(() -> replaceCopy(claim), loader);
        claimed = CompletableFuture.anyOf(claim, loading);
        return loading;
    }

    /** While there is no graph, requests wait for the load. A refresh beside one takes its place among the jobs. */
    private void replaceCopy(CompletableFuture<Boolean> claim) {
        AtomicBoolean loads = new AtomicBoolean(true);
        Supervisor requests = new Supervisor() {
            @Override
            public boolean isAwaitedByRequests() {
                boolean isAwaited = loads.get() && current == null;
                if (isAwaited) {
                    claim.complete(true);
                }
                return isAwaited;
            }
        };
        try (Supervisor.Binding binding = requests.bind()) {
            swap(copies.project(current == null));
        } finally {
            loads.set(false);
        }
    }

    private void swap(Copy fresh) {
        Copy old;
        synchronized (this) {
            old = closed ? fresh : current;
            current = closed ? current : fresh;
        }
        if (old != null) {
            old.leave();
        }
    }

    private void retire(@Nullable Copy copy) {
        CompletableFuture<?> handover = null;
        synchronized (this) {
            if (copy == null || !copy.equals(current)) {
                return;
            }
            current = null;
            if (!closed && copy.isSound()) {
                if (loading.isDone()) {
                    loadInBackground();
                }
                handover = claimed;
            }
        }
        if (handover != null) {
            Waits.endsWithin(handover, HANDOVER);
        }
        copy.leave();
    }

    private void tick() {
        Copy expired;
        synchronized (this) {
            expired = current != null && current.age().compareTo(maxAge) >= 0 ? current : null;
            if (isRefreshDue()) {
                loadInBackground();
            }
        }
        retire(expired);
    }

    private void loadInBackground() {
        var unused = load().whenComplete((result, failure) -> {
            if (failure != null) {
                log.warn("Could not refresh the standing graph '%s': %s"
                        .formatted(copies.prefix(), failure.getMessage()));
            }
        });
    }

    private synchronized boolean isRefreshDue() {
        boolean stale = current == null || current.age().compareTo(interval) >= 0;
        Duration retry = interval.compareTo(LONGEST_RETRY) < 0 ? interval : LONGEST_RETRY;
        boolean mayRetry = loading.isDone() && Waits.since(attemptedAt).compareTo(retry) >= 0;
        return started && !closed && stale && mayRetry;
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw new GraphGoneException("The standing graph '%s' has been closed.".formatted(copies.prefix()));
        }
    }
}
