package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.error.ClusterRoutingException;
import io.github.gdsspring.error.ConcurrencyLimitException;
import io.github.gdsspring.error.PluginMissingException;
import io.github.gdsspring.error.PluginNotAllowedException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.operations.ServerInfo;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.springframework.dao.DataAccessException;

/** What a server offers, asked of the server itself and never inferred from a version number. */
public final class Capabilities {

    private static final int UNLICENSED_CONCURRENCY = 4;

    /** A restart that no call of ours noticed can change the heap or the plugin. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(5);

    private static final Statement SYSTEM_INFO = Statement.of("CALL gds.debug.sysInfo() YIELD key, value");

    private final Server server;
    private final Map<Scope, Known> known = new ConcurrentHashMap<>();

    public Capabilities(Server server) {
        this.server = server;
    }

    public Offer of(Scope scope, Runnable watch) {
        Known last = known.get(scope);
        if (last == null
                || last.connectionFailures() != server.connectionFailures()
                || Waits.since(last.askedAt()).compareTo(REMEMBERED_FOR) > 0) {
            long failures = server.connectionFailures();
            requireOneServer(scope, watch);
            last = new Known(new Offer(info(scope, watch), procedures(scope, watch)), failures, System.nanoTime());
            known.put(scope, last);
        }
        return last.offer();
    }

    public ServerInfo info(Scope scope, Runnable watch) {
        try {
            Map<String, Value> info = byKey(server.query(scope, SYSTEM_INFO, watch));
            // A server that sandboxes GDS still describes itself and runs algorithms, but cannot give a result's nodes.
            server.query(scope, Statement.of("RETURN gds.util.asNode(0) IS NULL"), watch);
            Function<String, Value> value = key -> info.getOrDefault(key, Values.NULL);
            return new ServerInfo(
                    value.apply("gdsVersion").asString("unknown"),
                    value.apply("gdsEdition").asString("").equals("Licensed"),
                    value.apply("heapMaxInBytes").asLong(),
                    value.apply("availableCPUs").asInt());
        } catch (DataAccessException failure) {
            throw Errors.hasCode(failure, "ProcedureNotFound") ? whyNotFound(scope, watch, failure) : failure;
        }
    }

    /**
     * Reads the heap that is held beyond Eden, since that is mostly garbage. It adds up the other pools: the server reads its
     * figures one after another, so with a collection between them the heap less Eden would be out by all of Eden.
     */
    public CompletableFuture<Long> tenuredBytes(Scope scope) {
        return server.queryAsync(scope, SYSTEM_INFO).thenApply(records -> {
            Map<String, Value> info = byKey(records);
            // Only the heap's pools have a figure for what is free.
            return info.entrySet().stream()
                    .filter(free -> free.getKey().matches("pool(?!.*Eden).*FreeInBytes"))
                    .mapToLong(free -> info.getOrDefault(free.getKey().replace("FreeIn", "TotalIn"), free.getValue())
                                    .asLong()
                            - free.getValue().asLong())
                    .sum();
        });
    }

    private static Map<String, Value> byKey(List<Record> records) {
        return records.stream()
                .collect(Collectors.toMap(row -> row.get(0).asString(), row -> row.get(1), (first, second) -> first));
    }

    private DataAccessException whyNotFound(Scope scope, Runnable watch, DataAccessException failure) {
        Statement allowlist = Statement.of(
                "SHOW SETTINGS YIELD name, value WHERE name = 'dbms.security.procedures.allowlist' RETURN value");
        for (Record setting : server.query(scope, allowlist, watch)) {
            String allowed = setting.get(0).asString("*");
            if (Stream.of(allowed.split(",")).map(String::strip).noneMatch(Set.of("*", "gds.*", "gds*")::contains)) {
                return new PluginNotAllowedException(
                        "The server loads only the procedures '%s'. Add gds.* to dbms.security.procedures.allowlist in neo4j.conf and restart it."
                                .formatted(allowed),
                        failure);
            }
        }
        return new PluginMissingException(
                "The server has no Graph Data Science plugin. Put its jar in the plugins folder, or set NEO4J_PLUGINS='[\"graph-data-science\"]' in Docker, and restart.",
                failure);
    }

    private void requireOneServer(Scope scope, Runnable watch) {
        String reader = Server.await(server.address(scope, AccessMode.READ), watch);
        String writer = Server.await(server.address(scope, AccessMode.WRITE), watch);
        if (!reader.equals(writer)) {
            throw new ClusterRoutingException(
                    "The driver routes to several servers (%s and %s), but a projected graph lives on one. Set analytics.gds.connection.uri to the bolt:// address of the server that has GDS."
                            .formatted(reader, writer));
        }
    }

    private Map<String, Map<String, String>> procedures(Scope scope, Runnable watch) {
        Statement statement = Statement.of("""
                SHOW PROCEDURES YIELD name, returnDescription WHERE name STARTS WITH 'gds.'
                RETURN name, [column IN returnDescription | [column.name, column.type]] AS columns""");
        Map<String, Map<String, String>> procedures = new HashMap<>();
        for (Record row : server.query(scope, statement, watch)) {
            Map<String, String> columns = new LinkedHashMap<>();
            row.get(1)
                    .values()
                    .forEach(column ->
                            columns.put(column.get(0).asString(), column.get(1).asString()));
            procedures.put(row.get(0).asString(), columns);
        }
        return procedures;
    }

    /**
     * The server and its procedures.
     *
     * @param procedures the Cypher type of each column of each GDS procedure
     */
    public record Offer(ServerInfo info, Map<String, Map<String, String>> procedures) {

        public boolean has(String procedure) {
            return procedures.containsKey(procedure);
        }

        /** Returns the columns of a procedure, or says that the server lacks it. */
        public Map<String, String> columns(String procedure) {
            Map<String, String> columns = procedures.get(procedure);
            if (columns == null) {
                String nearest = Spelling.nearest(procedure, procedures.keySet());
                throw new AlgorithmUnavailableException("GDS %s on this server has no procedure %s. %s"
                        .formatted(
                                info.gdsVersion(),
                                procedure,
                                nearest == null
                                        ? "A newer GDS may."
                                        : "A newer GDS may; the nearest here is " + nearest + "."));
            }
            return columns;
        }

        /** GDS's own default is 4 even on fewer cores, where it is several times slower. */
        public int defaultConcurrency() {
            return info.licensed() ? info.processors() : Math.min(info.processors(), UNLICENSED_CONCURRENCY);
        }

        public void requireLicensed(long concurrency) {
            if (!info.licensed() && concurrency > UNLICENSED_CONCURRENCY) {
                throw new ConcurrencyLimitException(
                        "A concurrency of %d needs a GDS Enterprise licence; without one the limit is %d. Lower the option, or analytics.gds.concurrency."
                                .formatted(concurrency, UNLICENSED_CONCURRENCY));
            }
        }
    }

    private record Known(Offer offer, long connectionFailures, long askedAt) {}
}
