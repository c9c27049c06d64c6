package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The library's own transactions on a server, of all instances, as their metadata describes them. */
public record Transactions(Server server, Scope scope) {

    static final String KIND = "gdsSpring";
    static final String LEASE = "lease";
    static final String CALL = "call";

    private static final Statement LIST = Statement.of("""
            SHOW TRANSACTIONS YIELD transactionId, database, status, metaData WHERE metaData.gdsSpring IS NOT NULL
            RETURN transactionId, database, status, metaData, datetime.realtime().epochMillis AS now""");

    public CompletableFuture<List<Seen>> list() {
        return server.queryAsync(scope, LIST)
                .thenApply(rows -> rows.stream().map(Transactions::seen).toList());
    }

    public void terminate(Collection<String> transactionIds) {
        if (!transactionIds.isEmpty()) {
            server.query(
                    scope,
                    Statement.of("TERMINATE TRANSACTIONS $ids").with("ids", List.copyOf(transactionIds)),
                    () -> {});
        }
    }

    /** Terminates a call, and tells whether the server still listed it. */
    boolean terminateCall(String callId) {
        Statement statement = Statement.of("""
                SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.call = $call
                TERMINATE TRANSACTIONS id YIELD message RETURN message""").with("call", callId);
        return !server.query(scope, statement, () -> {}).isEmpty();
    }

    private static Seen seen(Record row) {
        Value data = row.get("metaData");
        return new Seen(
                row.get("transactionId").asString(),
                row.get("database").asString(""),
                data.get(KIND).asString().equals(LEASE),
                new Holder(data.get("graph", ""), data.get("application", ""), data.get("instance", "")),
                data.get("reservedBytes", 0L),
                data.get("wantedBytes", 0L),
                data.get("since", Long.MAX_VALUE),
                row.get("status").asString().startsWith("Terminated"),
                row.get("now").asLong() > data.get("expires", Long.MAX_VALUE));
    }

    /** Whose transaction it is. A call that belongs to no graph has an empty graph name. */
    public record Holder(String graph, String application, String instance) {

        Map<String, Object> metadata(String kind) {
            return new HashMap<>(Map.of(KIND, kind, "graph", graph, "application", application, "instance", instance));
        }
    }

    /**
     * A lease or a call.
     *
     * @param wantedBytes the reservation that a lease is waiting for, or 0
     * @param since when a lease began, by the server's clock
     * @param expired whether a lease's heartbeat has stopped
     */
    public record Seen(
            String id,
            String database,
            boolean isLease,
            Holder holder,
            long reservedBytes,
            long wantedBytes,
            long since,
            boolean terminated,
            boolean expired) {

        /** A terminated transaction stays listed, but protects nothing. */
        public boolean isOpenLease() {
            return isLease && !terminated;
        }

        public Seen holding(long bytes) {
            return new Seen(id, database, isLease, holder, bytes, wantedBytes, since, terminated, expired);
        }

        public String graph() {
            return holder.graph();
        }
    }
}
