package io.github.gdsspring.result;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row or summary of any shape, for algorithms that have no generated record. Node columns hold {@link StoredNode}s.
 *
 * @param values the value of each column that is not null
 */
public record Columns(Map<String, Object> values) {

    /** Returns the value of a column, or null if it has none. */
    public @Nullable Object get(String column) {
        return values.get(column);
    }
}
