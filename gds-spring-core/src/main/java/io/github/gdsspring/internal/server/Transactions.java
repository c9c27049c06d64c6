package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.springframework.dao.NonTransientDataAccessException;

/** The library's own transactions on a server, of all instances, as their metadata describes them. */
public record Transactions(Database database) {

    private static final Log log = LogFactory.getLog(Transactions.class);
    private static final Statement LIST = Statement.of("""
            SHOW TRANSACTIONS YIELD transactionId, database, status, metaData, startTime WHERE metaData.gdsSpring IS NOT NULL
            RETURN transactionId, database, status, metaData, datetime(startTime).epochMillis AS start, datetime.realtime().epochMillis AS now""");

    private static final Statement TERMINATE_CALL = Statement.of("""
            SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.call = $call
            TERMINATE TRANSACTIONS id YIELD message RETURN message""");

    private static final Statement CONNECTIONS = Statement.of("""
            SHOW TRANSACTIONS YIELD transactionId, connectionId, metaData
            WHERE metaData.gdsSpring IS NOT NULL AND coalesce(metaData.call, metaData.graph) = $name
            RETURN transactionId, connectionId""");

    public List<Listed> list(Cancellation cancellation) {
        List<Record> rows = database.query(LIST, cancellation);
        // A lease is as old as its guard, however often its heartbeat's transaction has been replaced.
        Map<Owner, Long> since = rows.stream()
                .filter(row -> kind(row) != Kind.CALL)
                .collect(Collectors.toMap(
                        Transactions::owner, row -> row.get("start").asLong(), Math::min));
        return rows.stream()
                .map(row -> read(row, since.getOrDefault(owner(row), 0L)))
                .toList();
    }

    public void terminate(List<String> transactionIds) {
        if (!transactionIds.isEmpty()) {
            database.query(Statement.of("TERMINATE TRANSACTIONS $ids").with("ids", transactionIds), Cancellation.NEVER);
        }
    }

    /** Terminates a call, and tells whether the server still listed it. */
    public boolean terminateCall(String callId) {
        return terminateCall(callId, Cancellation.NEVER);
    }

    boolean terminateCall(String callId, Cancellation deadline) {
        return !database.query(TERMINATE_CALL.with("call", callId), deadline).isEmpty();
    }

    /**
     * Ends a call, or a graph's lease, that the driver has not ended, as when an Error has hit one of its threads. A
     * terminated transaction keeps its memory until its client lets go, so its connection is closed too.
     */
    void sever(String callOrGraph, Cancellation deadline) {
        List<Record> left = database.query(CONNECTIONS.with("name", callOrGraph), deadline);
        if (!left.isEmpty()) {
            database.query(Statement.of("TERMINATE TRANSACTIONS $ids").with("ids", column(left, 0)), deadline);
            try {
                database.query(Statement.of("CALL dbms.killConnections($ids)").with("ids", column(left, 1)), deadline);
            } catch (NonTransientDataAccessException notAllowed) {
                log.debug("Could not close the connections of " + callOrGraph, notAllowed);
            }
        }
    }

    private static List<String> column(List<Record> rows, int index) {
        return rows.stream().map(row -> row.get(index).asString("")).toList();
    }

    /** Returns the open guards whose heartbeat is not listed: it is being replaced, or its client died meanwhile. */
    public static List<Listed> guardsWithoutHeartbeat(List<Listed> all) {
        Set<String> beating = all.stream()
                .filter(listed -> listed.kind() == Kind.HEARTBEAT)
                .map(Listed::graph)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(listed -> listed.isOpen(Kind.GUARD) && !beating.contains(listed.graph()))
                .toList();
    }

    private static Listed read(Record row, long since) {
        Value data = row.get("metaData");
        long timeout = data.get("timeoutMillis", 0L);
        long silence = row.get("now", 0L) - data.get("heartbeat", row.get("start", 0L));
        return new Listed(
                row.get("transactionId").asString(),
                row.get("database", ""),
                kind(row),
                owner(row),
                since,
                data.get("reservedBytes", 0L),
                data.get("wantedBytes", 0L),
                data.get("requestBytes", 0L),
                data.get("writes", false),
                row.get("status").asString().startsWith("Terminated"),
                Duration.ofMillis(timeout),
                kind(row) == Kind.HEARTBEAT && silence > timeout);
    }

    private static Kind kind(Record row) {
        String mark = row.get("metaData").get("gdsSpring").asString();
        return Stream.of(Kind.values())
                .filter(kind -> kind.mark.equals(mark))
                .findAny()
                .orElse(Kind.CALL);
    }

    private static Owner owner(Record row) {
        Value data = row.get("metaData");
        return new Owner(data.get("graph", ""), data.get("application", ""), data.get("instance", ""));
    }

    /** What a transaction is for. Operators and other versions of the library read the marks, so those are fixed. */
    public enum Kind {
        HEARTBEAT("lease"),
        GUARD("anchor"),
        CALL("call");

        private final String mark;

        Kind(String mark) {
            this.mark = mark;
        }
    }

    /** Whose transaction it is. A call that belongs to no graph has an empty graph name. */
    public record Owner(String graph, String application, String instance) {

        /** Returns the metadata of one of a lease's transactions. */
        public Map<String, Object> metadata(Kind kind, Duration leaseTimeout) {
            Map<String, Object> data = metadata(kind);
            data.put("timeoutMillis", leaseTimeout.toMillis());
            return data;
        }

        Map<String, Object> metadata(Kind kind) {
            return new HashMap<>(
                    Map.of("gdsSpring", kind.mark, "graph", graph, "application", application, "instance", instance));
        }
    }

    /**
     * One transaction.
     *
     * @param since when its lease began, by the server's clock
     * @param wantedBytes the reservation that its lease is waiting for, or 0
     * @param requestBytes the reservation that its lease needs for requests, which go before all jobs, or 0
     * @param writes whether it is a call that may hold locks
     * @param timeout how long its lease lives without a heartbeat
     * @param expired whether it is a heartbeat that has stopped
     */
    public record Listed(
            String id,
            String database,
            Kind kind,
            Owner owner,
            long since,
            long reservedBytes,
            long wantedBytes,
            long requestBytes,
            boolean writes,
            boolean terminated,
            Duration timeout,
            boolean expired) {

        /** A terminated transaction stays listed, but protects nothing. */
        public boolean isOpen(Kind wanted) {
            return kind == wanted && !terminated;
        }

        public String graph() {
            return owner.graph();
        }
    }
}
