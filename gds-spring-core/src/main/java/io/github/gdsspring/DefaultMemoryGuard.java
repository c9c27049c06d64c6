package io.github.gdsspring;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.Estimates;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.load.ProjectionPlanner;
import io.github.gdsspring.internal.run.Pricing;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.memory.MemoryEstimate;
import io.github.gdsspring.projection.Projection;
import java.util.List;

record DefaultMemoryGuard(Projector projector) implements GdsMemoryGuard {

    @Override
    public MemoryEstimate estimate(Projection projection, Algorithm... algorithms) {
        return price(projection, List.of(algorithms), false);
    }

    @Override
    public MemoryEstimate requireFits(Projection projection, Algorithm... algorithms) {
        return price(projection, List.of(algorithms), true);
    }

    private MemoryEstimate price(Projection projection, List<Algorithm> algorithms, boolean mustFit) {
        return projector.events().observe("gds.graph.project", "estimate", "", () -> {
            Engine engine = projector.currentEngine();
            Calls calls = projector.graphs().callsWithoutGraph(engine, projector.timeout());
            ServerCapabilities server = engine.capabilities(calls.cancellation());
            Estimates estimates = new Estimates(calls, server);
            Load.Forecast forecast = new ProjectionPlanner(projection).forecast(new Store(calls));
            int threads = projector.defaults().threads(server);
            MemoryEstimate peak = new MemoryEstimate(forecast.footprint().loadingBytes(), 0);
            long keptBytes = forecast.footprint().keptBytes();
            for (Algorithm algorithm : algorithms) {
                long running = Pricing.beforeLoading(estimates, algorithm, forecast.size(), threads);
                MemoryEstimate step = new MemoryEstimate(keptBytes, running);
                peak = step.totalBytes() > peak.totalBytes() ? step : peak;
                keptBytes += Pricing.resultBytes(algorithm, forecast.size());
            }
            if (mustFit) {
                Limits limits = projector.graphs().limits(server);
                limits.requireFits(peak.totalBytes(), algorithms.isEmpty() ? "The projection" : "The job");
            }
            return peak;
        });
    }
}
