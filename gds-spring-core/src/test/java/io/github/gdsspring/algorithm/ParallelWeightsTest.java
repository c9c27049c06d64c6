package io.github.gdsspring.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidValuesException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No weighted algorithm's answer may depend on which of two parallel relationships was stored first. */
@Tag("nightly")
class ParallelWeightsTest extends DifferentialTest {

    private static final String WEIGHT = "relationshipWeightProperty";

    /** Each rail has a twin of another length. */
    private static final String TWINS = """
            CALL () {
              MATCH (s:Town|Village) RETURN s, null AS t, null AS km ORDER BY s.number
              UNION ALL MATCH (s)-[r:RAIL]->(t) UNWIND $twins AS twin
              RETURN s, t, CASE twin WHEN 0 THEN r.km ELSE r.km * r.km END AS km
            }
            RETURN gds.graph.project($graphName, s, t, {sourceNodeLabels: 'Town', targetNodeLabels: 'Town',
              sourceNodeProperties: s {%1$s}, targetNodeProperties: t {%1$s}, relationshipType: 'ROAD',
              relationshipProperties: CASE WHEN t IS NOT NULL THEN {km: km} END}, {readConcurrency: 1, undirectedRelationshipTypes: $undirected})""".formatted("." + String.join(", .", TinyGraph.NODE_PROPERTIES));

    static Stream<Example> weighted() {
        return offering(Mode.STREAM)
                .filter(example -> example.algorithm().spec().weightOptions().contains(WEIGHT));
    }

    @ParameterizedTest
    @MethodSource("weighted")
    void theirOrderDoesNotMatter(Example example) {
        Algorithm algorithm = example.onAnyType().option(WEIGHT, "km");
        if (algorithm.spec().has(Trait.COMPARES_NEIGHBOURS)) {
            assertThatExceptionOfType(InvalidValuesException.class).isThrownBy(() -> rows(algorithm, 0, 1));
        } else {
            List<?> rows = rows(algorithm, 0, 1);
            assertThat(rows).isNotEmpty();
            // The weights are added in another order.
            assertThat((Object) rows(algorithm, 1, 0))
                    .usingRecursiveComparison()
                    .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-4, Double.class)
                    .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-4, Float.class)
                    .isEqualTo(rows);
        }
    }

    private static List<?> rows(Algorithm algorithm, Integer... twins) {
        List<String> undirected = algorithm.spec().has(Trait.NEEDS_UNDIRECTED) ? List.of("*") : List.of();
        try (ProjectedGraph graph =
                graphs.projectCypher("twins", TWINS, Map.of("twins", List.of(twins), "undirected", undirected))) {
            return new Modes(graph, algorithm).streamed();
        }
    }
}
