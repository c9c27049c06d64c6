package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.mapping.Conversions;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.TypeSystem;

/** One relationship of a layer, or the properties of one node. */
final class Entry {

    static final long NONE = -1;

    /** The id of a stored relationship or, on the way to the server, of the node to write at. */
    final long id;

    /** The node at which a relationship ends. */
    final long target;

    /** In the order of the layer's properties. */
    final @Nullable Object[] values;

    Entry(long id, long target, @Nullable Object[] values) {
        this.id = id;
        this.target = target;
        this.values = values;
    }

    /** Returns a value in a form that is small and can be compared. */
    static @Nullable Object compact(Value value) {
        TypeSystem types = TypeSystem.getDefault();
        boolean floats = types.LIST().isTypeOf(value)
                && !value.isEmpty()
                && types.FLOAT().isTypeOf(value.get(0));
        return floats ? Conversions.doubles(value) : value.asObject();
    }

    boolean isEmpty() {
        return Stream.of(values).allMatch(Objects::isNull);
    }

    boolean hasValuesOf(Entry other) {
        return Arrays.deepEquals(values, other.values);
    }
}
