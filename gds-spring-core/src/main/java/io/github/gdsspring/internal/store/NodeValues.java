package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Property;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.springframework.util.function.SingletonSupplier;

/**
 * The stored values of one property on one label.
 *
 * @param kinds the types among them
 * @param longestList the length of the longest list
 * @param hasEmptyList whether a list is empty, which the server stores as one of texts
 */
public record NodeValues(
        Property property,
        Set<ValueKind> kinds,
        long present,
        long absent,
        long nan,
        long longestList,
        boolean hasEmptyList) {

    private static final Map<String, ValueKind> KINDS = Map.of(
            "INTEGER", ValueKind.INTEGER,
            "FLOAT", ValueKind.FLOAT,
            "LIST<INTEGER>", ValueKind.INTEGER_LIST,
            "LIST<NOTHING>", ValueKind.INTEGER_LIST,
            "LIST<FLOAT>", ValueKind.FLOAT_LIST);

    private static final String GROUPS = """
            COLLECT { %s WHERE value IS NOT NULL OR %s
              WITH %svalueType(value) AS type, count(*) AS nodes, count(CASE WHEN value <> value THEN 1 END) AS nans,
                max(CASE WHEN value IS :: LIST<ANY> NOT NULL THEN size(value) ELSE 0 END) AS length
              RETURN {%stype: type, nodes: nodes, nan: nans, length: length} }""";

    /** Asks for the values of each label's properties, which come by the name of the label. */
    static Supplier<Map<String, List<NodeValues>>> ask(BatchedQuery query, KnownNames known) {
        List<NodeSelection> selections = known.nodes().stream()
                .filter(selection -> !selection.properties().isEmpty())
                .toList();
        Groups groups = selections.stream()
                                .mapToInt(selection -> selection.properties().size())
                                .sum()
                        <= SelectionTable.FEW
                ? askEach(query, selections)
                : askInOneScan(query, known, selections);
        return () -> IntStream.range(0, selections.size())
                .boxed()
                .collect(Collectors.toMap(at -> selections.get(at).name(), at -> {
                    NodeSelection selection = selections.get(at);
                    return IntStream.range(0, selection.properties().size())
                            .mapToObj(index ->
                                    read(selection, selection.properties().get(index), groups.of(at, index)))
                            .toList();
                }));
    }

    private static Groups askEach(BatchedQuery query, List<NodeSelection> selections) {
        List<List<Supplier<Value>>> answers = selections.stream()
                .map(selection -> selection.properties().stream()
                        .map(property -> "MATCH (n) WHERE %s WITH n, %s AS value"
                                .formatted(
                                        Conditions.member("n", selection, query.parameters()),
                                        Conditions.property("n", property.storedName())))
                        .map(values -> query.add(GROUPS.formatted(values, Existence.ofNode("n"), "", "")))
                        .toList())
                .toList();
        return (at, index) -> answers.get(at).get(index).get().values();
    }

    private static Groups askInOneScan(BatchedQuery query, KnownNames known, List<NodeSelection> selections) {
        String values =
                "MATCH (n%s) UNWIND %s AS at UNWIND range(0, size(%3$s[at]) - 1) AS index WITH n, at, index, n[%3$s[at][index]] AS value"
                        .formatted(
                                known.anyLabel(selections),
                                SelectionTable.ofNodes(selections, query.parameters())
                                        .taking("n"),
                                query.parameters()
                                        .add(selections.stream()
                                                .map(selection -> selection.properties().stream()
                                                        .map(Property::storedName)
                                                        .toList())
                                                .toList()));
        Supplier<Value> answer =
                query.add(GROUPS.formatted(values, Existence.ofNode("n"), "at, index, ", "of: [at, index], "));
        SingletonSupplier<Map<List<Integer>, List<Value>>> sorted =
                SingletonSupplier.of(() -> answer.get().asList(group -> group).stream()
                        .collect(Collectors.groupingBy(group -> group.get("of").asList(Value::asInt))));
        return (at, index) -> sorted.obtain().getOrDefault(List.of(at, index), List.of());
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
        ValueKind widest = all.stream().max(Comparator.naturalOrder()).orElse(null);
        Property.Conversion conversion = onEachLabel.stream()
                .map(values -> values.property().conversion())
                .max(Comparator.naturalOrder())
                .orElse(Property.Conversion.NONE);
        return widest == null
                ? null
                : switch (conversion) {
                    case NONE -> widest;
                    case TO_FLOAT -> widest.isList() ? ValueKind.FLOAT_LIST : ValueKind.FLOAT;
                    case TO_INTEGER -> widest.isList() ? ValueKind.INTEGER_LIST : ValueKind.INTEGER;
                };
    }

    /** Tells whether GDS can read the values as they are: it fails on a 1 beside a 1.5, and defaults no NaN. */
    public boolean loadsNatively(@Nullable ValueKind common) {
        return common != null
                && kinds.equals(Set.of(common))
                && !hasEmptyList
                && !List.of().equals(property.defaultValue())
                && (nan == 0 || property.defaultValue() == null);
    }

    /** Returns the default in the type of the values. */
    public @Nullable Object defaultAs(ValueKind kind) {
        Object fallback = property.defaultValue();
        boolean isFloat = kind == ValueKind.FLOAT || kind == ValueKind.FLOAT_LIST;
        Function<Object, Object> convert =
                number -> isFloat ? (Object) ((Number) number).doubleValue() : (Object) ((Number) number).longValue();
        if (fallback instanceof List<?> list) {
            return isFloat && list.isEmpty() ? null : list.stream().map(convert).toList();
        }
        return fallback == null ? null : convert.apply(fallback);
    }

    public InvalidValueCounts invalid() {
        return new InvalidValueCounts(property.defaultValue() == null ? absent + nan : 0, 0);
    }

    private static NodeValues read(NodeSelection selection, Property property, Iterable<Value> groups) {
        Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);
        long present = 0;
        long absent = 0;
        long nan = 0;
        long longest = 0;
        boolean hasEmptyList = false;
        for (Value group : groups) {
            String type = group.get("type").asString().replace(" NOT NULL", "");
            long nodes = group.get("nodes").asLong();
            ValueKind kind = KINDS.get(type);
            if (type.equals("NULL")) {
                absent += nodes;
            } else if (kind == null) {
                throw new InvalidValuesException(
                        "The property '%s' has the type %s on %d '%s' nodes, but a graph holds only numbers and lists of numbers. To read it with a result, name it in the row's record instead."
                                .formatted(property.storedName(), type, nodes, selection.label()));
            } else {
                kinds.add(kind);
                hasEmptyList |= type.equals("LIST<NOTHING>");
                present += nodes;
                nan += group.get("nan").asLong();
                longest = Math.max(longest, group.get("length").asLong());
            }
        }
        return new NodeValues(property, kinds, present, absent, nan, longest, hasEmptyList);
    }

    /** The answer for one property of one selection, by their positions: a group for each type of value. */
    private interface Groups {
        Iterable<Value> of(int selection, int property);
    }
}
