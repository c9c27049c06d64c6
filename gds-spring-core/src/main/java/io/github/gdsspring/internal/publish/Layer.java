package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.store.result.ResultName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a result is stored.
 *
 * @param type the relationship type, or null for node properties
 * @param communities those of the properties that are community ids, and how each gets its ids
 */
record Layer(@Nullable String type, List<String> properties, Map<String, Ids> communities) {

    /** The community of the nodes that have none, under {@link Ids#LASTING_BUT_NOISE}. */
    static final long NOISE = -1;

    Layer {
        properties.forEach(Identifiers::quote);
    }

    static Layer of(@Nullable String type, List<String> properties) {
        return new Layer(type, properties, Map.of());
    }

    boolean isRelationships() {
        return type != null;
    }

    String name() {
        return type != null ? type : String.join(",", properties);
    }

    /** Returns the names that have a record each. */
    List<ResultName> names() {
        return type != null
                ? List.of(ResultName.ofType(type))
                : properties.stream().map(ResultName::ofProperty).toList();
    }

    /** How communities get their stored ids. */
    enum Ids {
        /** From the stored communities, or else from the record's counter. */
        LASTING,
        /** The same, but -1 is no community and stays. */
        LASTING_BUT_NOISE,
        /** As the algorithm gave them. */
        AS_GIVEN
    }
}
