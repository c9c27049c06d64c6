package io.github.gdsspring.internal.cypher;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cypher text and its parameters. */
public record Statement(String text, Map<String, @Nullable Object> parameters) {

    public static Statement of(String text) {
        return new Statement(text, Map.of());
    }

    /** Takes a user's own query, whose parameters may be of types that the driver refuses. */
    public static Statement ofUser(String text, Map<String, ?> parameters) {
        return new Statement(text, Parameters.convert(parameters));
    }

    /** Returns this statement continued by more Cypher, which runs in the same round trip. */
    public Statement followedBy(String more) {
        return new Statement(text + more, parameters);
    }

    public Statement with(Map<String, ? extends @Nullable Object> values) {
        Map<String, @Nullable Object> all = new HashMap<>(parameters);
        all.putAll(values);
        return new Statement(text, all);
    }

    public Statement with(String name, @Nullable Object value) {
        return with(Collections.singletonMap(name, value));
    }
}
