package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.ReplaceOptions.Gate;
import io.github.gdsspring.publish.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Judges the shape of a new result. */
final class Gates {

    private Gates() {}

    /** The stored results are counted only if a gate needs that. */
    static void check(ReplaceOptions options, String layer, Shape fresh, LongSupplier countStored) {
        boolean mayNotBeEmpty = fresh.count() == 0 && !options.allowsEmpty();
        long old = mayNotBeEmpty || options.limits().containsKey(Gate.MAX_COUNT_CHANGE) ? countStored.getAsLong() : 0;
        if (mayNotBeEmpty && old > 0) {
            throw new ShapeRejectedException(
                    "The new '%s' is empty, and would remove all %d old results, which stay. Check the projection and its filters, or use ReplaceOptions.allowEmpty()."
                            .formatted(layer, old));
        }
        List<String> failures = new ArrayList<>();
        for (Gate gate : Gate.values()) {
            Double limit = options.limits().get(gate);
            double found = measure(gate, fresh, old);
            boolean isFloor = gate.name().startsWith("MIN_");
            boolean noScores = Double.isNaN(found) && fresh.count() == 0;
            if (limit != null && !noScores && !(isFloor ? found >= limit : found <= limit)) {
                failures.add(describe(gate).formatted(format(found), format(limit)));
            }
        }
        if (!failures.isEmpty()) {
            throw new ShapeRejectedException(
                    "The new '%s' is refused and the old one stays: %s. Check the data, or change the gate in ReplaceOptions."
                            .formatted(layer, String.join("; ", failures)));
        }
    }

    private static String describe(Gate gate) {
        return switch (gate) {
            case MIN_COUNT -> "the count is %s, but minCount is %s";
            case MAX_COUNT -> "the count is %s, but maxCount is %s";
            case MAX_COUNT_CHANGE -> "the count change is %s, but maxCountChange is %s";
            case MIN_MEAN_SCORE -> "the mean score is %s, but minMeanScore is %s";
            case MAX_MEAN_SCORE -> "the mean score is %s, but maxMeanScore is %s";
            case MIN_COVERAGE -> "the coverage is %s, but minCoverage is %s";
            case MIN_COMMUNITIES -> "the number of communities is %s, but minCommunities is %s";
        };
    }

    private static double measure(Gate gate, Shape fresh, long old) {
        return switch (gate) {
            case MIN_COUNT, MAX_COUNT -> (double) fresh.count();
            case MAX_COUNT_CHANGE -> old == 0 ? 0 : Math.abs((double) fresh.count() - old) / old;
            case MIN_MEAN_SCORE, MAX_MEAN_SCORE -> fresh.meanScore();
            case MIN_COVERAGE -> fresh.coverage();
            case MIN_COMMUNITIES -> (double) fresh.communities();
        };
    }

    private static String format(double value) {
        return value == Math.rint(value) ? Long.toString((long) value) : String.format(Locale.ROOT, "%.4g", value);
    }
}
