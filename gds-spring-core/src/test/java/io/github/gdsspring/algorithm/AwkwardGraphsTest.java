package io.github.gdsspring.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;

/**
 * Runs every algorithm on graphs that are legal but degenerate, and with each type of node property. It must give numbers,
 * or refuse in the library's own words.
 */
@Tag("nightly")
class AwkwardGraphsTest extends ServerTest {

    private static final String TOWNS = """
            UNWIND %s AS i
            CREATE (:Town {number: i, region: i / 3, vector: [1.0 + i, 1.0 + i %% 3], flags: [1, i %% 2], size: 10.0 + i, latitude: i / 1000.0, longitude: 0.0})
            WITH count(*) AS towns UNWIND %s AS road MATCH (a:Town {number: road[0]}), (b:Town {number: road[1]})
            CREATE (a)-[:ROAD {km: 1.0 + road[0] %% 3}]->(b)""";
    private static final String ALL = "range(0, 7)";
    private static final String ROADS = "[[0, 1], [0, 2], [1, 2], [2, 3], [3, 4], [3, 5], [4, 5], [5, 6], [6, 7]]";

    static Stream<List<String>> graphs() {
        String usual = TOWNS.formatted(ALL, ROADS);
        return Stream.of(
                List.of(TOWNS.formatted(ALL, "[]")),
                List.of(TOWNS.formatted("[0]", "[]")),
                List.of(TOWNS.formatted("[0, 5]", "[[0, 5]]")),
                List.of(TOWNS.formatted(ALL, "[[1, 2], [2, 3]]")),
                List.of(TOWNS.formatted(ALL, "[[0, 0], [1, 1], [5, 5]]")),
                List.of(TOWNS.formatted(ALL, ROADS + " + " + ROADS + " + [[2, 2]]")),
                List.of(usual, "MATCH ()-[r]->() SET r.km = 0.0"),
                List.of(usual, "MATCH ()-[r]->() SET r.km = 1e308"),
                List.of(usual, "MATCH (n) SET n.vector = [0.0, 0.0], n.flags = [0, 0], n.size = 0.0, n.region = 0"),
                List.of(
                        usual,
                        "MATCH (n) SET n.vector = [-1.0, -2.0 * n.number], n.flags = [-1, 3], n.size = -1.0, n.region = -1 - n.region, n.latitude = 100"),
                List.of(
                        usual,
                        "MATCH (n) SET n.vector = [1e308, -1e307 * n.number], n.size = 1e308, n.region = 9223372036854775800 + n.region"),
                List.of(usual, "MATCH (n) SET n.vector = [], n.flags = []"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("graphs")
    void aDegenerateGraphGivesNumbersOrARefusal(List<String> statements) {
        statements.forEach(this::run);
        assertSound(example -> {
            AbstractAlgorithm<?> plain = example.onAnyType();
            return Stream.of(
                            Map.entry("relationshipWeightProperty", "km"),
                            Map.entry("seedProperty", "region"),
                            Map.entry("logProgress", true))
                    .filter(option -> plain.spec().options().contains(option.getKey()))
                    .map(option -> plain.option(option.getKey(), option.getValue()));
        });
    }

    @Test
    void aNodePropertyOfAnyTypeGivesNumbersOrARefusal() {
        run(TOWNS.formatted(ALL, ROADS));
        assertSound(example -> Definition.known(example.algorithm().spec().procedure())
                .orElseThrow()
                .unset()
                .keys(io.github.gdsspring.internal.option.Option.Meaning.NODE_PROPERTY)
                .stream()
                .flatMap(option -> Stream.of("region", "size", "flags", "vector")
                        .map(property -> example.onAnyType()
                                .option(option, option.endsWith("ies") ? List.of(property) : property))));
    }

    private void assertSound(Function<Example, Stream<AbstractAlgorithm<?>>> variants) {
        try (ProjectedGraph directed = project(UnaryOperator.identity());
                ProjectedGraph undirected = project(RelationshipSelection::undirected)) {
            List<Executable> checks = new ArrayList<>();
            Example.ofEachAlgorithm()
                    .forEach(example -> variants.apply(example).forEach(algorithm -> {
                        Modes modes = new Modes(
                                algorithm.spec().has(Trait.NEEDS_UNDIRECTED) ? undirected : directed, algorithm);
                        for (Algorithm.Mode mode :
                                example.modes(server.line().name().equals("CALENDAR"))) {
                            checks.add(
                                    () -> assertThat(outcome(modes, mode))
                                            .as("%s %s", mode, algorithm)
                                            .doesNotContainPattern(
                                                    "=NaN|Infinity[,}\\]]|NaN[,}\\]]|GdsCallFailedException|InvalidDataAccess"));
                        }
                    }));
            assertAll(checks);
        }
    }

    private String outcome(Modes modes, Algorithm.Mode mode) {
        try {
            return String.valueOf(
                    switch (mode) {
                        case STREAM -> modes.streamed();
                        case STATS -> modes.stats();
                        case MUTATE -> {
                            try (ProjectedGraph copy = modes.graph().catalog().filter("copy", GraphFilter.all())) {
                                yield new Modes(copy, modes.algorithm()).mutate();
                            }
                        }
                        case WRITE -> {
                            DifferentialTest.write(modes.graph(), modes.algorithm());
                            yield StoredValues.read(server);
                        }
                    });
        } catch (DataAccessException refusal) {
            return refusal.getClass().getSimpleName();
        } finally {
            if (mode == Algorithm.Mode.WRITE) {
                StoredValues.clear(server);
            }
        }
    }

    private ProjectedGraph project(UnaryOperator<RelationshipSelection> orientation) {
        StoreProjection towns = Projection.nodes("Town");
        for (String property : TinyGraph.NODE_PROPERTIES) {
            towns = towns.eachLabel(n -> n.property(property));
        }
        return graphs.project(
                "awkward",
                towns.relationships(
                        "ROAD",
                        r -> orientation
                                .apply(r)
                                .optional()
                                .property(Property.named("km").optional())));
    }
}
