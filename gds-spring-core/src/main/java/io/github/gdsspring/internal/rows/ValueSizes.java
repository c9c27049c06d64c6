package io.github.gdsspring.internal.rows;

import org.neo4j.driver.Value;
import org.neo4j.driver.types.TypeSystem;

/** Roughly what the driver's values take of the application's heap. */
final class ValueSizes {

    /** A number, and its place in a list. */
    static final long NUMBER = 28;

    /** What a value of unknown length is taken for until one has been seen: a vector of 1,024 numbers. */
    static final long UNKNOWN = 1024 * NUMBER;

    private static final TypeSystem TYPES = TypeSystem.getDefault();

    private ValueSizes() {}

    /** A list is judged by a few of its elements. */
    static long of(Value value) {
        if (TYPES.LIST().isTypeOf(value)) {
            int size = value.size();
            return 48
                    + (size == 0
                            ? 0
                            : size * (of(value.get(0)) + of(value.get(size / 2)) + of(value.get(size - 1))) / 3);
        }
        if (TYPES.STRING().isTypeOf(value)) {
            return 64L + value.asString().length();
        }
        if (TYPES.BYTES().isTypeOf(value)) {
            return 48L + value.size();
        }
        // Nodes are maps too.
        if (TYPES.MAP().isTypeOf(value)) {
            long bytes = 400;
            for (String key : value.keys()) {
                bytes += 96 + of(value.get(key));
            }
            return bytes;
        }
        return NUMBER;
    }
}
