package io.github.gdsspring.algorithm;

import org.jspecify.annotations.Nullable;

/**
 * How the scores, similarities or community sizes of a result are spread. GDS takes these from a histogram, so they
 * are close, not exact. A figure that only some algorithms report is null for the others.
 *
 * @param min the least value
 * @param mean the mean
 * @param max the greatest value
 * @param stdDev the standard deviation, of similarities only
 * @param p1 the 1st percentile, except of centrality scores
 * @param p5 the 5th percentile, except of centrality scores
 * @param p10 the 10th percentile, except of centrality scores
 * @param p25 the 25th percentile, except of centrality scores
 * @param p50 the median
 * @param p75 the 75th percentile
 * @param p90 the 90th percentile
 * @param p95 the 95th percentile
 * @param p99 the 99th percentile
 * @param p999 the 99.9th percentile, except of similarities
 * @param p100 the 100th percentile, of similarities only
 */
public record Distribution(
        double min,
        double mean,
        double max,
        @Nullable Double stdDev,
        @Nullable Double p1,
        @Nullable Double p5,
        @Nullable Double p10,
        @Nullable Double p25,
        double p50,
        double p75,
        double p90,
        double p95,
        double p99,
        @Nullable Double p999,
        @Nullable Double p100) {}
