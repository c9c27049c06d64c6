package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.dao.QueryTimeoutException;

/**
 * Runs the chains of a plan in parallel. A failure ends its own chain; a deadlock, a timeout, a cancel or a lost lease
 * stops them all.
 */
final class Workers {

    /** Long enough for a commit under way to be answered. Java code that takes longer can no longer commit. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(2);

    private final HeldGraph graph;
    private final BatchWork work;
    private final Conversions conversions;
    private final Tally tally;
    private final Queue<List<List<Item>>> waiting;
    private final long startedAt = System.nanoTime();

    private double reported = -1;

    Workers(HeldGraph graph, Plan plan, Tally tally, BatchWork work, Conversions conversions) {
        this.graph = graph;
        this.work = work;
        this.conversions = conversions;
        this.tally = tally;
        this.waiting = new ConcurrentLinkedQueue<>(plan.chains());
    }

    /** Returns when all chains have ended or the run has stopped. The tally says which. */
    void run(int parallelism) {
        CompletableFuture<?> all = CompletableFuture.allOf(
                Stream.generate(() -> CompletableFuture.runAsync(this::drain, graph.instance()::background))
                        .limit(Math.min(parallelism, waiting.size()))
                        .toArray(CompletableFuture<?>[]::new));
        try {
            Waits.await(all, () -> {
                tally.requireRunning(List.of());
                graph.check();
                reportProgress();
            });
            reportProgress();
        } catch (RuntimeException cause) {
            tally.stop(cause);
            Waits.endsWithin(all, STOP_WAIT);
        }
    }

    private void reportProgress() {
        double percent = tally.percentDone();
        if (percent > reported) {
            reported = percent;
            graph.report("Running batches", percent, startedAt);
        }
    }

    private void drain() {
        Semaphore connections = graph.instance().batchConnections();
        for (List<List<Item>> chain = waiting.poll(); chain != null; chain = waiting.poll()) {
            for (List<Item> transaction : chain) {
                if (!acquire(connections)) {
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

    private boolean acquire(Semaphore connections) {
        try {
            while (tally.stopCause() == null) {
                if (connections.tryAcquire(100, TimeUnit.MILLISECONDS)) {
                    return true;
                }
            }
        } catch (InterruptedException shutdown) {
            Thread.currentThread().interrupt();
            passes(graph::check);
        }
        return false;
    }

    private boolean commits(List<Item> items) {
        try (Call transaction = graph.writerCalls().write(id -> () -> tally.requireRunning(items))) {
            int deleted = new OpenBatch(transaction, items, conversions).perform(work);
            if (!passes(graph::confirmMayWrite)) {
                return false;
            }
            tally.beginCommit(items);
            transaction.commit();
            tally.committed(items, deleted);
            return true;
        } catch (Exception failure) {
            note(items, failure);
            return false;
        }
    }

    private void note(List<Item> items, Exception failure) {
        boolean ownFault = passes(graph::check) && comesBeforeAnyStop(failure);
        // Only the server's own refusal proves that a commit did not happen.
        if (tally.isCommitting(items) ? Errors.isServersAnswer(failure) : ownFault) {
            tally.failed(items, failure);
        }
    }

    /** Once the run has been stopped, whatever fails is only an echo of that. */
    private boolean comesBeforeAnyStop(Exception failure) {
        if (failure instanceof RuntimeException cause && stopsTheRun(cause)) {
            return tally.stop(cause);
        }
        return tally.stopCause() == null;
    }

    private static boolean stopsTheRun(RuntimeException failure) {
        return Errors.isDeadlock(failure)
                || failure instanceof QueryTimeoutException
                || failure instanceof AnalyticsCancelledException;
    }

    /** Makes a check that concerns the whole run, and stops the run if it throws. */
    private boolean passes(Runnable check) {
        try {
            check.run();
            return true;
        } catch (RuntimeException cause) {
            tally.stop(cause);
            return false;
        }
    }
}
