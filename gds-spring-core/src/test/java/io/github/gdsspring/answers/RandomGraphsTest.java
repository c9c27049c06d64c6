package io.github.gdsspring.answers;

import static io.github.gdsspring.algorithm.Algorithms.allShortestPathsDijkstra;
import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.scc;
import static io.github.gdsspring.algorithm.Algorithms.spanningTree;
import static io.github.gdsspring.algorithm.Algorithms.triangleCount;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.Rows;
import io.github.gdsspring.result.Yield;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.GraphMetrics;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.scoring.BetweennessCentrality;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.alg.spanning.KruskalMinimumSpanningTree;
import org.jgrapht.generate.GnmRandomGraphGenerator;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.graph.AsUnweightedGraph;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.GraphWalk;
import org.jgrapht.graph.builder.GraphTypeBuilder;
import org.jgrapht.util.SupplierUtil;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded random graphs, stored and from Java, against JGraphT. */
class RandomGraphsTest extends ServerTest {

    private record Component(int key, long componentId) {}

    private record Score(int key, double score) {}

    private record Route(
            @Yield("targetNode.key") int target,
            double totalCost,
            @Yield("nodeIds.key") List<Integer> stops) {}

    @ParameterizedTest
    @CsvSource({
        "1, 45, false, true", "2, 200, false, true", "3, 90, true, true",
        "4, 45, false, false", "5, 200, false, false", "6, 90, true, false"
    })
    void agreeWithJGraphT(long seed, int edges, boolean directed, boolean stored) {
        Graph<Integer, DefaultWeightedEdge> expected = generate(seed, edges, directed);
        int start = Collections.max(expected.vertexSet(), Comparator.comparingInt(expected::outDegreeOf));
        NodeRef source = stored ? NodeRef.of("N", "key", start) : NodeRef.ofKey(start);
        var connected = new ConnectivityInspector<>(expected);
        try (var graph = stored ? store(expected) : build(expected)) {
            assertThat(partition(graph.stream(wcc()))).containsExactlyInAnyOrderElementsOf(connected.connectedSets());

            var distances = new DijkstraShortestPath<>(expected).getPaths(start);
            List<Route> routes = graph.stream(allShortestPathsDijkstra(source).relationshipWeightProperty("w"))
                    .list(Route.class);
            assertThat(routes)
                    .extracting(Route::target)
                    .containsExactlyInAnyOrderElementsOf(expected.vertexSet().stream()
                            .filter(node -> Double.isFinite(distances.getWeight(node)))
                            .toList());
            for (Route route : routes) {
                assertThat(route.totalCost()).isCloseTo(distances.getWeight(route.target()), within(1e-9));
                assertThat(new GraphWalk<>(expected, route.stops(), 0)
                                .getEdgeList().stream()
                                        .mapToDouble(expected::getEdgeWeight)
                                        .sum())
                        .isCloseTo(route.totalCost(), within(1e-9));
            }

            var centrality = new BetweennessCentrality<>(new AsUnweightedGraph<>(expected));
            assertThat(graph.stream(betweenness()).list(Score.class))
                    .hasSameSizeAs(expected.vertexSet())
                    .allSatisfy(row ->
                            assertThat(row.score()).isCloseTo(centrality.getVertexScore(row.key()), within(1e-6)));

            if (directed) {
                assertThat(partition(graph.stream(scc())))
                        .containsExactlyInAnyOrderElementsOf(
                                new KosarajuStrongConnectivityInspector<>(expected).stronglyConnectedSets());
            } else {
                assertThat(graph.stats(triangleCount()).globalTriangleCount())
                        .isEqualTo(GraphMetrics.getNumberOfTriangles(expected));
                var tree = new KruskalMinimumSpanningTree<>(new AsSubgraph<>(expected, connected.connectedSetOf(start)))
                        .getSpanningTree();
                assertThat(graph.stats(spanningTree(source).relationshipWeightProperty("w"))
                                .totalWeight())
                        .isCloseTo(tree.getWeight(), within(1e-9));
            }
        }
    }

    private static Graph<Integer, DefaultWeightedEdge> generate(long seed, int edges, boolean directed) {
        GraphTypeBuilder<Integer, DefaultWeightedEdge> builder =
                directed ? GraphTypeBuilder.directed() : GraphTypeBuilder.undirected();
        Graph<Integer, DefaultWeightedEdge> graph = builder.weighted(true)
                .vertexSupplier(SupplierUtil.createIntegerSupplier(1000))
                .edgeClass(DefaultWeightedEdge.class)
                .buildGraph();
        new GnmRandomGraphGenerator<Integer, DefaultWeightedEdge>(50, edges, seed).generateGraph(graph);
        Random random = new Random(seed);
        graph.edgeSet().forEach(edge -> graph.setEdgeWeight(edge, random.nextDouble(0.1, 10)));
        return graph;
    }

    private ProjectedGraph build(Graph<Integer, DefaultWeightedEdge> graph) {
        var edges = Edges.of(graph.edgeSet(), graph::getEdgeSource, graph::getEdgeTarget)
                .weight("w", graph::getEdgeWeight)
                .nodes(graph.vertexSet());
        return graphs.project("random", graph.getType().isDirected() ? edges : edges.undirected());
    }

    private ProjectedGraph store(Graph<Integer, DefaultWeightedEdge> graph) {
        server.run("UNWIND $keys AS key CREATE (:N {key: key})", Map.of("keys", List.copyOf(graph.vertexSet())));
        server.run(
                "UNWIND $edges AS edge MATCH (a:N {key: edge[0]}), (b:N {key: edge[1]}) CREATE (a)-[:R {w: edge[2]}]->(b)",
                Map.of(
                        "edges",
                        graph.edgeSet().stream()
                                .map(edge -> List.<Object>of(
                                        graph.getEdgeSource(edge),
                                        graph.getEdgeTarget(edge),
                                        graph.getEdgeWeight(edge)))
                                .toList()));
        return graphs.project(
                "random",
                Projection.nodes("N")
                        .relationships("R", r -> (graph.getType().isDirected() ? r : r.undirected()).property("w")));
    }

    private static Collection<Set<Integer>> partition(Rows<?> rows) {
        return rows.list(Component.class).stream()
                .collect(Collectors.groupingBy(
                        Component::componentId, Collectors.mapping(Component::key, Collectors.toSet())))
                .values();
    }
}
