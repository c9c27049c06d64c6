package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.Batch;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.mapping.ClientMapper;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.store.WorkItemQueries;
import io.github.gdsspring.internal.store.result.Contention;
import io.github.gdsspring.result.StoredNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.TypeSystem;
import org.springframework.util.Assert;

/**
 * The user's view of one transaction, and what keeps others from deleting its items under it. A callback cannot be
 * repeated, so its first statement locks them. Plain Cypher goes without that cost, and is done again if it must.
 */
final class OpenBatch implements Batch, AutoCloseable {

    private static final Pattern DELETE = Pattern.compile("(?i)(?<![\\w.$])DELETE\\b");

    private final Supplier<Call> transactions;
    private final Cancellation cancellation;
    private final List<Long> ids;
    private final Conversions conversions;
    private volatile @Nullable Call transaction;
    private @Nullable RuntimeException failure;
    private int found;
    private boolean optimistic;
    private boolean locked;
    private boolean ended;

    OpenBatch(
            Supplier<Call> transactions,
            Cancellation cancellation,
            List<Long> ids,
            Conversions conversions,
            boolean optimistic) {
        this.transactions = transactions;
        this.cancellation = cancellation;
        this.ids = ids;
        this.conversions = conversions;
        this.found = ids.size();
        this.optimistic = optimistic;
    }

    /** Does the work, and returns how many of the items had been deleted before it. */
    int perform(BatchWork work) throws Exception {
        try {
            work.run(this);
        } catch (Exception thrown) {
            // Work that wraps or swallows a statement's failure must not hide a deadlock or a cancel.
            end();
            throw thrown;
        }
        return end();
    }

    @Override
    public List<StoredNode> items() {
        return read().stream()
                .map(row -> Conversions.storedNode(row.get(0).asNode()))
                .toList();
    }

    @Override
    public <T extends java.lang.Record> List<T> items(Class<T> type) {
        ClientMapper<T> mapper = new ClientMapper<>(type, conversions);
        return read().stream()
                .map(row -> mapper.apply(TypeSystem.getDefault(), row))
                .toList();
    }

    @Override
    public List<Record> run(String statement, Map<String, ?> parameters) {
        return sendLocked(Statement.ofUser(statement, parameters));
    }

    @Override
    public synchronized void runForEachItem(String statement, Map<String, ?> parameters) {
        Statement each = WorkItemQueries.forEach(ids, statement, parameters);
        // The work's own deletions would look like those of others, and have every batch done twice.
        if (optimistic && !DELETE.matcher(statement).find()) {
            Record counts = attempt(each).get(0);
            found = counts.get(0).asInt();
            if (counts.get(1).asInt() == found) {
                return;
            }
            // A deleted node seems to have no properties, so the statement may have stored nulls.
            close();
        }
        sendLocked(each);
    }

    /** Starts afresh after a failure, with the items locked, and tells whether any has been deleted since the last start. */
    synchronized boolean beginAgain() {
        int before = found;
        close();
        failure = null;
        ended = false;
        locked = false;
        lock();
        return found < before;
    }

    void commit() {
        Call open = transaction;
        if (open != null) {
            open.commit();
        }
    }

    @Override
    public void close() {
        Call open = transaction;
        transaction = null;
        if (open != null) {
            open.close();
        }
    }

    private synchronized List<Record> read() {
        List<Record> read = send(WorkItemQueries.nodes(ids));
        if (locked) {
            return read;
        }
        // An item that was deleted while it was being read would seem empty, so a second statement says which remain.
        Set<String> remaining =
                Set.copyOf(send(WorkItemQueries.elementIds(ids)).get(0).get(0).asList(Value::asString));
        List<Record> rows = read.stream()
                .filter(row -> remaining.contains(row.get(0).asNode().elementId()))
                .toList();
        found = rows.size();
        return rows;
    }

    private synchronized List<Record> sendLocked(Statement statement) {
        if (!locked) {
            lock();
        }
        return send(statement);
    }

    private void lock() {
        found = send(WorkItemQueries.lock(ids)).get(0).get(0).asInt();
        locked = true;
        optimistic = false;
    }

    private synchronized List<Record> send(Statement statement) {
        Assert.state(!ended, "A batch cannot be used after its work has returned");
        if (failure != null) {
            throw failure;
        }
        try {
            // Until the items are locked the transaction has done nothing, so another can take its place.
            return locked ? attempt(statement) : Contention.retrying(cancellation, () -> attempt(statement));
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private List<Record> attempt(Statement statement) {
        Call open = Objects.requireNonNullElseGet(transaction, transactions);
        transaction = open;
        try {
            return open.inTransaction(statement);
        } catch (RuntimeException thrown) {
            if (!locked) {
                close();
            }
            throw thrown;
        }
    }

    private synchronized int end() {
        ended = true;
        if (failure != null) {
            throw failure;
        }
        return ids.size() - found;
    }
}
