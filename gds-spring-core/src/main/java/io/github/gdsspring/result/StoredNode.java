package io.github.gdsspring.result;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node as the database holds it now. Ready-made rows carry these; a record of your own that names only the
 * properties it needs is faster.
 *
 * <p>A node of a graph from Java is not stored: its element id is empty, and its one property is {@code key}.
 *
 * @param elementId the node's element id
 * @param labels its labels
 * @param properties all its properties
 */
public record StoredNode(String elementId, Set<String> labels, Map<String, Object> properties) {

    /** Returns the value of a property, or null if the node has none. */
    public @Nullable Object get(String property) {
        return properties.get(property);
    }
}
