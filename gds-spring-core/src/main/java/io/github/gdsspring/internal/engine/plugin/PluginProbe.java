package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.error.ClusterRoutingException;
import io.github.gdsspring.error.PluginMissingException;
import io.github.gdsspring.error.PluginNotAllowedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.operations.ServerInfo;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.springframework.dao.DataAccessException;

/** Asks a server about its GDS plugin and its heap. */
final class PluginProbe {

    /** A restart that no call of ours noticed can change the heap or the plugin. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(5);

    private final Database database;
    private volatile @Nullable Known known;

    PluginProbe(Database database) {
        this.database = database;
    }

    ServerCapabilities capabilities(Cancellation cancellation) {
        Known last = known;
        long failures = database.server().connectionFailures();
        if (last == null
                || last.connectionFailures() != failures
                || Waits.since(last.askedAt()).compareTo(REMEMBERED_FOR) > 0) {
            requireOneServer(cancellation);
            last = new Known(
                    new ServerCapabilities(info(cancellation), procedures(cancellation)), failures, System.nanoTime());
            known = last;
        }
        return last.capabilities();
    }

    ServerInfo info(Cancellation cancellation) {
        try {
            Map<String, Value> info = systemInfo(cancellation);
            // A server that sandboxes GDS still describes itself and runs algorithms, but cannot give a result's nodes.
            database.query(Statement.of("RETURN gds.util.asNode(0) IS NULL"), cancellation);
            Function<String, Value> value = key -> info.getOrDefault(key, Values.NULL);
            return new ServerInfo(
                    value.apply("gdsVersion").asString("unknown"),
                    value.apply("gdsEdition").asString("").equals("Licensed"),
                    value.apply("heapMaxInBytes").asLong(),
                    value.apply("availableCPUs").asInt());
        } catch (DataAccessException failure) {
            throw ServerErrors.isUnknownProcedure(failure) ? whyNotFound(cancellation, failure) : failure;
        }
    }

    /**
     * Reads the heap that is held beyond Eden, since that is mostly garbage. It adds up the other pools: the server reads its
     * figures one after another, so with a collection between them the heap less Eden would be out by all of Eden.
     */
    long tenuredBytes(Cancellation cancellation) {
        Map<String, Value> info = systemInfo(cancellation);
        // Only the heap's pools have a figure for what is free.
        return info.entrySet().stream()
                .filter(free -> free.getKey().matches("pool(?!.*Eden).*FreeInBytes"))
                .mapToLong(free -> info.getOrDefault(free.getKey().replace("FreeIn", "TotalIn"), free.getValue())
                                .asLong()
                        - free.getValue().asLong())
                .sum();
    }

    private Map<String, Value> systemInfo(Cancellation cancellation) {
        return database.query(Statement.of("CALL gds.debug.sysInfo() YIELD key, value"), cancellation).stream()
                .collect(Collectors.toMap(row -> row.get(0).asString(), row -> row.get(1), (first, second) -> first));
    }

    private DataAccessException whyNotFound(Cancellation cancellation, DataAccessException failure) {
        Statement allowlist = Statement.of(
                "SHOW SETTINGS YIELD name, value WHERE name = 'dbms.security.procedures.allowlist' RETURN value");
        for (Record setting : database.query(allowlist, cancellation)) {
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

    private void requireOneServer(Cancellation cancellation) {
        String reader = database.address(AccessMode.READ, cancellation);
        String writer = database.address(AccessMode.WRITE, cancellation);
        if (!reader.equals(writer)) {
            throw new ClusterRoutingException(
                    "The driver routes to several servers (%s and %s), but a projected graph lives on one. Set analytics.gds.connection.uri to the bolt:// address of the server that has GDS."
                            .formatted(reader, writer));
        }
    }

    private Map<String, Map<String, String>> procedures(Cancellation cancellation) {
        Statement statement = Statement.of("""
                SHOW PROCEDURES YIELD name, returnDescription WHERE name STARTS WITH 'gds.'
                RETURN name, [column IN returnDescription | [column.name, column.type]] AS columns""");
        Map<String, Map<String, String>> procedures = new HashMap<>();
        for (Record row : database.query(statement, cancellation)) {
            Map<String, String> columns = new LinkedHashMap<>();
            row.get(1)
                    .values()
                    .forEach(column ->
                            columns.put(column.get(0).asString(), column.get(1).asString()));
            procedures.put(row.get(0).asString(), columns);
        }
        return procedures;
    }

    private record Known(ServerCapabilities capabilities, long connectionFailures, long askedAt) {}
}
