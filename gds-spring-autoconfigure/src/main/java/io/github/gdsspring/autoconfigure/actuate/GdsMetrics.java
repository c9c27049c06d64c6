package io.github.gdsspring.autoconfigure.actuate;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.Shape;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The meters. They keep their own counts, since the first sweep may be over before any registry is bound. */
final class GdsMetrics implements MeterBinder, GdsListener {

    /** A prefix may name a tenant, and there may be any number of those. */
    private static final int MOST_LAYERS = 100;

    private final Supplier<GdsOperations> operations;
    private final List<MeterRegistry> registries = new ArrayList<>();
    private final List<MeterBinder> meters = new ArrayList<>();
    private final LongAdder orphans = counter("gds.orphans.dropped", "Graphs dropped by the sweeper", Tags.empty());
    private final Map<String, LongAdder> rejections = new HashMap<>();
    private final Map<Tags, AtomicReference<Shape>> layers = new HashMap<>();

    GdsMetrics(Supplier<GdsOperations> operations) {
        this.operations = operations;
    }

    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        Gauge.builder("gds.memory.reserved", operations.get(), GdsOperations::reservedBytes)
                .description("Server heap that this instance's graphs reserve")
                .baseUnit(BaseUnits.BYTES)
                .register(registry);
        registries.add(registry);
        meters.forEach(meter -> meter.bindTo(registry));
    }

    @Override
    public synchronized void onRejected(AnalyticsRejectedException rejection) {
        rejections
                .computeIfAbsent(
                        rejection.getProperty(),
                        property -> counter(
                                "gds.rejections", "Work refused by the memory guard", Tags.of("property", property)))
                .increment();
    }

    @Override
    public void onOrphanDropped(String name) {
        orphans.increment();
    }

    @Override
    public synchronized void onPublished(String graphPrefix, PublishSummary summary) {
        Tags tags = Tags.of("graph", graphPrefix, "layer", summary.layer());
        AtomicReference<Shape> known = layers.get(tags);
        if (known != null) {
            known.set(summary.shape());
        } else if (layers.size() < MOST_LAYERS) {
            var last = new AtomicReference<>(summary.shape());
            layers.put(tags, last);
            gauge("gds.published.size", "Relationships, or nodes with a value", tags, last, Shape::count);
            gauge("gds.published.coverage", "Share of the nodes in scope with a result", tags, last, Shape::coverage);
            gauge("gds.published.score.mean", "Mean score", tags, last, Shape::meanScore);
            gauge("gds.published.communities", "Communities", tags, last, Shape::communities);
        }
    }

    private LongAdder counter(String name, String description, Tags tags) {
        LongAdder count = new LongAdder();
        add(registry -> FunctionCounter.builder(name, count, LongAdder::sum)
                .description(description)
                .tags(tags)
                .register(registry));
        return count;
    }

    private void gauge(
            String name, String description, Tags tags, AtomicReference<Shape> last, ToDoubleFunction<Shape> figure) {
        add(registry -> Gauge.builder(name, last, shape -> figure.applyAsDouble(Objects.requireNonNull(shape.get())))
                .description(description + ", as last published")
                .tags(tags)
                .register(registry));
    }

    /** A composite registry would do this, but warns when it gains a registry after a meter. */
    private synchronized void add(MeterBinder meter) {
        meters.add(meter);
        registries.forEach(meter::bindTo);
    }
}
