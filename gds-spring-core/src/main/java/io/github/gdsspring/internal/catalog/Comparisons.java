package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.projection.Filter;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the comparisons in a user's expression as filters, so that they mean the same. Left to GDS, they would be
 * inexact, and would read another property where a type lacks the one named.
 *
 * @param variable the name of the element in the expression
 * @param values the expression's parameters
 * @param writer gives the text for a filter
 */
record Comparisons(String variable, Map<String, Number> values, Function<Filter, String> writer) {

    private static final String QUOTED = "(?:`[^`]*`)+";
    private static final String OPERAND =
            "(?:[nr]\\.(?:\\w+|" + QUOTED + ")|\\$\\w+|-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?)(?![\\w.`])";
    private static final Pattern COMPARISON = Pattern.compile(
            QUOTED + "|(?<![-\\w.$<>=])(" + OPERAND + ")\\s*(<=|>=|<>|!=|=|<|>)\\s*(" + OPERAND + ")(?!\\s*[<>=!])");

    String rewrite(String expression) {
        return COMPARISON
                .matcher(expression)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? match.group()
                                : rewrite(match.group(), match.group(1), match.group(2), match.group(3))));
    }

    private String rewrite(String whole, String left, String symbol, String right) {
        String leftProperty = property(left);
        String rightProperty = property(right);
        if (leftProperty != null && rightProperty != null) {
            String present = "%s AND %s".formatted(has(leftProperty), has(rightProperty));
            return operator(symbol, false) == Filter.Operator.NOT_EQUAL_TO
                    ? "(NOT (%s) OR %s)".formatted(present, whole)
                    : "(%s AND %s)".formatted(present, whole);
        }
        String property = leftProperty != null ? leftProperty : rightProperty;
        Number value = number(leftProperty != null ? right : left);
        // A filter takes neither infinity nor the largest integers.
        return property == null || value == null || !(Math.abs(value.doubleValue()) < 0x1p53)
                ? whole
                : "(" + writer.apply(new Filter(property, operator(symbol, leftProperty == null), value, false)) + ")";
    }

    private String has(String property) {
        return "((%s) OR (%s))"
                .formatted(writer.apply(Filter.atLeast(property, 0)), writer.apply(Filter.lessThan(property, 0)));
    }

    private @Nullable String property(String operand) {
        if (!operand.startsWith(variable + ".")) {
            return null;
        }
        String name = operand.substring(variable.length() + 1);
        return name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }

    private @Nullable Number number(String operand) {
        if (operand.startsWith("$")) {
            return values.get(operand.substring(1));
        }
        return Character.isLetter(operand.charAt(0)) ? null : Double.valueOf(operand);
    }

    private static Filter.Operator operator(String symbol, boolean mirrored) {
        return switch (symbol) {
            case "=" -> Filter.Operator.EQUAL_TO;
            case "<" -> mirrored ? Filter.Operator.GREATER_THAN : Filter.Operator.LESS_THAN;
            case ">" -> mirrored ? Filter.Operator.LESS_THAN : Filter.Operator.GREATER_THAN;
            case "<=" -> mirrored ? Filter.Operator.AT_LEAST : Filter.Operator.AT_MOST;
            case ">=" -> mirrored ? Filter.Operator.AT_MOST : Filter.Operator.AT_LEAST;
            default -> Filter.Operator.NOT_EQUAL_TO;
        };
    }
}
