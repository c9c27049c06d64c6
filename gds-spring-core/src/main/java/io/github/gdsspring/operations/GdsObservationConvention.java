package io.github.gdsspring.operations;

import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationConvention;
import java.util.Locale;

/**
 * Names and tags the observation of each call. By default it is {@code gds.call}, with the low-cardinality keys
 * {@code procedure}, {@code mode} and {@code outcome}, and the high-cardinality key {@code graph}.
 */
public interface GdsObservationConvention extends ObservationConvention<GdsObservationContext> {

    @Override
    default boolean supportsContext(Observation.Context context) {
        return context instanceof GdsObservationContext;
    }

    @Override
    default String getName() {
        return "gds.call";
    }

    @Override
    default String getContextualName(GdsObservationContext context) {
        return context.getProcedure() + " " + context.getMode();
    }

    @Override
    default KeyValues getLowCardinalityKeyValues(GdsObservationContext context) {
        return KeyValues.of("procedure", context.getProcedure())
                .and("mode", context.getMode())
                .and("outcome", context.getOutcome().name().toLowerCase(Locale.ROOT));
    }

    @Override
    default KeyValues getHighCardinalityKeyValues(GdsObservationContext context) {
        return KeyValues.of("graph", context.getGraphName());
    }
}
