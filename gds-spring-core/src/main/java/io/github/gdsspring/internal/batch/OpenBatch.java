package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.Batch;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.mapping.ClientMapper;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.store.WorkItemQueries;
import io.github.gdsspring.result.StoredNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.TypeSystem;
import org.springframework.util.Assert;

/** The user's view of one transaction. */
final class OpenBatch implements Batch {

    private final Call transaction;
    private final List<Long> ids;
    private final Conversions conversions;

    private @Nullable RuntimeException failure;
    private @Nullable Integer found;
    private boolean ended;

    OpenBatch(Call transaction, List<Long> ids, Conversions conversions) {
        this.transaction = transaction;
        this.ids = ids;
        this.conversions = conversions;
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
        return send(Statement.ofUser(statement, parameters));
    }

    @Override
    public void runForEachItem(String statement, Map<String, ?> parameters) {
        List<Record> counted = send(WorkItemQueries.forEach(ids, statement, parameters));
        noteFound(counted.get(0).get(0).asInt());
    }

    private List<Record> read() {
        List<Record> read = send(WorkItemQueries.nodes(ids));
        // An item that was deleted while it was being read would seem to be empty, so a second statement says which
        // remain.
        Set<String> remaining =
                Set.copyOf(send(WorkItemQueries.elementIds(ids)).get(0).get(0).asList(Value::asString));
        List<Record> rows = read.stream()
                .filter(row -> remaining.contains(row.get(0).asNode().elementId()))
                .toList();
        noteFound(rows.size());
        return rows;
    }

    /** Keeps only the first count of existing items, since the work itself may delete some afterwards. */
    private synchronized void noteFound(int count) {
        if (found == null) {
            found = count;
        }
    }

    private synchronized List<Record> send(Statement statement) {
        Assert.state(!ended, "A batch cannot be used after its work has returned");
        if (failure != null) {
            throw failure;
        }
        try {
            return transaction.inTransaction(statement);
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private synchronized int end() {
        ended = true;
        if (failure != null) {
            throw failure;
        }
        return found == null ? 0 : ids.size() - found;
    }
}
