package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Property;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * The stored values of one property on one label.
 *
 * @param kinds the types among them
 * @param longestList the length of the longest list
 */
public record NodeValues(
        Property property, Set<ValueKind> kinds, long present, long absent, long nan, long longestList) {

    private static final Map<String, ValueKind> KINDS = Map.of(
            "INTEGER", ValueKind.INTEGER,
            "FLOAT", ValueKind.FLOAT,
            "LIST<INTEGER>", ValueKind.INTEGER_LIST,
            "LIST<NOTHING>", ValueKind.INTEGER_LIST,
            "LIST<FLOAT>", ValueKind.FLOAT_LIST);

    static Supplier<NodeValues> ask(BatchedQuery query, NodeSelection selection, Property property) {
        Supplier<Value> answer = query.add("""
                COLLECT { MATCH (n) WHERE %s WITH n, %s AS value WHERE value IS NOT NULL OR %s
                  WITH valueType(value) AS type, count(*) AS nodes, count(CASE WHEN value <> value THEN 1 END) AS nans,
                    max(CASE WHEN value IS :: LIST<ANY> NOT NULL THEN size(value) ELSE 0 END) AS length
                  RETURN {type: type, nodes: nodes, nan: nans, length: length} }""".formatted(
                        Conditions.member("n", selection, query.parameters()),
                        Conditions.property("n", property.storedName()),
                        Existence.ofNode("n")));
        return () -> read(selection, property, answer.get());
    }

    /** Returns the one type that holds the values and defaults of a property on all labels, or null if there are none. */
    static @Nullable ValueKind commonKind(List<NodeValues> onEachLabel) {
        Set<ValueKind> all = EnumSet.noneOf(ValueKind.class);
        for (NodeValues values : onEachLabel) {
            all.addAll(values.kinds());
            Object fallback = values.property().defaultValue();
            if (fallback instanceof List<?> list) {
                all.add(list.stream().allMatch(Long.class::isInstance) ? ValueKind.INTEGER_LIST : ValueKind.FLOAT_LIST);
            } else if (fallback != null) {
                all.add(fallback instanceof Long ? ValueKind.INTEGER : ValueKind.FLOAT);
            }
        }
        if (all.stream().map(ValueKind::isList).distinct().count() > 1) {
            throw new InvalidValuesException(
                    "The node property '%s' mixes numbers and lists, in its values or its default. Make them all one or the other."
                            .formatted(onEachLabel.get(0).property().name()));
        }
        return all.stream().max(Comparator.naturalOrder()).orElse(null);
    }

    /** Tells whether GDS can read the values as they are: it fails on a 1 beside a 1.5, and defaults no NaN. */
    public boolean loadsNatively(@Nullable ValueKind common) {
        return common != null && kinds.equals(Set.of(common)) && (nan == 0 || property.defaultValue() == null);
    }

    /** Returns the default in the type of the values. */
    public @Nullable Object defaultAs(ValueKind kind) {
        Object fallback = property.defaultValue();
        if (fallback instanceof List<?> list && kind == ValueKind.FLOAT_LIST) {
            return list.stream()
                    .map(element -> ((Number) element).doubleValue())
                    .toList();
        }
        return fallback instanceof Number number && kind == ValueKind.FLOAT ? (Object) number.doubleValue() : fallback;
    }

    public InvalidValueCounts invalid() {
        return new InvalidValueCounts(property.defaultValue() == null ? absent + nan : 0, 0);
    }

    private static NodeValues read(NodeSelection selection, Property property, Value groups) {
        Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);
        long present = 0;
        long absent = 0;
        long nan = 0;
        long longest = 0;
        for (Value group : groups.values()) {
            String type = group.get("type").asString().replace(" NOT NULL", "");
            long nodes = group.get("nodes").asLong();
            ValueKind kind = KINDS.get(type);
            if (type.equals("NULL")) {
                absent += nodes;
            } else if (kind == null) {
                throw new InvalidValuesException(
                        "The property '%s' is a %s on %d '%s' nodes, but a graph holds only numbers and lists of numbers. To read it with a result, name it in the row's record instead."
                                .formatted(property.storedName(), type, nodes, selection.label()));
            } else {
                kinds.add(kind);
                present += nodes;
                nan += group.get("nan").asLong();
                longest = Math.max(longest, group.get("length").asLong());
            }
        }
        return new NodeValues(property, kinds, present, absent, nan, longest);
    }
}
