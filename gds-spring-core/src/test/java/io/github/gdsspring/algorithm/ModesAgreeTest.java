package io.github.gdsspring.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.GraphSageModel;
import io.github.gdsspring.pipeline.LinkFeature;
import io.github.gdsspring.pipeline.LinkPredictionModel;
import io.github.gdsspring.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the modes of every algorithm equal, and a run under {@code nodeLabels} and {@code relationshipTypes} equal to one on a
 * projection of just those. There GDS gets no filter, so its answer is the reference.
 */
@Tag("slow")
class ModesAgreeTest extends DifferentialTest {

    private static final List<String> ACYCLIC = List.of("RAIL", "FERRY");
    private static final Map<List<?>, ProjectedGraph> PROJECTED = new HashMap<>();

    static Stream<Arguments> parts() {
        return Example.ofEachAlgorithm()
                .filter(example -> !example.modes(isCalendar()).isEmpty())
                .filter(example -> example.toString().matches(System.getProperty("towns.only", ".*")))
                .flatMap(example -> {
                    boolean acyclic = example.algorithm().spec().has(Trait.NEEDS_NO_CYCLE);
                    // The types run partly beside each other, where the weights of neighbours are refused.
                    boolean takesParallel = !example.algorithm().spec().has(Trait.COMPARES_NEIGHBOURS);
                    return Stream.of(
                            Arguments.of(
                                    example,
                                    List.of("Town"),
                                    acyclic ? List.of("RAIL") : List.of("ROAD"),
                                    acyclic || !takesParallel),
                            Arguments.of(
                                    example,
                                    List.of("Town", "Port"),
                                    acyclic ? ACYCLIC : List.of("RAIL", "ROAD"),
                                    takesParallel),
                            Arguments.of(
                                    example,
                                    RandomTowns.LABELS,
                                    acyclic ? ACYCLIC : List.of("FERRY", "ROAD"),
                                    takesParallel));
                });
    }

    @ParameterizedTest(name = "{0} on {1} and {2}, weighted: {3}")
    @MethodSource("parts")
    void everyModeGivesOnAPartWhatItGivesOnAProjectionOfThatPart(
            Example example, List<String> labels, List<String> types, boolean weighted) {
        AbstractAlgorithm<?> algorithm = example.onAnyType();
        if (weighted && algorithm.spec().weightOptions().contains("relationshipWeightProperty")) {
            algorithm = algorithm.option("relationshipWeightProperty", "km");
        }
        Modes alone = new Modes(projected(algorithm, labels, types), algorithm);
        Modes part = new Modes(
                projected(algorithm, RandomTowns.LABELS, RandomTowns.TYPES),
                algorithm.nodeLabels(labels).relationshipTypes(types));
        assertAgree(example.modes(isCalendar()), part, alone);
    }

    @Test
    void graphSageGivesOnAPartWhatItGivesOnAProjectionOfThatPart() {
        List<String> labels = List.of("Town", "Port");
        List<String> types = List.of("RAIL", "ROAD");
        ProjectedGraph alone = projected(Algorithms.leiden(), labels, types);
        try (GraphSageModel model = alone.train(Pipeline.graphSage("vector")
                .embeddingDimension(4)
                .sampleSizes(50, 50)
                .maxIterations(1)
                .reproducible())) {
            assertAgree(
                    List.of(Mode.STREAM, Mode.MUTATE, Mode.WRITE),
                    new Modes(projected(Algorithms.leiden(), RandomTowns.LABELS, RandomTowns.TYPES), model.predict()),
                    new Modes(alone, model.predict()));
        }
    }

    @Test
    void aLinkPredictionMutatesUnderLabelsThePairsThatItStreams() {
        ProjectedGraph graph = projected(Algorithms.leiden(), RandomTowns.LABELS, RandomTowns.TYPES);
        try (LinkPredictionModel model = graph.train(Pipeline.linkPrediction("ROAD")
                .between("Town", "Town")
                .feature(LinkFeature.L2, "vector")
                .candidate(Candidate.logisticRegression().maxEpochs(2))
                .reproducible())) {
            Modes modes = new Modes(graph, model.predict(20).reproducible());

            assertThat(modes.mutated().relationships())
                    .map(link -> Set.of(link.from(), link.to()))
                    .hasSize(40)
                    .hasSameElementsAs(modes.streamed().stream()
                            .map(row -> Set.of((Long) row.get("node1"), (Long) row.get("node2")))
                            .toList());
        }
    }

    private static void assertAgree(List<Mode> modes, Modes part, Modes alone) {
        Algorithm algorithm = alone.algorithm();
        UnaryOperator<StoredValues> named =
                column(algorithm, Role.COMMUNITY) == null ? values -> values : StoredValues::upToNaming;
        List<?> before = contentsOf(part.graph());
        List<Executable> checks = new ArrayList<>();
        List<Map<String, Object>> rows = modes.contains(Mode.STREAM) ? alone.streamed() : List.of();
        if (modes.contains(Mode.STREAM)) {
            assertThat(rows).isNotEmpty();
            checks.add(() -> assertSame("stream", part.streamed(), rows));
        }
        if (modes.contains(Mode.STATS)) {
            checks.add(() -> assertThat(part.stats()).as("stats").isEqualTo(alone.stats()));
        }
        if (modes.contains(Mode.MUTATE) || modes.contains(Mode.WRITE)) {
            StoredValues stored = modes.contains(Mode.MUTATE) ? alone.mutated() : written(alone);
            assertThat(stored.entries()).isNotEmpty();
            StoredValues expected = named.apply(stored);
            if (modes.contains(Mode.STREAM)) {
                checks.add(
                        () -> assertSame("stream against mutate", named.apply(alone.asStored(rows, stored)), expected));
            }
            if (modes.contains(Mode.MUTATE)) {
                checks.add(() -> assertSame("mutate", named.apply(part.mutated()), expected));
            }
            if (modes.contains(Mode.WRITE)) {
                checks.add(() -> assertSame("write", named.apply(written(part)), expected));
                checks.add(() -> assertSame("replace", named.apply(replaced(part)), expected));
            }
        }
        checks.add(() -> assertThat(contentsOf(part.graph())).isEqualTo(before));
        assertAll(algorithm.spec().procedure() + part.algorithm().options().get("nodeLabels"), checks);
    }

    private static List<?> contentsOf(ProjectedGraph graph) {
        GraphDescription now = graph.catalog().describe();
        return List.of(now.size(), now.labels(), now.types(), Set.copyOf(server.graphNames()));
    }

    private static StoredValues written(Modes modes) {
        StoredValues.clear(server);
        write(modes.graph(), modes.algorithm());
        return StoredValues.read(server);
    }

    private static StoredValues replaced(Modes modes) {
        StoredValues.clear(server);
        replace(modes.graph(), modes.algorithm());
        return StoredValues.read(server);
    }

    private static ProjectedGraph projected(Algorithm algorithm, List<String> labels, List<String> types) {
        String orientation = algorithm.spec().has(Trait.NEEDS_UNDIRECTED) ? "UNDIRECTED" : "NATURAL";
        return PROJECTED.computeIfAbsent(
                List.of(orientation, labels, types),
                absent -> graphs.project("towns", RandomTowns.projection(orientation, labels, types)));
    }
}
