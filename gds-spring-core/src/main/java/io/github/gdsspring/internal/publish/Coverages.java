package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.Projection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Coverage} of each kind of result, so that one job never clears another's. */
record Coverages(Publisher publisher) {

    /** Returns the algorithm's source nodes, after its label and source filters. */
    Coverage ofAlgorithm(AlgorithmCall call) {
        if (call.isEmpty()) {
            return Coverage.of(new NodeSet());
        }
        if (AlgorithmLayers.storesNegativeCycles(call.algorithm())) {
            return ofLabels(call.subgraph().labels());
        }
        boolean streams = publisher
                .graph()
                .engineGraph()
                .capabilities()
                .has(call.algorithm().spec().procedure(Algorithm.Mode.STREAM));
        String option =
                streams && "sourceNode".equals(call.columns().with(Role.SOURCE)) ? "sourceNode" : "sourceNodeFilter";
        Object given = call.configuration().get(option);
        Subgraph subgraph = call.subgraph();
        if (given instanceof String label) {
            Supplier<NodeSet> nodes = () -> members(List.of(label)).and(members(subgraph.labelFilter()));
            return new Coverage(
                    nodes, storedLabels(List.of(label)), List.of(), List.of(label, subgraph.labels()), true);
        }
        if (given != null) {
            NodeSet nodes = new NodeSet();
            (given instanceof List<?> list ? list : List.of(given)).forEach(id -> nodes.add(((Number) id).longValue()));
            return new Coverage(
                    () -> nodes,
                    null,
                    List.of(Objects.requireNonNull(call.algorithm().options().get(option))),
                    option,
                    true);
        }
        if (call.algorithm().spec().has(Trait.COMPARES_NEIGHBOURS)
                && subgraph.labels().size() > 1) {
            return sharingLabelsWith(
                    () -> subgraph.types().isEmpty() ? new NodeSet() : withNeighbours(subgraph), subgraph.labels());
        }
        return ofLabels(subgraph.labels());
    }

    /** Returns the graph's nodes that share a label with these. */
    Coverage ofComputed(NodeSet nodes) {
        List<String> labels = allLabels();
        return labels.size() <= 1 ? ofLabels(labels) : sharingLabelsWith(() -> nodes, labels);
    }

    Coverage ofLabels(List<String> labels) {
        return new Coverage(() -> members(labels), storedLabels(labels), List.of(), labels, true);
    }

    List<String> allLabels() {
        return publisher.graph().size().nodeCount() == 0
                ? List.of()
                : Subgraph.of(publisher.graph(), Map.of()).labels();
    }

    /** Takes the narrowest labels first, so that one which both sides of a bipartite graph have does not widen it. */
    private Coverage sharingLabelsWith(Supplier<NodeSet> wanted, List<String> labels) {
        Store store = publisher.open().store();
        CompletableFuture<NodeSet> listing = store.inBackground(wanted);
        List<Map.Entry<String, NodeSet>> byLabel = labels.stream()
                .map(label -> Map.entry(label, members(List.of(label))))
                .sorted(Comparator.comparingLong(label -> label.getValue().size()))
                .toList();
        NodeSet nodes = store.await(listing);
        if (nodes.isEmpty()) {
            return new Coverage(() -> members(labels), Set.of(), List.of(), labels, false);
        }
        List<String> shared = new ArrayList<>();
        NodeSet covered = new NodeSet();
        for (Map.Entry<String, NodeSet> label : byLabel) {
            if (!nodes.andNot(covered).and(label.getValue()).isEmpty()) {
                shared.add(label.getKey());
                covered = covered.or(label.getValue());
            }
        }
        NodeSet all = covered;
        return new Coverage(() -> all, storedLabels(shared), List.of(), shared, true);
    }

    private @Nullable Set<String> storedLabels(List<String> labels) {
        Map<String, String> known = publisher.graph().facts().origin().labels();
        Set<String> stored = labels.stream()
                .map(label -> known.getOrDefault(label, Projection.ALL))
                .collect(Collectors.toSet());
        return stored.contains(Projection.ALL) ? null : stored;
    }

    /** Any one type will do, and GDS takes long to combine many. */
    private NodeSet members(List<String> labels) {
        if (labels.isEmpty()) {
            return new NodeSet();
        }
        var degree = Algorithms.degree()
                .nodeLabels(labels.stream().map(GraphSchema::asFilter).toList());
        List<String> types = Subgraph.of(publisher.graph(), Map.of()).types();
        return select(types.size() > 1 ? degree.relationshipTypes(types.get(0)) : degree, List.of("nodeId"));
    }

    private NodeSet withNeighbours(Subgraph subgraph) {
        return select(
                Algorithms.degree().nodeLabels(subgraph.labelFilter()).relationshipTypes(subgraph.types()),
                List.of("nodeId", "score"));
    }

    /** Degree centrality is the cheapest way to list a graph's nodes. If the degree is read, those without any are left out. */
    private NodeSet select(Algorithm degree, List<String> columns) {
        NodeSet ids = new NodeSet();
        publisher
                .streams()
                .forEachProjected(publisher.runner().check(degree, Algorithm.Mode.STREAM, Map.of()), columns, row -> {
                    if (row.length == 1 || row[1].asDouble() > 0) {
                        ids.add(row[0].asLong());
                    }
                });
        return ids;
    }
}
