package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.List;
import java.util.stream.Collectors;

/** The Cypher for "this node, or relationship, belongs to the projection". */
public final class Conditions {

    /** The label of the records of stored results. */
    public static final String RECORD_LABEL = "GdsSpringResult";

    /** The nodes in which the library keeps its locks and records, which are nobody's data. */
    public static final List<String> OWN_LABELS = List.of("shedlock", RECORD_LABEL);

    private Conditions() {}

    public static String member(String node, List<NodeSelection> selections, Parameters parameters) {
        return selections.stream()
                .map(selection -> member(node, selection, parameters))
                .collect(Collectors.joining(" OR ", "(", ")"));
    }

    public static String member(String node, NodeSelection selection, Parameters parameters) {
        String label = selection.label().equals(Projection.ALL)
                ? "NOT %s:(%s)".formatted(node, String.join("|", OWN_LABELS))
                : node + label(selection);
        return selection.filters().isEmpty()
                ? label
                : "(" + label + " AND " + all(node, selection.filters(), parameters) + ")";
    }

    public static String all(String element, List<Filter> filters, Parameters parameters) {
        return filters.isEmpty()
                ? "true"
                : filters.stream()
                        .map(filter -> test(element, filter, parameters))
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

    private static String test(String element, Filter filter, Parameters parameters) {
        String test = property(element, filter.property()) + operator(filter) + parameters.add(filter.value());
        // "Status is not VOID" is meant to keep what has no status.
        return filter.operator() == Filter.Operator.NOT_EQUAL_TO ? "coalesce(" + test + ", true)" : test;
    }

    private static String token(String name) {
        return name.equals(Projection.ALL) ? "" : ":" + Identifiers.quote(name);
    }

    private static String operator(Filter filter) {
        return switch (filter.operator()) {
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
