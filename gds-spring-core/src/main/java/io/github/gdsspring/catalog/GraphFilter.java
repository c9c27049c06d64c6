package io.github.gdsspring.catalog;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.projection.Filter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * Says which part of a graph to keep. An element must pass every step, and a relationship needs both of its nodes.
 *
 * <pre>{@code
 * GraphFilter.all().nodeLabels("Account").nodes(Filter.atLeast("rank", 0.5)).relationships(Filter.greaterThan("amount", 0));
 * }</pre>
 *
 * @param onNodes what a node must pass
 * @param onRelationships what a relationship must pass
 * @param parameters the values of the expressions
 */
@CheckReturnValue
public record GraphFilter(Conditions onNodes, Conditions onRelationships, Map<String, Number> parameters) {

    private static final Pattern PARAMETER = Pattern.compile("`[^`]*`|'[^']*'|\\$(\\w+)");

    /** Starts with the whole graph. */
    public static GraphFilter all() {
        Conditions none = new Conditions(List.of(), List.of(), List.of());
        return new GraphFilter(none, none, Map.of());
    }

    /** Keeps the nodes with any of these labels. */
    public GraphFilter nodeLabels(String... labels) {
        return new GraphFilter(onNodes.named(labels), onRelationships, parameters);
    }

    /** Keeps the relationships of these types. */
    public GraphFilter relationshipTypes(String... types) {
        return new GraphFilter(onNodes, onRelationships.named(types), parameters);
    }

    /** Keeps the nodes whose property in the graph passes. One without it passes only {@link Filter#notEqualTo}. */
    public GraphFilter nodes(Filter filter) {
        return new GraphFilter(onNodes.and(filter), onRelationships, parameters);
    }

    /** The same for relationships. */
    public GraphFilter relationships(Filter filter) {
        return new GraphFilter(onNodes, onRelationships.and(filter), parameters);
    }

    /**
     * Keeps the nodes {@code n} that pass an expression in GDS's syntax, such as {@code n:Hub OR n.rank > $least}. A
     * comparison of a property with a number means the same as a {@link Filter}.
     */
    public GraphFilter nodes(String expression, Map<String, ? extends Number> values) {
        return new GraphFilter(onNodes.and(expression), onRelationships, bind(expression, values));
    }

    /** As for nodes, with {@code r}. */
    public GraphFilter relationships(String expression, Map<String, ? extends Number> values) {
        return new GraphFilter(onNodes, onRelationships.and(expression), bind(expression, values));
    }

    private Map<String, Number> bind(String expression, Map<String, ? extends Number> values) {
        Map<String, Number> all = new HashMap<>(parameters);
        values.forEach((name, value) -> {
            Number earlier = all.put(name, value);
            if (earlier != null && !earlier.equals(value)) {
                throw new InvalidOptionException(
                        "The filter's parameter '%s' is both %s and %s. Rename one.".formatted(name, earlier, value));
            }
        });
        PARAMETER.matcher(expression).results().map(match -> match.group(1)).forEach(name -> {
            if (name != null && !all.containsKey(name)) {
                throw new InvalidOptionException(
                        "The filter '%s' has no value for $%s. Add it to the map.".formatted(expression, name));
            }
        });
        return Map.copyOf(all);
    }

    /**
     * What one kind of element must pass.
     *
     * @param names the labels or types of which it needs one; empty for any
     * @param filters conditions on its properties
     * @param expressions conditions in GDS's syntax
     */
    public record Conditions(List<String> names, List<Filter> filters, List<String> expressions) {

        private Conditions named(String... given) {
            if (given.length == 0) {
                throw new InvalidOptionException(
                        "The filter's list of names is empty. Give one, or leave the step out.");
            }
            return new Conditions(List.of(given), filters, expressions);
        }

        private Conditions and(Filter filter) {
            Collection<?> values =
                    filter.value() instanceof Collection<?> list && filter.operator() == Filter.Operator.IN
                            ? list
                            : List.of(filter.value());
            if (!values.stream()
                    .allMatch(value -> value instanceof Number number && Double.isFinite(number.doubleValue()))) {
                throw new InvalidOptionException(
                        "The filter on '%s' has the value %s, but a graph compares only finite numbers. Filter the projection instead."
                                .formatted(filter.property(), filter.value()));
            }
            return new Conditions(
                    names, Stream.concat(filters.stream(), Stream.of(filter)).toList(), expressions);
        }

        private Conditions and(String expression) {
            Assert.hasText(expression, "A filter's expression must not be empty");
            return new Conditions(
                    names,
                    filters,
                    Stream.concat(expressions.stream(), Stream.of(expression)).toList());
        }
    }
}
