package io.github.gdsspring.internal.publish;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where results are stored.
 *
 * @param type the relationship type, or null for node properties
 * @param properties the properties
 * @param communities those of them that are community ids
 */
record Layer(@Nullable String type, List<String> properties, Set<String> communities) {

    boolean isRelationships() {
        return type != null;
    }

    String name() {
        return type != null ? type : String.join(",", properties);
    }
}
