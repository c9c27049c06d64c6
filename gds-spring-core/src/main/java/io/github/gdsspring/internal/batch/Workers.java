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
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.springframework.dao.QueryTimeoutException;

/**
 * Runs the chains of a plan in parallel. A failure ends its own chain; a deadlock, a timeout, a cancel or a lost lease
 * stops them all.
 */
record Workers(
        Store store,
        GraphLease lease,
        Semaphore connections,
        BatchOutcomes outcomes,
        BatchWork work,
        Conversions conversions) {

    /** How long a stopped run waits for the answers to commits under way. Work that is still running cannot commit. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(2);

    /** Returns when all chains have ended or the run has stopped. The outcomes say which. */
    void run(Plan plan, int parallelism, Executor background, ProgressWatch progress) {
        Queue<List<List<WorkItem>>> waiting = new ConcurrentLinkedQueue<>(plan.chains());
        CompletableFuture<?>[] workers = new CompletableFuture<?>[Math.min(parallelism, waiting.size())];
        Arrays.setAll(workers, worker -> CompletableFuture.runAsync(() -> drain(waiting), background));
        CompletableFuture<?> all = CompletableFuture.allOf(workers);
        try {
            Waits.await(all, () -> {
                requireRunning();
                outcomes.reportProgress(progress);
            });
            outcomes.reportProgress(progress);
        } catch (RuntimeException cause) {
            outcomes.stop(cause);
            Waits.endsWithin(all, STOP_WAIT);
        }
    }

    private void drain(Queue<List<List<WorkItem>>> waiting) {
        for (List<List<WorkItem>> chain = waiting.poll(); chain != null; chain = waiting.poll()) {
            for (List<WorkItem> transaction : chain) {
                if (outcomes.stopCause() != null || !passes(() -> Waits.acquire(connections, this::requireRunning))) {
                    return;
                }
                try {
                    if (!tryCommit(transaction)) {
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

    private boolean tryCommit(List<WorkItem> items) {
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
            recordFailure(items, failure);
            return false;
        }
    }

    private void recordFailure(List<WorkItem> items, Exception failure) {
        boolean ownFault = passes(lease::check) && comesBeforeAnyStop(failure);
        // Only the server's own refusal proves that a commit did not happen.
        if (outcomes.isCommitting(items) ? ServerErrors.isServersAnswer(failure) : ownFault) {
            outcomes.failed(items, failure);
        }
    }

    /** Stops the run if the failure calls for it. A failure after a stop is only its consequence, and is not reported. */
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
