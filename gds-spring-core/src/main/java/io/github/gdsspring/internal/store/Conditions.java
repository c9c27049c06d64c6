package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The Cypher for "this node, or relationship, belongs to the projection". */
public final class Conditions {

    /** The label of the records of stored results. */
    public static final String RECORD_LABEL = "GdsSpringResult";

    /** The nodes in which the library keeps its locks and records, which are nobody's data. */
    public static final List<String> OWN_LABELS = List.of("shedlock", RECORD_LABEL);

    /** The planner multiplies out alternatives that each have several conditions. */
    private static final int FEW_ALTERNATIVES = 3;

    private Conditions() {}

    public static String member(String node, List<NodeSelection> selections, Parameters parameters) {
        if (!areFew(selections)) {
            return "size(%s) > 0"
                    .formatted(SelectionTable.ofNodes(selections, parameters).taking(node));
        }
        Map<List<Filter>, String> labelsByFilters = new LinkedHashMap<>();
        selections.forEach(selection -> labelsByFilters.merge(
                selection.filters(), hasLabel(node, selection.label()), (one, other) -> one + " OR " + other));
        return labelsByFilters.entrySet().stream()
                .map(alike -> alike.getKey().isEmpty()
                        ? alike.getValue()
                        : "((%s) AND %s)".formatted(alike.getValue(), all(node, alike.getKey(), parameters)))
                .collect(Collectors.joining(" OR ", "(", ")"));
    }

    public static String member(String node, NodeSelection selection, Parameters parameters) {
        return member(node, List.of(selection), parameters);
    }

    /** Tells whether the selections are spelt out, and not looked up in a {@link SelectionTable}. */
    static boolean areFew(List<NodeSelection> selections) {
        return selections.size() <= SelectionTable.FEW
                && selections.stream()
                                .map(NodeSelection::filters)
                                .filter(filters -> !filters.isEmpty())
                                .distinct()
                                .count()
                        <= FEW_ALTERNATIVES;
    }

    static String hasLabel(String node, String label) {
        return label.equals(Projection.ALL)
                ? "NOT %s:(%s)".formatted(node, String.join("|", OWN_LABELS))
                : node + token(label);
    }

    public static String all(String element, List<Filter> filters, Parameters parameters) {
        return filters.isEmpty()
                ? "true"
                : filters.stream()
                        .map(filter -> test(
                                property(element, filter.property()),
                                filter.operator(),
                                parameters.add(filter.value())))
                        .collect(Collectors.joining(" AND "));
    }

    public static String property(String element, String name) {
        return element + "." + Identifiers.quote(name);
    }

    /** Returns the label with its colon, or nothing for all labels. */
    static String label(NodeSelection selection) {
        return token(selection.label());
    }

    /** Returns the type with its colon, or nothing for all types. */
    public static String type(RelationshipSelection selection) {
        return token(selection.type());
    }

    static String test(String stored, Filter.Operator operator, String value) {
        String test = stored + symbol(operator) + value;
        // "Status is not VOID" is meant to keep what has no status.
        return operator == Filter.Operator.NOT_EQUAL_TO ? "coalesce(" + test + ", true)" : test;
    }

    static String token(String name) {
        return name.equals(Projection.ALL) ? "" : ":" + Identifiers.quote(name);
    }

    private static String symbol(Filter.Operator operator) {
        return switch (operator) {
            case EQUAL_TO -> " = ";
            case NOT_EQUAL_TO -> " <> ";
            case AT_LEAST -> " >= ";
            case AT_MOST -> " <= ";
            case GREATER_THAN -> " > ";
            case LESS_THAN -> " < ";
            case IN -> " IN ";
        };
    }
}
