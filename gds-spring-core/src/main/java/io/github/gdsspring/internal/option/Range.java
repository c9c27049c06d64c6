package io.github.gdsspring.internal.option;

import java.math.BigDecimal;
import java.util.StringJoiner;

/** The numbers that an option takes. */
public record Range(double min, boolean minIncluded, double max, boolean maxIncluded) {

    public static final Range ANY = new Range(Double.NEGATIVE_INFINITY, false, Double.POSITIVE_INFINITY, false);

    public Range atLeast(double bound) {
        return new Range(bound, true, max, maxIncluded);
    }

    public Range above(double bound) {
        return new Range(bound, false, max, maxIncluded);
    }

    public Range atMost(double bound) {
        return new Range(min, minIncluded, bound, true);
    }

    public Range below(double bound) {
        return new Range(min, minIncluded, bound, false);
    }

    boolean contains(double value) {
        return (minIncluded ? value >= min : value > min) && (maxIncluded ? value <= max : value < max);
    }

    /** Returns words such as "a number that is at least 0 and below 1". */
    String describe(String kind) {
        StringJoiner words = new StringJoiner(" and ", kind + " that is ", "").setEmptyValue(kind);
        if (Double.isFinite(min)) {
            words.add((minIncluded ? "at least " : "above ") + plain(min));
        }
        if (Double.isFinite(max)) {
            words.add((maxIncluded ? "at most " : "below ") + plain(max));
        }
        return words.toString();
    }

    private static String plain(double bound) {
        return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    }
}
