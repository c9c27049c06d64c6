package io.github.gdsspring.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The values of a property that an algorithm may not be able to use.
 *
 * @param missing those that are missing or NaN, and have no default
 * @param summed the stored property, if GDS has summed it and so given 0 to whatever was deleted as it loaded
 */
public record InvalidValueCounts(
        long missing, long negative, @Nullable String summed) {

    public static final InvalidValueCounts NONE = new InvalidValueCounts(0, 0);

    public InvalidValueCounts(long missing, long negative) {
        this(missing, negative, null);
    }

    public InvalidValueCounts inSumOf(String storedProperty) {
        return new InvalidValueCounts(missing, negative, storedProperty);
    }
}
