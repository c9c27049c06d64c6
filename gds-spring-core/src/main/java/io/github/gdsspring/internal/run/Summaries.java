package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.GraphSchema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Runs the modes that answer with one row of figures. An empty graph answers with no figures at all. */
public final class Summaries {

    private Summaries() {}

    public static Map<String, Value> stats(LoadedGraph graph, Algorithm algorithm) {
        AlgorithmCall call = new AlgorithmCall(graph, algorithm, Algorithm.Mode.STATS, Map.of());
        if (call.isEmpty()) {
            return Map.of();
        }
        try (Reservation.Hold hold = call.hold()) {
            call.inspectValues(hold);
            return run(call, hold, false);
        }
    }

    /** Adds a node property if there is no type, and relationships otherwise. */
    public static Map<String, Value> mutate(
            LoadedGraph graph, Algorithm algorithm, @Nullable String type, @Nullable String property) {
        AlgorithmCall call =
                new AlgorithmCall(graph, algorithm, Algorithm.Mode.MUTATE, names("mutate", type, property));
        if (call.isEmpty()) {
            return Map.of();
        }
        try (Reservation.Hold hold = call.hold()) {
            call.inspectValues(hold);
            GraphSchema before = graph.schema();
            Map<String, Value> summary = run(call, hold, false);
            if (type != null) {
                graph.mutatedTypes().add(type);
            }
            graph.held().reservation().keep(addedBytes(graph, call, before, hold.bytes()));
            return summary;
        }
    }

    /** Runs GDS's own write, which commits as it goes, so the lease is proved on both sides of it. */
    public static Map<String, Value> write(AlgorithmCall call) {
        if (call.isEmpty()) {
            return Map.of();
        }
        HeldGraph held = call.graph().held();
        try (Reservation.Hold hold = call.hold()) {
            call.inspectValues(hold);
            held.confirmMayWrite();
            Map<String, Value> summary = run(call, hold, true);
            held.confirmLease();
            return summary;
        }
    }

    public static Map<String, String> names(String mode, @Nullable String type, @Nullable String property) {
        Map<String, String> names = new HashMap<>();
        if (type != null) {
            names.put(mode + "RelationshipType", type);
        }
        if (property != null) {
            names.put(mode + "Property", property);
        }
        return names;
    }

    private static Map<String, Value> run(AlgorithmCall call, Reservation.Hold hold, boolean writes) {
        List<Record> rows = call.explained(
                () -> call.graph().held().run(call.procedure(), hold, writes, jobId -> call.statement(jobId, "")));
        return rows.isEmpty() ? Map.of() : rows.get(0).asMap(value -> value);
    }

    private static long addedBytes(LoadedGraph graph, AlgorithmCall call, GraphSchema before, long algorithmBytes) {
        GraphSchema after = graph.refresh();
        long nodes = after.size().nodeCount();
        long arcs = after.size().relationshipCount() - before.size().relationshipCount();
        int threads = (int) Pricing.number(call.configuration(), "concurrency", 1);
        long bytes =
                arcs <= 0 ? 0 : Footprint.ofType(nodes, arcs, 1, threads, true).keptBytes();
        for (String property : added(before, after)) {
            graph.mutatedProperties().add(property);
            boolean lengthUnknown =
                    Objects.requireNonNull(after.kindOf(property)).isList()
                            && !call.configuration().containsKey("embeddingDimension");
            // The algorithm's estimate includes its result, whatever the length of its lists.
            bytes += lengthUnknown ? algorithmBytes : Pricing.resultBytes(call.algorithm(), after.size());
        }
        return bytes;
    }

    private static Set<String> added(GraphSchema before, GraphSchema after) {
        Set<String> added = new HashSet<>();
        after.labels()
                .forEach((label, properties) -> properties.keySet().stream()
                        .filter(property ->
                                !before.labels().getOrDefault(label, Map.of()).containsKey(property))
                        .forEach(added::add));
        return added;
    }
}
