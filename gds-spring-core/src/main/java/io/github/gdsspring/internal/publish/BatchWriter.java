package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.result.Contention;
import io.github.gdsspring.internal.store.result.Lanes;
import io.github.gdsspring.internal.store.result.ResultLock;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/**
 * Writes batches, each in a transaction of its own and a few at a time. The lock and the lease are proved before each
 * commit. A batch that other writers get in the way of is rolled back and repeated.
 */
record BatchWriter(Publisher publisher, ResultLock lock, String name, int transactions) {

    /**
     * Hands the outcome of each batch to the calling thread, once it is committed.
     *
     * @param total the sum of the batches' sizes
     * @param hasWritten tells from an outcome whether there is anything to commit
     */
    <R> void write(Iterator<Batch<R>> batches, long total, Predicate<R> hasWritten, Consumer<R> outcome) {
        long start = System.nanoTime();
        AtomicLong done = new AtomicLong();
        new Lanes(publisher.open().writer(), transactions)
                .forEach(
                        batches,
                        (batch, stop) -> Contention.retrying(stop, () -> commit(batch, hasWritten, stop)),
                        (batch, result) -> {
                            outcome.accept(result);
                            long before = 100 * done.get() / total;
                            long percent = 100 * done.addAndGet(batch.size()) / total;
                            if (percent > before) {
                                publisher
                                        .graph()
                                        .engineGraph()
                                        .progress()
                                        .report("Writing " + name, (double) percent, start);
                            }
                        });
    }

    private <R> R commit(Batch<R> batch, Predicate<R> hasWritten, Cancellation stop) {
        GraphLease lease = publisher.open().lease();
        Semaphore connections = publisher.settings().connections();
        Waits.acquire(connections, stop.or(lease));
        // Another batch's failure does not stop a commit that has begun.
        AtomicBoolean committing = new AtomicBoolean();
        try (Call transaction =
                publisher.open().writer().write(() -> (committing.get() ? Cancellation.NEVER : stop).check())) {
            lock.outlast(transaction);
            R result = batch.work().apply(transaction);
            if (hasWritten.test(result)) {
                CompletableFuture<?> locked = CompletableFuture.runAsync(
                        lock::confirm, publisher.open().background());
                lease.confirmMayWrite();
                Waits.await(locked, lease);
                committing.set(true);
                transaction.commit();
            }
            return result;
        } finally {
            connections.release();
        }
    }

    /** So many changes, and the statements that make them. */
    record Batch<R>(int size, Function<Call, R> work) {

        /** Makes a batch of each part, when it is asked for. */
        static <R> Iterator<Batch<R>> each(Iterator<long[]> parts, BiFunction<Call, long[], R> work) {
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(parts, Spliterator.ORDERED), false)
                    .map(part -> new Batch<R>(part.length, transaction -> work.apply(transaction, part)))
                    .iterator();
        }
    }
}
