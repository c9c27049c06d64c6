package io.github.gdsspring.internal.cypher;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cypher text and its parameters. */
public record Statement(String text, Map<String, @Nullable Object> parameters) {

    public static Statement of(String text) {
        return new Statement(text, Map.of());
    }

    public Statement with(String name, @Nullable Object value) {
        Map<String, @Nullable Object> all = new HashMap<>(parameters);
        all.put(name, value);
        return new Statement(text, all);
    }
}
