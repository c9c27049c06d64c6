package io.github.gdsspring.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.testserver.TestServer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every mode of every algorithm through the verbs of {@link ProjectedGraph}. */
class EveryAlgorithmTest {

    private static final Set<Class<?>> ROWS_SEEN = new HashSet<>();

    private static TinyGraph towns;
    private static GdsGraphs graphs;
    private static boolean calendar;

    @BeforeAll
    static void load() {
        towns = new TinyGraph();
        graphs =
                GdsGraphs.builder(TestServer.shared().driver()).withoutSweeper().build();
        calendar = TestServer.shared().line() == ServerLine.CALENDAR;
    }

    @AfterAll
    static void wipe() {
        graphs.close();
        TestServer.shared().wipe();
    }

    static Stream<Example> algorithms() {
        return Example.ofEachAlgorithm();
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void eachModeGivesItsRecordOrSaysThatTheServerLacksIt(Example example) {
        Algorithm algorithm = example.runnable();
        List<Mode> offered = example.modes(calendar);
        try (ProjectedGraph graph = project(algorithm)) {
            List<Executable> checks = new ArrayList<>();
            for (Mode mode : example.modes()) {
                checks.add(() -> {
                    if (offered.contains(mode)) {
                        assertThat(run(graph, algorithm, mode))
                                .isNotEmpty()
                                .hasOnlyElementsOfType(example.resultType(mode));
                    } else {
                        assertThatExceptionOfType(AlgorithmUnavailableException.class)
                                .isThrownBy(() -> run(graph, algorithm, mode))
                                .withMessageContaining(algorithm.spec().procedure());
                    }
                });
            }
            // Replace and top go by the row's columns, so one algorithm for each kind of row is enough.
            boolean newRow = offered.contains(Mode.STREAM) && ROWS_SEEN.add(example.resultType(Mode.STREAM));
            if (newRow && offered.contains(Mode.WRITE) && has(algorithm, Role.RESULT)) {
                checks.add(() -> {
                    String name = towns.newName();
                    assertThat(replace(graph, algorithm, name).created()).isPositive();
                    assertThat(replace(graph, algorithm, name).changedNothing()).isTrue();
                });
            }
            if (newRow && (has(algorithm, Role.SCORE) || has(algorithm, Role.COST))) {
                checks.add(() -> assertThat(graph.stream((Algorithm.Streams<?>) algorithm)
                                .top(1)
                                .list())
                        .hasSize(1));
            }
            assertAll(example.toString(), checks);
        }
    }

    @Test
    void aNamedAlgorithmRunsInEveryMode() {
        NamedAlgorithm degree = Algorithms.named("gds.degree", Map.of());
        NamedAlgorithm paths =
                Algorithms.named("gds.allShortestPaths.dijkstra", Map.of("sourceNode", TinyGraph.town(5)));
        try (ProjectedGraph graph = project(degree)) {
            List<Columns> rows = graph.stream(degree).list();

            assertThat(rows)
                    .extracting(row -> row.get("score"))
                    .containsExactlyInAnyOrder(2.0, 1.0, 1.0, 2.0, 1.0, 1.0, 1.0, 0.0);
            assertThat(graph.stats(degree).values()).containsKey("centralityDistribution");
            assertThat(graph.mutate(degree, towns.newName()).get("nodePropertiesWritten"))
                    .isEqualTo(8L);
            assertThat(graph.write(paths.paths(), towns.newName()).get("relationshipsWritten"))
                    .isEqualTo(3L);
        }
    }

    private static ProjectedGraph project(Algorithm algorithm) {
        String orientation = algorithm.spec().has(Trait.NEEDS_UNDIRECTED) ? "UNDIRECTED" : "NATURAL";
        return graphs.project(
                "towns",
                Projection.fromNative(
                        Map.of("Town", Map.of("properties", TinyGraph.NODE_PROPERTIES)),
                        Map.of("ROAD", Map.of("orientation", orientation, "properties", "km"))));
    }

    private static boolean has(Algorithm algorithm, Role role) {
        return algorithm.spec().columns().stream()
                .anyMatch(column -> column.roles().contains(role));
    }

    private static List<Object> run(ProjectedGraph graph, Algorithm algorithm, Mode mode) {
        return switch (mode) {
            case STREAM ->
                List.copyOf(graph.stream((Algorithm.Streams<?>) algorithm).list());
            case STATS -> List.of(graph.stats((Algorithm.HasStats<?>) algorithm));
            case MUTATE -> List.of(mutate(graph, algorithm, towns.newName()));
            case WRITE -> List.of(write(graph, algorithm, towns.newName()));
        };
    }

    private static Object mutate(ProjectedGraph graph, Algorithm algorithm, String name) {
        if (algorithm instanceof Algorithm.MutatesProperty<?> property) {
            return graph.mutate(property, name);
        }
        return algorithm instanceof Algorithm.MutatesPaths<?> paths
                ? graph.mutate(paths, name)
                : graph.mutate((Algorithm.MutatesRelationships<?>) algorithm, name, "value");
    }

    private static Object write(ProjectedGraph graph, Algorithm algorithm, String name) {
        if (algorithm instanceof Algorithm.WritesProperty<?> property) {
            return graph.write(property, name);
        }
        return algorithm instanceof Algorithm.WritesPaths<?> paths
                ? graph.write(paths, name)
                : graph.write((Algorithm.WritesRelationships<?>) algorithm, name, "value");
    }

    private static PublishSummary replace(ProjectedGraph graph, Algorithm algorithm, String name) {
        if (algorithm instanceof Algorithm.WritesProperty<?> property) {
            return graph.replace(property, name);
        }
        return algorithm instanceof Algorithm.WritesPaths<?> paths
                ? graph.replace(paths, name)
                : graph.replace((Algorithm.WritesRelationships<?>) algorithm, name, "value");
    }
}
