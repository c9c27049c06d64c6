package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.MemoryBudget;
import java.util.Locale;

/** The budget in bytes, on a server with this heap, and the words for going over it. */
public record Limits(MemoryBudget budget, long heapBytes) {

    private static final String PREFIX = "analytics.gds.";

    public long sharedBytes() {
        return (long) (heapBytes * budget.maxHeapShare());
    }

    /** Returns the most that one job can have, on an idle server. */
    public long ceilingBytes() {
        return Math.min(budget.maxEstimatedBytes(), sharedBytes());
    }

    public void requireFits(long bytes, String what) {
        if (bytes > ceilingBytes()) {
            throw tooLarge(bytes, what + " needs an estimated " + format(bytes));
        }
    }

    /** Rejects work that would not fit even on an idle server. */
    public AnalyticsRejectedException tooLarge(long bytes, String need) {
        boolean overOwnBudget = bytes > budget.maxEstimatedBytes() || budget.maxEstimatedBytes() <= sharedBytes();
        if (overOwnBudget) {
            String property = PREFIX + "max-estimated-bytes";
            String also = bytes > sharedBytes() ? " and the server's heap" : "";
            return new AnalyticsRejectedException(
                    "%s, but one job may take %s. Project less, or raise %s%s."
                            .formatted(need, format(budget.maxEstimatedBytes()), property, also),
                    bytes,
                    budget.maxEstimatedBytes(),
                    property);
        }
        String property = PREFIX + "max-heap-share";
        return new AnalyticsRejectedException(
                "%s, but jobs may take %s of the server's heap of %s. Project less, or raise the heap or %s."
                        .formatted(need, format(sharedBytes()), format(heapBytes), property),
                bytes,
                sharedBytes(),
                property);
    }

    /** Rejects work that fits alone, but not beside the others. */
    public AnalyticsRejectedException noRoom(long bytes, long freeBytes, String what, String why) {
        String property = PREFIX + "max-heap-share";
        return new AnalyticsRejectedException(
                "%s needs an estimated %s, but other work leaves %s of the %s that all jobs share, and %s. Run it later, or raise %s or %sadmission-wait."
                        .formatted(
                                what, format(bytes), format(freeBytes), format(sharedBytes()), why, property, PREFIX),
                bytes,
                freeBytes,
                property);
    }

    public AnalyticsRejectedException tooManyGraphs() {
        String property = PREFIX + "max-open-graphs";
        return new AnalyticsRejectedException(
                "This instance has %d graphs open, and none was closed in time. A closed graph counts while one derived from it is open. Close each in try-with-resources, or raise %s."
                        .formatted(budget.maxOpenGraphs(), property),
                0,
                ceilingBytes(),
                property);
    }

    public static String format(long bytes) {
        int unit = Math.min(3, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, unit), "KMG".charAt(unit - 1));
    }
}
