package io.github.gdsspring.answers;

import static io.github.gdsspring.algorithm.Algorithms.allShortestPathsDijkstra;
import static io.github.gdsspring.algorithm.Algorithms.localClusteringCoefficient;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.projection.Edges;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The validation graphs of LDBC Graphalytics, against its expected outputs and within its tolerances. */
class GraphalyticsTest extends ServerTest {

    private static final Set<String> UNREACHABLE = Set.of("Infinity", String.valueOf(Long.MAX_VALUE));

    private record Component(String vertex, long componentId) {}

    private record Distance(String targetNode, double totalCost) {}

    private record Coefficient(String vertex, double localClusteringCoefficient) {}

    private record Rank(String vertex, double score) {}

    @ParameterizedTest
    @CsvSource({
        "wcc/dir-,output",
        "wcc/undir-,output",
        "example/example-directed-,WCC",
        "example/example-undirected-,WCC"
    })
    void components(String stem, String output) {
        var expected = table(stem + output).stream()
                .collect(Collectors.groupingBy(
                        row -> row.get(1), Collectors.mapping(row -> row.get(0), Collectors.toSet())));
        try (var graph = adjacency(stem)) {
            assertThat(graph.stream(wcc()).list(Component.class).stream()
                            .collect(Collectors.groupingBy(
                                    Component::componentId, Collectors.mapping(Component::vertex, Collectors.toSet())))
                            .values())
                    .containsExactlyInAnyOrderElementsOf(expected.values());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "bfs/dir-,output,1",
        "bfs/undir-,output,1",
        "example/example-directed-,BFS,1",
        "example/example-undirected-,BFS,2"
    })
    void hops(String stem, String output, String source) {
        try (var graph = adjacency(stem)) {
            var rows = graph.stream(allShortestPathsDijkstra(NodeRef.ofKey(source)))
                    .list(Distance.class);
            assertClose(rows, Distance::targetNode, Distance::totalCost, stem + output, 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "sssp/dir-input,sssp/dir-output,1",
        "sssp/undir-input,sssp/undir-output,1",
        "example/example-directed,example/example-directed-SSSP,1",
        "example/example-undirected,example/example-undirected-SSSP,2"
    })
    void distances(String input, String output, String source) {
        var edges = Edges.of(table(input + ".e"), row -> row.get(0), row -> row.get(1))
                .weight("w", row -> Double.valueOf(row.get(2)))
                .nodes(table(input + ".v").stream().map(row -> row.get(0)).toList());
        try (var graph = graphs.project("sssp", input.contains("undir") ? edges.undirected() : edges)) {
            var rows = graph.stream(
                            allShortestPathsDijkstra(NodeRef.ofKey(source)).relationshipWeightProperty("w"))
                    .list(Distance.class);
            assertClose(rows, Distance::targetNode, Distance::totalCost, output, 1e-4);
        }
    }

    @ParameterizedTest
    @CsvSource({"lcc/undir-,output", "example/example-undirected-,LCC"})
    void clustering(String stem, String output) {
        try (var graph = adjacency(stem)) {
            var rows = graph.stream(localClusteringCoefficient()).list(Coefficient.class);
            assertClose(rows, Coefficient::vertex, Coefficient::localClusteringCoefficient, stem + output, 1e-6);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pr/dir-", "pr/undir-"})
    void ranks(String stem) {
        try (var graph = adjacency(stem)) {
            var rows = graph.stream(
                            pageRank().maxIterations(200).tolerance(1e-12).option("scaler", "L1Norm"))
                    .list(Rank.class);
            assertClose(rows, Rank::vertex, Rank::score, stem + "output", 1e-4);
        }
    }

    /** An undirected file lists each edge at both of its ends. */
    private ProjectedGraph adjacency(String stem) {
        List<List<String>> lines = table(stem + "input");
        boolean undirected = stem.contains("undir");
        Stream<List<String>> pairs = lines.stream()
                .flatMap(line -> line.stream().skip(1).map(neighbour -> List.of(line.get(0), neighbour)))
                .map(pair -> undirected ? pair.stream().sorted().toList() : pair)
                .distinct();
        var edges = Edges.of(pairs, pair -> pair.get(0), pair -> pair.get(1))
                .nodes(lines.stream().map(line -> line.get(0)).toList());
        return graphs.project("graphalytics", undirected ? edges.undirected() : edges);
    }

    private static <T> void assertClose(
            List<T> rows, Function<T, String> vertex, Function<T, Double> value, String output, double epsilon) {
        Map<String, Double> found = rows.stream().collect(Collectors.toMap(vertex, value));
        Map<String, Double> expected = table(output).stream()
                .filter(row -> !UNREACHABLE.contains(row.get(1)))
                .collect(Collectors.toMap(row -> row.get(0), row -> Double.valueOf(row.get(1))));
        assertThat(found).containsOnlyKeys(expected.keySet());
        expected.forEach((key, right) -> assertThat(found.get(key)).as(key).isCloseTo(right, within(epsilon * right)));
    }

    private static List<List<String>> table(String name) {
        return DataFiles.table("graphalytics/" + name);
    }
}
