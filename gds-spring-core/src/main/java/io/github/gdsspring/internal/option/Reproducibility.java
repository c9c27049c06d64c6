package io.github.gdsspring.internal.option;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** What {@code reproducible()} means, for every value that has it: one thread, and a fixed seed where none is set. */
public final class Reproducibility {

    public static final long SEED = 42;

    private static final long THREADS = 1;

    private Reproducibility() {}

    static void apply(Map<String, Object> options, Collection<String> seedOptions) {
        options.put("concurrency", THREADS);
        seedOptions.forEach(key -> options.putIfAbsent(key, SEED));
    }

    /** Returns a copy that writes on one thread too. The instance-wide switch adds this; {@code reproducible()} does not. */
    public static Map<String, Object> withOneWriter(Map<String, Object> options) {
        Map<String, Object> changed = new HashMap<>(options);
        changed.replace("writeConcurrency", THREADS);
        return changed;
    }
}
