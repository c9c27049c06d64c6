package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets one run at a time store under some names, across all instances. It is an open transaction that has created a node
 * for each name under the records' constraint, so that the next one to try waits. It never commits, and so ends with its
 * process; and it locks no node, so the records can be saved meanwhile.
 */
public final class ResultLock implements AutoCloseable {

    private static final Statement PROOF = Statement.of("RETURN 1");

    private final Calls calls;
    private final Call transaction;
    private final List<ResultRecord> records;

    private final Set<Call> writing = ConcurrentHashMap.newKeySet();

    private long provedAt = System.nanoTime();

    private ResultLock(Calls calls, Call transaction, List<ResultRecord> records) {
        this.calls = calls;
        this.transaction = transaction;
        this.records = records;
    }

    /** Waits for the runs that hold one of the names. The records' constraint must exist. */
    public static ResultLock acquire(Calls calls, List<ResultName> names) {
        Statement lock = Statement.of(
                        "UNWIND $locks AS key CREATE (:%s {%s: key})".formatted(ResultRecords.LABEL, ResultRecord.KEY))
                .with(
                        "locks",
                        names.stream()
                                .map(name -> "LOCK " + name.key())
                                .sorted()
                                .toList());
        Call held = Contention.retrying(calls.cancellation().or(calls.limitFromNow()), () -> calls.hold(lock));
        try {
            // In a statement of its own, since one that writes would lock the records that it reads.
            return new ResultLock(
                    calls, held, ResultRecords.recordsIn(held.inTransaction(ResultRecords.reading(names)), names));
        } catch (RuntimeException | Error failure) {
            held.close();
            throw failure;
        }
    }

    /** Returns the records, which were read once the lock was held, in the order of the names. */
    public List<ResultRecord> records() {
        return records;
    }

    /** Throws unless the lock has been held until now. Threads that ask together share one round trip. */
    public void confirm() {
        long askedAt = System.nanoTime();
        synchronized (this) {
            if (provedAt - askedAt <= 0) {
                long now = System.nanoTime();
                transaction.inTransaction(PROOF);
                provedAt = now;
            }
        }
    }

    /** Keeps the lock beyond {@link #close()} until this call has ended on the server, since it may yet commit. */
    public void outlast(Call write) {
        writing.add(write);
        var unused = write.ended().thenRun(() -> writing.remove(write));
    }

    /** Saves the {@link #records}, as the caller has changed them. */
    public void save() {
        confirm();
        new ResultRecords(calls).save(records);
    }

    @Override
    public void close() {
        var unused = CompletableFuture.allOf(writing.stream().map(Call::ended).toArray(CompletableFuture<?>[]::new))
                .thenRun(transaction::close);
    }
}
