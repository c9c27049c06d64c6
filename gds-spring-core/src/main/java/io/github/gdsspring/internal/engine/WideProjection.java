package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.store.Conditions;
import io.github.gdsspring.internal.store.Existence;
import io.github.gdsspring.internal.store.NodeValues;
import io.github.gdsspring.internal.store.SelectionTable;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.internal.store.WeightCounts;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a {@link FilteredProjection} with many labels or types, which look each element up in a
 * {@link SelectionTable}. Only the names of properties are in the text, since Cypher cannot compute a map's keys.
 */
record WideProjection(StoreSurvey survey, Parameters parameters) {

    /** The aggregates that are taken of each merged weight. A count is a sum of ones. */
    private static final String MERGED = "[sum(values[%1$d]), min(values[%1$d]), max(values[%1$d])]";

    /** Returns one branch for each direction, with and without merging. */
    String branches(List<RelationshipSelection> selections) {
        Map<List<Object>, List<RelationshipSelection>> alike = selections.stream()
                .collect(Collectors.groupingBy(
                        selection -> List.of(FilteredProjection.Direction.of(selection), selection.mergesParallel()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return alike.values().stream().map(this::branch).collect(Collectors.joining());
    }

    /** Returns clauses that add the node's labels and values. They end in a WITH. */
    String nodeData(String node) {
        List<NodeSelection> selections = survey.known().nodes();
        List<String> names = survey.kinds().keySet().stream().sorted().toList();
        String labels =
                selections.stream().allMatch(selection -> selection.name().equals(Projection.ALL))
                        ? "null"
                        : "[name IN [at IN %sAt | %s[at]] WHERE name <> '*']"
                                .formatted(
                                        node,
                                        parameters.add(selections.stream()
                                                .map(NodeSelection::name)
                                                .toList()));
        String start = "WITH *, %s AS %sAt\nWITH *, %s AS %2$sLabels, "
                .formatted(SelectionTable.ofNodes(selections, parameters).taking(node), node, labels);
        // A node that has left the projection since it was matched would otherwise be loaded without a label.
        String end = "\nWITH * WHERE %1$s IS NULL OR size(%1$sAt) > 0\nWITH *".formatted(node);
        if (names.isEmpty()) {
            return start + "null AS " + node + "Values" + end;
        }
        String stored = node + "[p.stored]";
        return start
                + """
                [name IN %2$s | [p IN [%3$s[reduce(first = null, at IN %1$sAt |
                          CASE WHEN %3$s[at][name] IS NULL OR first < at THEN first ELSE at END)][name]] WHERE p IS NOT NULL |
                  CASE p.kind WHEN 'FLOAT' THEN %4$s ELSE coalesce(CASE p.kind %5$s END, p.fallback) END][0]] AS %1$sList%6$s, %7$s AS %1$sValues""".formatted(
                        node,
                        parameters.add(names),
                        parameters.add(selections.stream().map(this::properties).toList()),
                        WeightCounts.orElse(stored, "p.fallback"),
                        Stream.of(ValueKind.INTEGER, ValueKind.INTEGER_LIST, ValueKind.FLOAT_LIST)
                                .map(kind ->
                                        "WHEN '%s' THEN %s".formatted(kind, FilteredProjection.converted(stored, kind)))
                                .collect(Collectors.joining(" ")),
                        end,
                        map(names, node + "List"));
    }

    private Map<String, Object> properties(NodeSelection selection) {
        Map<String, Object> byName = new HashMap<>();
        for (NodeValues values : survey.valuesOf(selection)) {
            ValueKind kind = survey.kindOf(values.property().name());
            if (kind != null) {
                Object fallback = values.defaultAs(kind);
                Map<String, @Nullable Object> row = new HashMap<>();
                row.put("stored", values.property().storedName());
                row.put("kind", kind.name());
                row.put("fallback", kind == ValueKind.FLOAT ? (Object) WeightCounts.fallback(fallback) : fallback);
                byName.put(values.property().name(), row);
            }
        }
        return byName;
    }

    private String branch(List<RelationshipSelection> selections) {
        List<List<String>> shapes =
                selections.stream().map(WideProjection::weightNames).distinct().toList();
        String types = parameters.add(
                selections.stream().map(selection -> row(selection, shapes)).toList());
        String merging = "";
        if (selections.get(0).mergesParallel()) {
            merging =
                    "WITH target, at, count(*) AS parallel, [%s] AS merged WITH target, at, [i IN range(0, size(%2$s[at].weights) - 1) | merged[i][%2$s[at].weights[i].merge]] AS values"
                            .formatted(
                                    IntStream.range(
                                                    0,
                                                    shapes.stream()
                                                            .mapToInt(List::size)
                                                            .max()
                                                            .orElse(0))
                                            .mapToObj(MERGED::formatted)
                                            .collect(Collectors.joining(", ")),
                                    types);
        }
        return """

                UNION ALL %1$s %2$s UNWIND %3$s AS at
                  WITH r, target, at, [w IN %4$s[at].weights | CASE WHEN NOT w.counts THEN %5$s
                    WHEN w.stored = '*' OR r[w.stored] IS NOT NULL THEN 1.0 ELSE 0.0 END] AS values WHERE %6$s
                  %7$s
                  RETURN target, CASE WHEN %4$s[at].name <> '*' THEN %4$s[at].name END AS type, CASE %4$s[at].shape%8$s END AS properties""".formatted(
                FilteredProjection.Direction.of(selections.get(0))
                        .match(survey.known().anyType(selections)),
                Conditions.member("target", survey.known().nodes(), parameters),
                SelectionTable.ofTypes(selections, parameters).taking("r"),
                types,
                WeightCounts.orElse("r[w.stored]", "w.fallback"),
                Existence.ofRelationship("r"),
                merging,
                IntStream.range(0, shapes.size())
                        .mapToObj(shape -> " WHEN %d THEN %s".formatted(shape, map(shapes.get(shape), "values")))
                        .collect(Collectors.joining()));
    }

    private static Map<String, Object> row(RelationshipSelection selection, List<List<String>> shapes) {
        List<Map<String, Object>> weights = selection.properties().stream()
                .map(property -> Map.<String, Object>of(
                        "stored",
                        property.storedName(),
                        "fallback",
                        WeightCounts.fallback(property.defaultValue()),
                        "counts",
                        property.aggregation() == Aggregation.COUNT,
                        "merge",
                        switch (property.aggregation()) {
                            case SUM, COUNT -> 0;
                            case MAX -> 2;
                            default -> 1;
                        }))
                .toList();
        return Map.of("name", selection.name(), "shape", shapes.indexOf(weightNames(selection)), "weights", weights);
    }

    private static List<String> weightNames(RelationshipSelection selection) {
        return selection.properties().stream().map(Property::name).toList();
    }

    /** Returns a map that gives these names to the elements of a list, or null for none. */
    private static String map(List<String> names, String list) {
        return names.isEmpty()
                ? "null"
                : IntStream.range(0, names.size())
                        .mapToObj(index -> "%s: %s[%d]".formatted(Identifiers.quote(names.get(index)), list, index))
                        .collect(Collectors.joining(", ", "{", "}"));
    }
}
