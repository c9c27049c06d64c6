package io.github.gdsspring.internal.store;

/**
 * The values of a property that an algorithm may not be able to use.
 *
 * @param missing those that are missing or NaN, and have no default
 */
public record InvalidValueCounts(long missing, long negative) {

    public static final InvalidValueCounts NONE = new InvalidValueCounts(0, 0);
}
