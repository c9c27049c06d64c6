package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Parameters;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** The invalid values of a relationship property, counted before any aggregation, since SUM would hide them. */
public record WeightCounts(long absent, long nan, long negative, long notNumbers) {

    static final WeightCounts NONE = new WeightCounts(0, 0, 0, 0);

    /** Returns an aggregating expression over the value. */
    public static String aggregate(String value) {
        return Stream.of("%s IS NULL", "%1$s <> %1$s", "%s < 0", "NOT %s IS :: INTEGER | FLOAT")
                .map(test -> "count(CASE WHEN " + test.formatted(value) + " THEN 1 END)")
                .collect(Collectors.joining(", ", "[", "]"));
    }

    public static WeightCounts read(Value counts, String property) {
        WeightCounts read = new WeightCounts(
                counts.get(0).asLong(),
                counts.get(1).asLong(),
                counts.get(2).asLong(),
                counts.get(3).asLong());
        if (read.notNumbers() > 0) {
            throw new InvalidValuesException(
                    "The relationship property '%s' is not a number on %d relationships. Store it as one, or convert it in Projection.cypher."
                            .formatted(property, read.notNumbers()));
        }
        return read;
    }

    /** Returns an expression for the value as a float, with the default for null and NaN. */
    public static String orDefault(String value, @Nullable Object defaultValue, Parameters parameters) {
        return orElse(value, parameters.add(fallback(defaultValue)));
    }

    /** The same with an expression for the default. */
    public static String orElse(String value, String fallback) {
        return "CASE WHEN %1$s IS :: INTEGER NOT NULL | FLOAT NOT NULL AND %1$s = %1$s THEN toFloat(%1$s) ELSE %2$s END"
                .formatted(value, fallback);
    }

    /** Returns what stands in the graph for a missing value. */
    public static double fallback(@Nullable Object defaultValue) {
        return defaultValue instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    public InvalidValueCounts invalid(@Nullable Object defaultValue) {
        long unusable = absent + nan;
        if (defaultValue instanceof Number number && !Double.isNaN(number.doubleValue())) {
            return new InvalidValueCounts(0, negative + (number.doubleValue() < 0 ? unusable : 0));
        }
        return new InvalidValueCounts(unusable, negative);
    }
}
