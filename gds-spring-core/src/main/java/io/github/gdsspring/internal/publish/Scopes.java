package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.store.DatabaseNames;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.Projection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Works out which nodes a layer covers, so that one job never clears another's results. */
record Scopes(LoadedGraph graph, AlgorithmRunner runner, RowStreams streams, Store writer) {

    private static final int IDS_PER_FETCH = 20_000;

    /** Returns the algorithm's source nodes, after its label and source filters; null if they cannot be told. */
    @Nullable
    Set<Long> ofAlgorithm(AlgorithmCall call) {
        if (call.isEmpty()) {
            return Set.of();
        }
        Map<String, Object> configuration = call.configuration();
        StreamColumns columns = call.columns();
        Object given = "sourceNode".equals(columns.with(AlgorithmSpec.Role.SOURCE))
                ? configuration.get("sourceNode")
                : configuration.get("sourceNodeFilter");
        Subgraph subgraph = call.subgraph();
        if (given instanceof String label) {
            Set<Long> members = members(List.of(label));
            members.retainAll(members(subgraph.labelFilter()));
            return members;
        }
        if (given != null) {
            Stream<?> ids = given instanceof List<?> list ? list.stream() : Stream.of(given);
            return ids.map(id -> ((Number) id).longValue()).collect(Collectors.toSet());
        }
        if (call.algorithm().spec().has(AlgorithmSpec.Trait.COMPARES_NEIGHBOURS)
                && subgraph.labels().size() > 1) {
            return labelsOf(subgraph.types().isEmpty() ? Set.of() : withNeighbours(subgraph), subgraph.labels());
        }
        return members(subgraph.labelFilter());
    }

    /** Returns the graph's nodes that share a label with these; null if there are none and several labels. */
    @Nullable
    Set<Long> ofNodes(Set<Long> nodes) {
        if (graph.size().nodeCount() == 0) {
            return Set.of();
        }
        List<String> labels = Subgraph.of(graph, Map.of()).labels();
        return labels.size() == 1 ? all() : labelsOf(nodes, labels);
    }

    Set<Long> all() {
        return members(List.of(Projection.ALL));
    }

    /** Returns every node of the database that has one of the labels. */
    Set<Long> ofStoredLabels(List<String> labels) {
        Set<Long> ids = new HashSet<>();

        for (String label : labels) {
            DatabaseNames names = writer.names();
            if (!names.has(NameKind.LABEL, label) && !graph.facts().labels().containsKey(label)) {
                throw names.unknown(NameKind.LABEL, label, "It was given as the scope of replace.");
            }
            try (Call call = writer.calls().read(IDS_PER_FETCH, Cancellation.NEVER)) {
                call.start(Statement.of("MATCH (n:%s) RETURN id(n)".formatted(Identifiers.quote(label))));
                List<Record> rows;
                do {
                    rows = call.next(IDS_PER_FETCH);
                    rows.forEach(row -> ids.add(row.get(0).asLong()));
                } while (rows.size() == IDS_PER_FETCH);
            }
        }
        return ids;
    }

    /** Takes the narrowest labels first, so that one which both sides of a bipartite graph have does not widen it. */
    private @Nullable Set<Long> labelsOf(Set<Long> nodes, List<String> labels) {
        if (nodes.isEmpty()) {
            return null;
        }
        Set<Long> uncovered = new HashSet<>(nodes);
        Set<Long> scope = new HashSet<>();
        labels.stream()
                .map(label -> members(List.of(GraphSchema.asFilter(label))))
                .sorted(Comparator.comparingInt(Set::size))
                .forEachOrdered(members -> {
                    if (uncovered.removeAll(members)) {
                        scope.addAll(members);
                    }
                });
        return scope;
    }

    private Set<Long> members(List<String> labels) {
        return select(Algorithms.degree().nodeLabels(labels), degree -> true);
    }

    private Set<Long> withNeighbours(Subgraph subgraph) {
        return select(
                Algorithms.degree().nodeLabels(subgraph.labelFilter()).relationshipTypes(subgraph.types()),
                degree -> degree.asDouble() > 0);
    }

    /** Degree centrality is the cheapest way to list a graph's nodes. */
    private Set<Long> select(Algorithm degree, Predicate<Value> test) {
        Set<Long> ids = new HashSet<>();
        streams.forEachProjected(
                runner.check(degree, Algorithm.Mode.STREAM, Map.of()), List.of("nodeId", "score"), row -> {
                    if (test.test(row[1])) {
                        ids.add(row[0].asLong());
                    }
                });
        return ids;
    }
}
