package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.cypher.OnlyCypher;
import io.github.gdsspring.internal.engine.ProgressWatch;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.Store;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessException;

/**
 * Runs the chains of a plan in parallel. A failure ends its own chain; a deadlock, a timeout, a cancel or a lost lease
 * stops them all.
 */
record Workers(
        Plan plan,
        LongColumn ids,
        Store store,
        GraphLease lease,
        Semaphore connections,
        BatchOutcomes outcomes,
        BatchWork work,
        Conversions conversions) {

    /** How long a stopped run waits for the answers to commits under way. Work that is still running cannot commit. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(2);

    /** Returns when all chains have ended or the run has stopped. The outcomes say which. */
    void run(int parallelism, Executor background, ProgressWatch progress) {
        AtomicInteger next = new AtomicInteger();
        CompletableFuture<?>[] workers = new CompletableFuture<?>[Math.min(parallelism, plan.chains())];
        Arrays.setAll(workers, worker -> CompletableFuture.runAsync(() -> drain(next), background));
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

    /** Whoever draws the first transaction of a chain runs all of it. */
    private void drain(AtomicInteger next) {
        for (int drawn = next.getAndIncrement();
                drawn < plan.transactions() && outcomes.stopCause() == null;
                drawn = next.getAndIncrement()) {
            if (!plan.continuesChain(drawn)) {
                runChain(drawn);
            }
        }
    }

    private void runChain(int first) {
        int transaction = first;
        while (runWhenConnectionIsFree(transaction) && plan.continuesChain(transaction + 1)) {
            transaction++;
        }
    }

    private boolean runWhenConnectionIsFree(int transaction) {
        if (outcomes.stopCause() != null || !passes(() -> Waits.acquire(connections, this::requireRunning))) {
            return false;
        }
        try {
            return tryCommit(transaction);
        } finally {
            connections.release();
        }
    }

    private void requireRunning() {
        outcomes.requireRunning();
        lease.check();
    }

    private boolean tryCommit(int transaction) {
        Cancellation stop = () -> outcomes.requireRunning(transaction);
        List<Long> items = plan.select(transaction, transaction + 1, ids::get);
        boolean repeatable = work instanceof OnlyCypher;
        try (OpenBatch batch = new OpenBatch(() -> store.write(stop), stop, items, conversions, repeatable)) {
            while (true) {
                try {
                    return performAndCommit(transaction, batch);
                } catch (DataAccessException failure) {
                    if (!repeatable || !mayComeFromDeletion(failure)) {
                        throw failure;
                    }
                    outcomes.rolledBack(transaction);
                    if (!batch.beginAgain()) {
                        throw failure;
                    }
                }
            }
        } catch (Exception failure) {
            recordFailure(transaction, failure);
            return false;
        }
    }

    private boolean performAndCommit(int transaction, OpenBatch batch) throws Exception {
        int deleted = batch.perform(work);
        if (!passes(lease::confirmMayWrite)) {
            return false;
        }
        outcomes.beginCommit(transaction);
        batch.commit();
        outcomes.committed(transaction, deleted);
        return true;
    }

    /** The nulls of a deleted node can fail a statement in any way, though not by a timeout or a termination. */
    private static boolean mayComeFromDeletion(DataAccessException failure) {
        return ServerErrors.isDeadlock(failure)
                || ServerErrors.isConcurrentDeletion(failure)
                || (ServerErrors.isServersAnswer(failure) && !(failure instanceof TransientDataAccessException));
    }

    private void recordFailure(int transaction, Exception failure) {
        boolean ownFault = passes(lease::check) && comesBeforeAnyStop(failure);
        // Only the server's own refusal proves that a commit did not happen.
        if (outcomes.isCommitting(transaction) ? ServerErrors.isServersAnswer(failure) : ownFault) {
            outcomes.failed(transaction, failure);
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
