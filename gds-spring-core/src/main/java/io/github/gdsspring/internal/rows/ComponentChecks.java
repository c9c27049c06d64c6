package io.github.gdsspring.internal.rows;

import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.mapping.RecordShape;
import io.github.gdsspring.internal.mapping.Source;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.result.Columns;
import java.util.List;
import java.util.Set;

/** Refuses a record component that is named like a result, but would silently be read from the stored node. */
final class ComponentChecks {

    private static final Set<String> RESULT_NAMES =
            Set.of("score", "similarity", "communityId", "componentId", "totalCost", "embedding", "triangleCount");

    private ComponentChecks() {}

    static void apply(LoadedGraph graph, StreamColumns columns, Class<?> type, List<Source> sources) {
        if (type == Columns.class) {
            return;
        }
        RecordShape shape = RecordShape.of(type);
        List<String> results = columns.names(column -> !columns.nodes().contains(column.name()));
        boolean takesResult = sources.stream().anyMatch(source -> results.contains(source.column()));
        for (int i = 0; i < sources.size(); i++) {
            Source source = sources.get(i);
            RecordShape.Component component = shape.components().get(i);
            if (source.part() != Source.Part.PROPERTY) {
                continue;
            }

            boolean mutated = graph.mutatedProperties().contains(source.property());
            if (component.path() == null && (mutated || (!takesResult && RESULT_NAMES.contains(source.property())))) {
                throw new RowMappingException(
                        "%s would be read from the stored node, not from %s. If that is meant, say so with @Yield(\"%s.%s\")."
                                .formatted(
                                        shape.describe(component),
                                        mutated
                                                ? "what mutate added, which catalog().nodeProperties reads"
                                                : "the result, whose columns are " + results,
                                        source.column(),
                                        source.property()));
            }
        }
    }
}
