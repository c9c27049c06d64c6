package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Parameters;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * A property to project, for when its name alone does not say enough.
 *
 * @param name its name in the graph
 * @param storedName its name in the database
 * @param defaultValue stands in where it is missing or NaN
 * @param isOptional whether the database may never have seen it
 * @param aggregation how parallel relationships are merged
 * @param conversion the type of number that a node's value is loaded as
 */
@CheckReturnValue
public record Property(
        String name,
        String storedName,
        @Nullable Object defaultValue,
        boolean isOptional,
        Aggregation aggregation,
        Conversion conversion) {

    public Property {
        Assert.hasText(name, "A property's name must not be empty");
        Assert.hasText(storedName, "A property's name must not be empty");
    }

    /** Selects a stored property. */
    public static Property named(String name) {
        return new Property(name, name, null, false, Aggregation.NONE, Conversion.NONE);
    }

    /** Gives it another name in the graph. */
    public Property as(String graphName) {
        return new Property(graphName, storedName, defaultValue, isOptional, aggregation, conversion);
    }

    /** Sets the value that stands in for a missing one: a number or, on nodes, a list or array of numbers. */
    public Property defaultValue(Object value) {
        Object converted = Parameters.convert(value);
        List<?> elements = converted instanceof List<?> list ? list : Collections.singletonList(converted);
        if (!elements.stream().allMatch(Number.class::isInstance)) {
            throw new InvalidOptionException(
                    "The default of '%s' is %s, but a graph holds only numbers and lists of numbers."
                            .formatted(name, converted));
        }
        return new Property(name, storedName, converted, isOptional, aggregation, conversion);
    }

    /** Accepts that the database may never have seen this property, as on the first run of a seeded algorithm. */
    public Property optional() {
        return new Property(name, storedName, defaultValue, true, aggregation, conversion);
    }

    /** Merges parallel relationships. */
    public Property aggregation(Aggregation how) {
        return new Property(name, storedName, defaultValue, isOptional, how, conversion);
    }

    /** Loads a node's integers as floats, also in a list. A relationship's values are always floats. */
    public Property toFloat() {
        return new Property(name, storedName, defaultValue, isOptional, aggregation, Conversion.TO_FLOAT);
    }

    /** Loads a node's floats as integers, also in a list. Any fraction is cut off, as by Cypher's {@code toInteger}. */
    public Property toInteger() {
        return new Property(name, storedName, defaultValue, isOptional, aggregation, Conversion.TO_INTEGER);
    }

    /** The type of number that a value is loaded as. */
    public enum Conversion {
        /** The stored one, or floats where there are both. */
        NONE,
        TO_FLOAT,
        TO_INTEGER
    }
}
