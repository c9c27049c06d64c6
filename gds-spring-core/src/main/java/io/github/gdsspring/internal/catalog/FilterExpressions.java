package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes a filter in GDS's expression language, with its values as parameters.
 *
 * <p>That language takes floats within a tolerance as equal, cuts the fraction off a value that meets an integer, finds a
 * missing integer less than anything, and reads some other property of a type that lacks the one named. So each
 * comparison is built from "greater" and "less", with bounds that make them exact, behind a test of the label or type.
 *
 * @param parameters the user's own values, to which each comparison adds its bounds
 */
record FilterExpressions(NameChecks names, Map<String, @Nullable Object> parameters) {

    private static final double TOLERANCE = 1e-5;
    private static final String NOTHING = "false";
    private static final String FIX = "Project or mutate it. If the graph may lack it, use a Filter with optional().";

    /** Returns the statement that derives a graph from the one whose names these are. */
    static Statement statement(NameChecks names, GraphFilter filter) {
        FilterExpressions writer = new FilterExpressions(names, new HashMap<>(Parameters.convert(filter.parameters())));
        String nodes = allOf(
                filter.onNodes(),
                new Comparisons("n", filter.parameters(), writer::onNodes),
                labels -> Subgraph.of(names.graph(), Map.of(Subgraph.LABELS, labels))
                        .labels());
        String relationships = allOf(
                filter.onRelationships(),
                new Comparisons("r", filter.parameters(), writer::onRelationships),
                types -> Subgraph.of(names.graph(), Map.of(Subgraph.TYPES, types))
                        .types());
        return CatalogStatements.filter(names.graph().name(), nodes, relationships, writer.parameters);
    }

    private String onNodes(Filter filter) {
        if (!filter.isOptional()) {
            names.requireNodeProperties(List.of(filter.property()), FIX);
        }
        ValueKind kind = names.schema().kindOf(filter.property());
        if (kind != null && kind.isList()) {
            throw new InvalidOptionException(
                    "The property '%s' holds lists, which a filter cannot compare.".formatted(filter.property()));
        }
        List<String> labels = owners(names.schema().labels(), properties -> properties.containsKey(filter.property()));
        return guarded("n", labels, filter, kind == ValueKind.INTEGER);
    }

    private String onRelationships(Filter filter) {
        if (!filter.isOptional()) {
            names.requireRelationshipProperty(filter.property(), FIX);
        }
        return guarded(
                "r",
                owners(names.schema().types(), type -> type.properties().contains(filter.property())),
                filter,
                false);
    }

    /** Returns the labels or types that have a property, or the star if all do, which spares each filter their names. */
    private static <T> List<String> owners(Map<String, T> schema, Predicate<T> hasProperty) {
        List<String> owners = schema.entrySet().stream()
                .filter(owner -> hasProperty.test(owner.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        return owners.size() == schema.size() && !owners.isEmpty() ? List.of(Projection.ALL) : owners;
    }

    /** Compares a property only on the labels or types that have it, and only where it has a value. */
    private String guarded(String variable, List<String> owners, Filter condition, boolean isInteger) {
        boolean negates = condition.operator() == Filter.Operator.NOT_EQUAL_TO;
        if (owners.isEmpty()) {
            return negates ? "true" : NOTHING;
        }
        String property = variable + "." + Identifiers.quote(condition.property());
        String present = isInteger
                ? property + " > " + bind(Long.MIN_VALUE)
                : "(%1$s > %2$s OR %1$s < %3$s)".formatted(property, bind(-1.0), bind(1.0));
        Collection<?> values = condition.value() instanceof Collection<?> list ? list : List.of(condition.value());
        List<String> tests = values.stream()
                .map(value -> compare(property, condition.operator(), ((Number) value).doubleValue(), isInteger))
                .toList();
        String test = "%s AND %s AND %s".formatted(anyOf(variable, owners), present, either(tests));
        return negates ? "NOT (" + test + ")" : test;
    }

    /** For "not equal" it returns the test for equality, which is negated together with its guards. */
    private String compare(String property, Filter.Operator operator, double value, boolean isInteger) {
        if (isInteger && Math.abs(value) >= 0x1p53) {
            throw new InvalidOptionException(
                    "GDS cannot compare %s exactly with an integer of 2^53 or more. Filter the projection instead."
                            .formatted(property));
        }
        String greater = "(" + property + " > " + bind(isInteger ? Math.floor(value) : justBelow(value)) + ")";
        String less = "(" + property + " < " + bind(isInteger ? Math.ceil(value) : -justBelow(-value)) + ")";
        return switch (operator) {
            case GREATER_THAN -> greater;
            case LESS_THAN -> less;
            case AT_LEAST -> "(NOT " + less + ")";
            case AT_MOST -> "(NOT " + greater + ")";
            case EQUAL_TO, NOT_EQUAL_TO, IN -> "(NOT (" + greater + " OR " + less + "))";
        };
    }

    /** Returns the bound that the value itself does not exceed by more than the tolerance, but anything greater does. */
    private static double justBelow(double value) {
        double bound = value - TOLERANCE;
        return value - bound > TOLERANCE ? bound + Math.max(Math.ulp(bound), Math.ulp(TOLERANCE)) : bound;
    }

    private String bind(Number value) {
        String name = "gdsValue" + parameters.size();
        parameters.put(name, value);
        return "$" + name;
    }

    private static String anyOf(String variable, List<String> names) {
        if (names.contains(Projection.ALL) || (variable.equals("n") && names.contains(GraphSchema.UNNAMED))) {
            return "true";
        }
        return names.isEmpty()
                ? NOTHING
                : either(names.stream()
                        .map(name -> variable + ":" + Identifiers.quote(name))
                        .toList());
    }

    /** A balanced tree, since GDS would walk a long chain by recursion. */
    private static String either(List<String> tests) {
        int half = tests.size() / 2;
        return half == 0
                ? tests.get(0)
                : "(" + either(tests.subList(0, half)) + " OR " + either(tests.subList(half, tests.size())) + ")";
    }

    private static String allOf(
            GraphFilter.Conditions conditions, Comparisons comparisons, UnaryOperator<List<String>> inGraph) {
        List<String> parts = new ArrayList<>();
        if (!conditions.names().isEmpty()) {
            parts.add(anyOf(comparisons.variable(), inGraph.apply(conditions.names())));
        }
        conditions.filters().stream().map(comparisons.writer()).forEach(parts::add);
        conditions.expressions().stream().map(comparisons::rewrite).forEach(parts::add);
        return parts.isEmpty() ? Projection.ALL : "(" + String.join(") AND (", parts) + ")";
    }
}
