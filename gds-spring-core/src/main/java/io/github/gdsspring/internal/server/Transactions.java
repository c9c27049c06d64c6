package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The library's own transactions on a server, of all instances, as their metadata describes them. */
public record Transactions(Server server, Scope scope) {

    private static final Statement LIST = Statement.of("""
            SHOW TRANSACTIONS YIELD transactionId, database, status, metaData, startTime WHERE metaData.gdsSpring IS NOT NULL
            RETURN transactionId, database, status, metaData, datetime(startTime).epochMillis AS start, datetime.realtime().epochMillis AS now""");

    public CompletableFuture<List<Seen>> list() {
        return server.queryAsync(scope, LIST).thenApply(rows -> {
            // A lease is as old as its anchor, however often its card has been replaced.
            Map<Holder, Long> since = new HashMap<>();
            rows.stream()
                    .filter(row -> Kind.of(row) != Kind.CALL)
                    .forEach(row -> since.merge(Holder.of(row), row.get("start").asLong(), Math::min));
            return rows.stream()
                    .map(row -> seen(row, since.getOrDefault(Holder.of(row), 0L)))
                    .toList();
        });
    }

    public void terminate(Collection<String> transactionIds) {
        if (!transactionIds.isEmpty()) {
            server.query(
                    scope,
                    Statement.of("TERMINATE TRANSACTIONS $ids").with("ids", List.copyOf(transactionIds)),
                    () -> {});
        }
    }

    /** Returns the open anchors whose card is not listed: it is being replaced, or its client stopped while doing so. */
    public static List<Seen> withoutCard(List<Seen> all) {
        Set<String> carded = all.stream()
                .filter(seen -> seen.kind() == Kind.LEASE)
                .map(Seen::graph)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(seen -> seen.isOpen(Kind.ANCHOR) && !carded.contains(seen.graph()))
                .toList();
    }

    /** Terminates a call, and tells whether the server still listed it. */
    boolean terminateCall(String callId) {
        Statement statement = Statement.of("""
                SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.call = $call
                TERMINATE TRANSACTIONS id YIELD message RETURN message""").with("call", callId);
        return !server.query(scope, statement, () -> {}).isEmpty();
    }

    private static Seen seen(Record row, long since) {
        Value data = row.get("metaData");
        Duration timeout = Duration.ofMillis(data.get("timeoutMillis", 0L));
        long silence =
                row.get("now").asLong() - data.get("heartbeat", row.get("start").asLong());
        return new Seen(
                row.get("transactionId").asString(),
                row.get("database").asString(""),
                Kind.of(row),
                Holder.of(row),
                new Claim(data.get("reservedBytes", 0L), data.get("wantedBytes", 0L), since),
                row.get("status").asString().startsWith("Terminated"),
                timeout,
                Kind.of(row) == Kind.LEASE && silence > timeout.toMillis());
    }

    /** What a transaction is for. See {@link Lease} for the first two. */
    public enum Kind {
        LEASE,
        ANCHOR,
        CALL;

        private static Kind of(Record row) {
            String given = row.get("metaData").get("gdsSpring").asString();
            return Stream.of(values())
                    .filter(kind -> kind.name().equalsIgnoreCase(given))
                    .findAny()
                    .orElse(CALL);
        }
    }

    /** Whose transaction it is. A call that belongs to no graph has an empty graph name. */
    public record Holder(String graph, String application, String instance) {

        private static Holder of(Record row) {
            Value data = row.get("metaData");
            return new Holder(data.get("graph", ""), data.get("application", ""), data.get("instance", ""));
        }

        Map<String, Object> metadata(Kind kind) {
            return new HashMap<>(Map.of(
                    "gdsSpring",
                    kind.name().toLowerCase(Locale.ROOT),
                    "graph",
                    graph,
                    "application",
                    application,
                    "instance",
                    instance));
        }
    }

    /**
     * A claim on the shared budget.
     *
     * @param wantedBytes the reservation that a lease is waiting for, or 0
     * @param since when the lease began, by the server's clock
     */
    public record Claim(long reservedBytes, long wantedBytes, long since) {}

    /**
     * One transaction.
     *
     * @param timeout how long its lease lives without a heartbeat
     * @param expired whether it is a card whose heartbeat has stopped
     */
    public record Seen(
            String id,
            String database,
            Kind kind,
            Holder holder,
            Claim claim,
            boolean terminated,
            Duration timeout,
            boolean expired) {

        /** A terminated transaction stays listed, but protects nothing. */
        public boolean isOpen(Kind wanted) {
            return kind == wanted && !terminated;
        }

        public String graph() {
            return holder.graph();
        }
    }
}
