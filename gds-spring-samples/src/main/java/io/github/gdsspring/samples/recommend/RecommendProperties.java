package io.github.gdsspring.samples.recommend;

import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.format.annotation.DateTimeFormat;
import org.springframework.util.Assert;

/**
 * How recommendations are made.
 *
 * @param method how similar customers or products are found
 * @param cutoff the day, in UTC, from which purchases are ignored, so that they can judge the recommendations
 * @param maxChange the share by which the number of similar pairs may differ from the last run's
 */
@ConfigurationProperties("samples.recommend")
record RecommendProperties(
        @DefaultValue("product-similarity") Method method,

        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE) @Nullable
        LocalDate cutoff,

        @DefaultValue("0.5") double maxChange) {

    RecommendProperties {
        Assert.isTrue(maxChange >= 0, "--max-change must not be negative.");
    }

    @Nullable
    OffsetDateTime before() {
        return cutoff == null ? null : cutoff.atStartOfDay().atOffset(ZoneOffset.UTC);
    }
}
