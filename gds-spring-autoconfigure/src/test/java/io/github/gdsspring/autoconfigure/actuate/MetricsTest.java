package io.github.gdsspring.autoconfigure.actuate;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.autoconfigure.Accounts;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.publish.CommunityCounts;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.Shape;
import io.github.gdsspring.testserver.TestServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.micrometer.metrics.autoconfigure.MetricsAutoConfiguration;
import org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class MetricsTest {

    private final TestServer server = Accounts.create();
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final ApplicationContextRunner runner = Contexts.serverUp()
            .withConfiguration(
                    AutoConfigurations.of(MetricsAutoConfiguration.class, ObservationAutoConfiguration.class))
            .withPropertyValues("management.metrics.use-global-registry=false")
            .withBean(MeterRegistry.class, () -> meters);

    @Test
    void measuresAJob() {
        runner.run(context -> {
            try (ProjectedGraph graph = context.getBean(GdsGraphs.class).project("accounts", Accounts.TRANSFERS)) {
                graph.replace(degree(), "score");
                assertThat(meters.get("gds.memory.reserved").gauge().value()).isPositive();
            }
            await().until(() -> meters.get("gds.memory.reserved").gauge().value() == 0);
            assertThat(published("size")).isEqualTo(3);
            assertThat(published("coverage")).isEqualTo(1);
            assertThat(published("score.mean")).isEqualTo(2.0 / 3);
            assertThat(meters.get("gds.call").tag("mode", "replace").timer().count())
                    .isEqualTo(1);
        });
    }

    @Test
    void countsRejections() {
        runner.withPropertyValues("analytics.gds.max-estimated-bytes=1").run(context -> {
            assertThatThrownBy(() -> context.getBean(GdsGraphs.class).project("accounts", Accounts.TRANSFERS))
                    .isInstanceOf(AnalyticsRejectedException.class);
            assertThatThrownBy(() -> context.getBean(GdsMemoryGuard.class).requireFits(Accounts.TRANSFERS))
                    .isInstanceOf(AnalyticsRejectedException.class);

            assertThat(meters.get("gds.rejections")
                            .tag("property", "analytics.gds.max-estimated-bytes")
                            .functionCounter()
                            .count())
                    .isEqualTo(2);
        });
    }

    @Test
    void countsTheOrphansOfTheFirstSweep() {
        var name = new AtomicReference<String>();
        runner.run(context -> name.set(context.getBean(GdsGraphs.class)
                .project("accounts", Accounts.TRANSFERS)
                .name()));
        server.run("CALL gds.graph.project($name, '*', '*')", Map.of("name", name.get()));

        MeterRegistry restarted = new SimpleMeterRegistry();
        Contexts.serverUp().run(context -> {
            await().until(() -> server.graphNames().isEmpty());
            context.getBean(MeterBinder.class).bindTo(restarted);
            await().until(() ->
                    restarted.get("gds.orphans.dropped").functionCounter().count() == 1);
        });
    }

    @Test
    void limitsTheLayers() {
        runner.run(context -> {
            Shape shape = new Shape(1, 1, 1, 1, 0);
            for (int tenant = 0; tenant < 150; tenant++) {
                context.getBean(GdsListener.class)
                        .onPublished(
                                "tenant" + tenant,
                                new PublishSummary("score", 1, 0, 0, 0, 0, 0, CommunityCounts.NONE, shape, shape));
            }
            assertThat(meters.get("gds.published.size").gauges()).hasSize(100);
        });
    }

    private double published(String figure) {
        return meters.get("gds.published." + figure)
                .tags("graph", "accounts", "layer", "score")
                .gauge()
                .value();
    }
}
