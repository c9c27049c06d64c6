package io.github.gdsspring;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.graph.Instance;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.run.Pricing;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Capabilities;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.memory.MemoryEstimate;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

record DefaultMemoryGuard(Instance instance, @Nullable Duration timeout) implements GdsMemoryGuard {

    @Override
    public MemoryEstimate estimate(Projection projection, Algorithm... algorithms) {
        return price(projection, List.of(algorithms), false);
    }

    @Override
    public MemoryEstimate requireFits(Projection projection, Algorithm... algorithms) {
        return price(projection, List.of(algorithms), true);
    }

    private MemoryEstimate price(Projection projection, List<Algorithm> algorithms, boolean mustFit) {
        return instance.events().observe("gds.graph.project", "estimate", "", () -> {
            Calls calls = instance.calls(timeout);
            Capabilities.Offer offer = instance.capabilities().of(calls.scope(), calls::check);
            Load.Forecast forecast = Load.of(projection, calls).forecast();
            MemoryEstimate peak = new MemoryEstimate(forecast.footprint().loadingBytes(), 0);
            long keptBytes = forecast.footprint().keptBytes();
            for (Algorithm algorithm : algorithms) {
                MemoryEstimate step = new MemoryEstimate(
                        keptBytes,
                        Pricing.beforeLoading(calls, offer, algorithm, forecast.size(), instance.concurrency(offer)));
                peak = step.totalBytes() > peak.totalBytes() ? step : peak;
                keptBytes += Pricing.resultBytes(algorithm, forecast.size());
            }
            if (mustFit) {
                instance.limits(offer)
                        .requireFits(peak.totalBytes(), algorithms.isEmpty() ? "The projection" : "The job");
            }
            return peak;
        });
    }
}
