package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The stored data of one database, read and written by one graph's calls. */
public record Store(Calls calls) {

    public long nodeCount() {
        return calls.single(Statement.of("RETURN COUNT { () }")).get(0).asLong();
    }

    long relationshipCount() {
        return calls.single(Statement.of("RETURN COUNT { ()-->() }")).get(0).asLong();
    }

    public DatabaseNames names() {
        return DatabaseNames.read(calls);
    }

    /** Returns the element id, labels and property keys of those of the nodes that still exist. */
    public List<Record> describeNodes(Value ids) {
        return calls.list(Statement.of("""
                UNWIND $ids AS id MATCH (n) WHERE id(n) = id
                RETURN elementId(n) AS elementId, labels(n) AS labels, keys(n) AS keys""").with("ids", ids));
    }

    /**
     * Visits the steps from these nodes to their neighbours in slices, since one node may have millions. A slice has a
     * relationship {@code type}, and two parallel lists of ids: {@code sources} and {@code targets}.
     */
    public void neighbours(long[] ids, Set<String> skippedTypes, Consumer<Record> action) {
        Statement statement = Statement.of("""
                UNWIND $ids AS id MATCH (n)-[r]-(m) WHERE id(n) = id AND NOT type(r) IN $skipped
                WITH DISTINCT id, type(r) AS type, id(m) AS other
                WITH type, collect(id) AS ids, collect(other) AS others
                UNWIND range(0, size(ids) - 1, $gdsSlice) AS start
                RETURN type, ids[start..start + $gdsSlice] AS sources, others[start..start + $gdsSlice] AS targets""");
        SlicedRead.forEach(calls, statement.with("ids", ids).with("skipped", List.copyOf(skippedTypes)), action);
    }

    /** Opens a transaction that may write, and that this cancellation stops too. */
    public Call write(Cancellation also) {
        return calls.write(also);
    }

    /** Begins a read while the caller does something else. */
    public <T> CompletableFuture<T> inBackground(Supplier<T> read) {
        return CompletableFuture.supplyAsync(read, calls.background());
    }

    public <T> T await(CompletableFuture<T> read) {
        return Waits.await(read, calls.cancellation());
    }

    /** Tells whether a node id means the same node in both: they are one server, or replicas of one database. */
    public boolean hasSameIdsAs(Store other) {
        Statement identity = Statement.of("CALL db.info() YIELD id");
        return calls.database().equals(other.calls.database())
                || calls.single(identity).equals(other.calls.single(identity));
    }

    /** Throws if the calling thread is inside a transaction on this server that may have written. */
    public void requireNoCallerWriting() {
        if (calls.database().server().isCallerWriting()) {
            throw new CallerTransactionException(
                    "Results cannot be written from inside a writable Neo4j transaction: the write has transactions of its own, and could wait forever on the caller's locks. Call it outside @Transactional.");
        }
    }
}
