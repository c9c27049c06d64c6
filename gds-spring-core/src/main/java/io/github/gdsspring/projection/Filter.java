package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.text.Messages;
import java.util.Collection;
import java.util.Objects;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * A condition on a stored property. Its value travels as a parameter, and an element without the property
 * fails it, except for {@link #notEqualTo}.
 *
 * <p>An {@code Instant} is compared as a zoned date-time, an enum or {@code UUID} as text. A value that cannot be
 * compared with what is stored is an error, not an empty graph.
 *
 * @param property the property, which need not be projected
 * @param operator the comparison
 * @param value what the property is compared with
 * @param isOptional whether the database, or in a {@code GraphFilter} the graph, may not know the property
 */
@CheckReturnValue
public record Filter(String property, Operator operator, Object value, boolean isOptional) {

    public Filter {
        Assert.hasText(property, "A filter's property must not be empty");
        Assert.notNull(
                value,
                () -> "The filter on '" + Messages.start(property) + "' has a null value, which nothing matches");
        value = Objects.requireNonNull(Parameters.convert(value));
    }

    public static Filter equalTo(String property, Object value) {
        return new Filter(property, Operator.EQUAL_TO, value, false);
    }

    /** An element without the property passes, as in "the status is not VOID". */
    public static Filter notEqualTo(String property, Object value) {
        return new Filter(property, Operator.NOT_EQUAL_TO, value, false);
    }

    public static Filter atLeast(String property, Object value) {
        return new Filter(property, Operator.AT_LEAST, value, false);
    }

    public static Filter atMost(String property, Object value) {
        return new Filter(property, Operator.AT_MOST, value, false);
    }

    public static Filter greaterThan(String property, Object value) {
        return new Filter(property, Operator.GREATER_THAN, value, false);
    }

    public static Filter lessThan(String property, Object value) {
        return new Filter(property, Operator.LESS_THAN, value, false);
    }

    public static Filter in(String property, Collection<?> values) {
        if (values.isEmpty()) {
            throw new InvalidOptionException(
                    "The filter on '%s' has an empty list, which nothing matches. Give a value or leave the filter out."
                            .formatted(property));
        }
        return new Filter(property, Operator.IN, values, false);
    }

    /**
     * Accepts that the property may be unknown, as before the first road is closed. No element has it then, so all pass
     * {@link #notEqualTo}, and none any other filter. Otherwise an unknown property is taken for a misspelling.
     */
    public Filter optional() {
        return new Filter(property, operator, value, true);
    }

    /** Leaves out {@link #optional}, which changes no selection. */
    @Override
    public String toString() {
        // The records of stored results hold a digest of this text, so it must never change.
        return "Filter[property=" + property + ", operator=" + operator + ", value=" + value + "]";
    }

    /** The comparisons. */
    public enum Operator {
        EQUAL_TO,
        NOT_EQUAL_TO,
        AT_LEAST,
        AT_MOST,
        GREATER_THAN,
        LESS_THAN,
        IN
    }
}
