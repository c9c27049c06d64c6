package io.github.gdsspring.samples.fraud;

import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.format.annotation.DateTimeFormat;
import org.springframework.util.Assert;

/**
 * Which transfers the job looks at.
 *
 * @param window how far back it looks; without one, to the beginning
 * @param until the day, in UTC, at whose start the window ends; without one, now
 * @param minAmount the least amount of a transfer that counts
 */
@ConfigurationProperties("samples.fraud")
record FraudProperties(
        @DurationUnit(ChronoUnit.DAYS) @Nullable Duration window,

        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE) @Nullable
        LocalDate until,

        @DefaultValue("0") double minAmount) {

    FraudProperties {
        Assert.isTrue(window == null || window.toMillis() > 0, "--window must be positive, as in 90d.");
        Assert.isTrue(minAmount >= 0, "--min-amount must not be negative.");
    }
}
