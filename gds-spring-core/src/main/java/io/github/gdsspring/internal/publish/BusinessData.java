package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Refuses to overwrite what looks like the application's own data. */
final class BusinessData {

    private static final String FIX = "Nothing was written. Store the result under a name of its own.";

    private BusinessData() {}

    /** The seed is the one property that an algorithm may both read and write. */
    static void requireDerived(LoadedGraph graph, Layer layer, @Nullable Object seed) {
        GraphFacts.Reads reads = graph.facts().reads();
        String type = layer.type();
        if (type != null && reads.readsType(type)) {
            throw new PublishRefusedException(
                    "The projection reads the relationships '%s', so replacing them would destroy its input. %s"
                            .formatted(type, FIX));
        }
        for (String property : layer.properties()) {
            if (type == null && reads.nodeProperties().contains(property) && !property.equals(seed)) {
                throw new PublishRefusedException(
                        "The projection reads the property '%s', so storing it would destroy its input. %s"
                                .formatted(property, FIX));
            }
        }
        Statement constraints = Statement.of("""
                        SHOW CONSTRAINTS YIELD name, entityType, labelsOrTypes, properties
                        WHERE CASE WHEN $type IS NULL THEN entityType = 'NODE' AND any(key IN properties WHERE key IN $properties)
                              ELSE entityType = 'RELATIONSHIP' AND $type IN labelsOrTypes END
                        RETURN name""").with("type", type).with("properties", layer.properties());
        List<Record> found = graph.held().writerCalls().list(constraints);
        if (!found.isEmpty()) {
            throw new PublishRefusedException("'%s' is under the constraint %s, so it looks like business data. %s"
                    .formatted(layer.name(), found.get(0).get(0).asString(), FIX));
        }
    }

    static PublishRefusedException otherProperties(Layer layer, List<String> found) {
        return new PublishRefusedException(
                "Some '%s' relationships have the properties %s, not %s, so they look like business data. %s"
                        .formatted(layer.name(), found, layer.properties(), FIX));
    }

    /** A score never takes the place of a name or a date. */
    static void requireSameKind(Layer layer, Entry stored, Entry sample) {
        for (int i = 0; i < stored.values.length; i++) {
            Object old = stored.values[i];
            Object fresh = sample.values[i];
            if (old != null && fresh != null && isNumeric(fresh) && !isNumeric(old)) {
                throw new PublishRefusedException(
                        "The property '%s' holds values that are not numbers, so it looks like business data. %s"
                                .formatted(layer.properties().get(i), FIX));
            }
        }
    }

    private static boolean isNumeric(Object value) {
        return value instanceof Number
                || value instanceof double[]
                || (value instanceof List<?> list && list.stream().allMatch(Number.class::isInstance));
    }
}
