package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.publish.PublishSummary;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ObservationTest extends ServerTest {

    @Test
    void observesEachCallWithItsOutcomeAndNoValues() {
        createAccounts();
        List<Observation.Context> stopped = new CopyOnWriteArrayList<>();
        List<Object> events = new CopyOnWriteArrayList<>();
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return true;
            }

            @Override
            public void onStop(Observation.Context context) {
                stopped.add(context);
            }
        });
        GdsListener listener = new GdsListener() {
            @Override
            public void onRejected(AnalyticsRejectedException rejection) {
                events.add(rejection.getProperty());
                throw new IllegalStateException("A listener's failure is only logged");
            }

            @Override
            public void onPublished(String graphPrefix, PublishSummary summary) {
                events.add(graphPrefix + " " + summary.layer());
            }
        };

        try (ProjectedGraph graph = graphs(
                        builder -> builder.observationRegistry(registry).listener(listener))
                .project("transfers", transfers())) {
            graph.stream(degree()).list();
            graph.replace(wcc(), "component");
            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> graph.stats(louvain().maxIterations(1_000_000)));
            NodeRef secret = NodeRef.of("Account", "accountNumber", "secret");
            assertThatThrownBy(() -> graph.stream(dijkstra(secret, secret)).list())
                    .hasMessageContaining("secret");
        }

        assertThat(stopped)
                .allMatch(context -> context.getName().equals("gds.call")
                        && !context.toString().contains("secret"))
                .extracting(context -> context.getContextualName() + " "
                        + context.getLowCardinalityKeyValue("outcome").getValue())
                .containsExactly(
                        "gds.graph.project project success",
                        "gds.degree stream success",
                        "gds.wcc replace success",
                        "gds.louvain stats rejected",
                        "gds.shortestPath.dijkstra stream error");
        assertThat(events).containsExactly("transfers component", "analytics.gds.max-estimated-bytes");
    }
}
