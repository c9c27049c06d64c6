package io.github.gdsspring.internal.run;

import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The labels and types that one algorithm runs on.
 *
 * <p>A label or type that was projected but matched nothing may be missing on the server, which then refuses a filter
 * that names it. Here it is accepted, and contributes nothing.
 *
 * @param labels those that the server has
 * @param types those that the server has
 * @param declaredTypes the same, with those that matched nothing
 */
public record Subgraph(List<String> labels, List<String> types, List<String> declaredTypes) {

    public static final String LABELS = "nodeLabels";
    public static final String TYPES = "relationshipTypes";

    public static Subgraph of(LoadedGraph graph, Map<String, Object> options) {
        return graph.checkAgainstSchema(schema -> {
            Set<String> allLabels = graph.facts().knownLabels(schema).keySet();
            Set<String> allTypes =
                    new TreeSet<>(graph.facts().knownTypes(schema).keySet());
            allTypes.addAll(graph.mutatedTypes());
            // Left to itself, GDS would run on the results of earlier algorithms as well.
            Set<String> projectedTypes = new TreeSet<>(allTypes);
            projectedTypes.removeAll(graph.mutatedTypes());
            List<String> types = choose(
                    options.get(TYPES),
                    allTypes,
                    projectedTypes.isEmpty() ? allTypes : projectedTypes,
                    NameKind.TYPE,
                    graph);
            return new Subgraph(
                    choose(options.get(LABELS), allLabels, allLabels, NameKind.LABEL, graph).stream()
                            .filter(schema.labels()::containsKey)
                            .toList(),
                    types.stream().filter(schema.types()::containsKey).toList(),
                    types);
        });
    }

    /** Returns the labels as a filter that GDS takes. */
    public List<String> labelFilter() {
        return labels.equals(List.of(GraphSchema.UNNAMED)) ? List.of(Projection.ALL) : labels;
    }

    private static List<String> choose(
            @Nullable Object filter, Set<String> known, Set<String> byDefault, NameKind kind, LoadedGraph graph) {
        if (filter == null) {
            return List.copyOf(byDefault);
        }
        List<String> asked = filter instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of(filter.toString());
        if (asked.contains(Projection.ALL)) {
            return List.copyOf(known);
        }
        for (String name : asked) {
            if (!known.contains(name)) {
                throw Spelling.unknown(
                        "The graph '%s' has no %s '%s'.".formatted(graph.prefix(), kind, name),
                        name,
                        known,
                        "Add it to the projection.");
            }
        }
        return asked;
    }
}
