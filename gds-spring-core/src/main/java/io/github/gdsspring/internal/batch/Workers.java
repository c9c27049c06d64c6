package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.engine.ProgressWatch;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.WorkItem;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.springframework.dao.QueryTimeoutException;

/**
 * Runs the chains of a plan in parallel. A failure ends its own chain; a deadlock, a timeout, a cancel or a lost lease
 * stops them all.
 */
final class Workers {

    /** Long enough for a commit under way to be answered. Java code that takes longer can no longer commit. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(2);

    private final Store store;
    private final GraphLease lease;
    private final Semaphore connections;
    private final BatchWork work;
    private final Conversions conversions;
    private final BatchOutcomes outcomes;
    private final Queue<List<List<WorkItem>>> waiting;
    private final long startedAt = System.nanoTime();

    private double reported = -1;

    Workers(
            Store store,
            GraphLease lease,
            Semaphore connections,
            Plan plan,
            BatchOutcomes outcomes,
            BatchWork work,
            Conversions conversions) {
        this.store = store;
        this.lease = lease;
        this.connections = connections;
        this.work = work;
        this.conversions = conversions;
        this.outcomes = outcomes;
        this.waiting = new ConcurrentLinkedQueue<>(plan.chains());
    }

    /** Returns when all chains have ended or the run has stopped. The outcomes says which. */
    void run(int parallelism, Executor background, ProgressWatch progress) {
        CompletableFuture<?> all =
                CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(this::drain, background))
                        .limit(Math.min(parallelism, waiting.size()))
                        .toArray(CompletableFuture<?>[]::new));
        try {
            Waits.await(all, () -> {
                requireRunning();
                reportTo(progress);
            });
            reportTo(progress);
        } catch (RuntimeException cause) {
            outcomes.stop(cause);
            Waits.endsWithin(all, STOP_WAIT);
        }
    }

    private void reportTo(ProgressWatch progress) {
        double percent = outcomes.percentDone();
        if (percent > reported) {
            reported = percent;
            progress.report("Running batches", percent, startedAt);
        }
    }

    private void drain() {

        for (List<List<WorkItem>> chain = waiting.poll(); chain != null; chain = waiting.poll()) {
            for (List<WorkItem> transaction : chain) {
                if (outcomes.stopCause() != null || !passes(() -> Waits.acquire(connections, this::requireRunning))) {
                    return;
                }
                try {
                    if (!commits(transaction)) {
                        break;
                    }
                } finally {
                    connections.release();
                }
            }
        }
    }

    private void requireRunning() {
        outcomes.requireRunning(List.of());
        lease.check();
    }

    private boolean commits(List<WorkItem> items) {
        try (Call transaction = store.write(() -> outcomes.requireRunning(items))) {
            int deleted = new OpenBatch(transaction, items, conversions).perform(work);
            if (!passes(lease::confirmMayWrite)) {
                return false;
            }
            outcomes.beginCommit(items);
            transaction.commit();
            outcomes.committed(items, deleted);
            return true;
        } catch (Exception failure) {
            note(items, failure);
            return false;
        }
    }

    private void note(List<WorkItem> items, Exception failure) {
        boolean ownFault = passes(lease::check) && comesBeforeAnyStop(failure);
        // Only the server's own refusal proves that a commit did not happen.
        if (outcomes.isCommitting(items) ? ServerErrors.isServersAnswer(failure) : ownFault) {
            outcomes.failed(items, failure);
        }
    }

    /** Once the run has been stopped, whatever fails is only an echo of that. */
    private boolean comesBeforeAnyStop(Exception failure) {
        if (failure instanceof RuntimeException cause && stopsTheRun(cause)) {
            return outcomes.stop(cause);
        }
        return outcomes.stopCause() == null;
    }

    private static boolean stopsTheRun(RuntimeException failure) {
        return ServerErrors.isDeadlock(failure)
                || failure instanceof QueryTimeoutException
                || failure instanceof AnalyticsCancelledException;
    }

    /** Makes a check that concerns the whole run, and stops the run if it throws. */
    private boolean passes(Runnable check) {
        try {
            check.run();
            return true;
        } catch (RuntimeException cause) {
            outcomes.stop(cause);
            return false;
        }
    }
}
