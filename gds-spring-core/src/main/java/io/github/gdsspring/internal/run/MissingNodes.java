package io.github.gdsspring.internal.run;

import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.GdsErrors;
import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** Names, as the user did, the nodes that an algorithm is given but does not run on, and says why it does not. */
final class MissingNodes {

    private MissingNodes() {}

    static NodeNotInGraphException explain(LoadedGraph graph, CheckedRequest checked, NodeNotInGraphException failure) {
        LongPredicate isMissing = GdsErrors.missingNodes(failure);
        List<Long> missing =
                checked.nodes().values().stream().filter(isMissing::test).toList();
        return missing.isEmpty() ? failure : new NodeNotInGraphException(message(graph, checked, missing), failure);
    }

    static void requireNone(LoadedGraph graph, CheckedRequest checked) {
        Set<Long> missing = new HashSet<>(checked.nodes().values());
        graph.queries()
                .present(
                        missing, Subgraph.of(graph, checked.request().filters()).labelFilter())
                .forEach(missing::remove);
        if (!missing.isEmpty()) {
            throw new NodeNotInGraphException(message(graph, checked, missing));
        }
    }

    private static String message(LoadedGraph graph, CheckedRequest checked, Collection<Long> missing) {
        Object labels = checked.configuration().get(Subgraph.LABELS);
        List<Long> elsewhere = labels == null ? List.of() : graph.queries().present(missing, List.of(Projection.ALL));
        Set<Long> named = Set.copyOf(elsewhere.isEmpty() ? missing : elsewhere);
        String names = checked.nodes().entrySet().stream()
                .filter(node -> named.contains(node.getValue()))
                .map(node -> node.getKey().toString())
                .sorted()
                .collect(Collectors.joining(" and "));
        if (!elsewhere.isEmpty()) {
            return "In the graph '%s', but outside nodeLabels %s: %s. Add a label of theirs to nodeLabels, or leave that option out."
                    .formatted(graph.prefix(), labels, names);
        }
        return graph.keys() != null
                ? "A filter or sample left %s out of the graph '%s'.".formatted(names, graph.prefix())
                : "In the database, but not in the graph '%s': %s. Either newer than the projection, or left out by a filter."
                        .formatted(graph.prefix(), names);
    }
}
