package io.github.gdsspring.samples.fraud;

import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.RelationshipSelection;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The transfers of one run. A bound that is null does not apply. */
record Window(@Nullable OffsetDateTime since, @Nullable OffsetDateTime until, double minAmount) {

    static Window of(FraudProperties properties) {
        LocalDate day = properties.until();
        Duration length = properties.window();
        OffsetDateTime until = day == null ? null : day.atStartOfDay().atOffset(ZoneOffset.UTC);
        OffsetDateTime end = Objects.requireNonNullElse(until, OffsetDateTime.now(ZoneOffset.UTC));
        return new Window(length == null ? null : end.minus(length), until, properties.minAmount());
    }

    RelationshipSelection select(RelationshipSelection transfers) {
        RelationshipSelection selected = transfers.optional().sum("amount");
        if (minAmount > 0) {
            selected = selected.where(Filter.atLeast("amount", minAmount));
        }
        if (since != null) {
            selected = selected.where(Filter.atLeast("timestamp", since));
        }
        return until == null ? selected : selected.where(Filter.lessThan("timestamp", until));
    }
}
