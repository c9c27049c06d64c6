package io.github.gdsspring.answers;

import static io.github.gdsspring.algorithm.Algorithms.allShortestPathsDijkstra;
import static io.github.gdsspring.algorithm.Algorithms.bfs;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dfs;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.filteredNodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.hits;
import static io.github.gdsspring.algorithm.Algorithms.randomWalk;
import static io.github.gdsspring.algorithm.Algorithms.topologicalSort;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Dijkstra;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.Rows;
import io.github.gdsspring.result.Yield;
import io.github.gdsspring.standing.StandingGraph;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.exceptions.ClientException;

/** The right answers where GDS's own are wrong: under {@code nodeLabels}, on several types, and in one mode only. */
class PartsOfGraphsTest extends ServerTest {

    private static final Dijkstra A_TO_C = dijkstra(node("a"), node("c")).nodeLabels("N");

    record Link(
            @Yield("sourceNodeId.key") String from,
            @Yield("targetNodeId.key") String to,
            double totalCost) {}

    record Walk(@Yield("nodeIds.key") List<String> keys) {}

    /** The node z has the lowest id, so GDS's numbers for the others change under {@code nodeLabels}. */
    @Override
    protected String[] fixture() {
        return new String[] {"""
            UNWIND range(0, 3) AS i CREATE (n) WITH n ORDER BY id(n) WITH collect(n) AS nodes
            WITH nodes[0] AS z, nodes[1] AS a, nodes[2] AS b, nodes[3] AS c
            SET z:Z, z = {key: 'z', big: 9007199254740993}, a:N, a = {key: 'a', v: [1.0, 2.0]}, b:N, b = {key: 'b', v: [3.0, 4.0]}, c:N, c = {key: 'c'}
            CREATE (a)-[:R {w: 1, x: 10}]->(b), (a)-[:R {w: 5, x: 50}]->(b), (b)-[:R {w: 2, x: 20}]->(c),
              (z)-[:U {w: 7}]->(a), (z)-[:U {w: 8}]->(z), (a)-[:S]->(c)"""};
    }

    @Test
    void aPathThatIsMutatedUnderNodeLabelsJoinsItsOwnEndsAndCanBeStored() {
        try (ProjectedGraph graph =
                graphs.project("paths", Projection.nodes("Z", "N").relationships("R"))) {
            assertThat(graph.mutate(A_TO_C, "PATH").relationshipsWritten()).isOne();

            assertThat(paths(graph)).containsExactly(new Link("a", "c", 2));
            assertThat(graph.size()).isEqualTo(new GraphSize(4, 4));
            graph.catalog().writeRelationships("PATH", "totalCost");
            assertThat(column("MATCH (from)-[:PATH]->(to) RETURN from.key + to.key"))
                    .containsExactly("ac");
            assertThat(server.graphNames()).containsExactly(graph.name());
        }
    }

    @Test
    void allElseInTheGraphStaysAsItWas() {
        var everything = Projection.nodes("Z", n -> n.property("big"))
                .nodes("N", n -> n.property("v"))
                .relationships("R", r -> r.property("w").property("x").indexInverse())
                .relationships("U", r -> r.undirected().property("w"))
                .relationships("S");
        var seeded = fastRP(4).relationshipTypes("U").reproducible();

        try (ProjectedGraph graph = graphs.project("paths", everything)) {
            graph.mutate(seeded, "embedding");
            Supplier<List<?>> contents = () -> List.of(
                    graph.catalog().describe().labels(),
                    graph.stream(seeded).list(),
                    graph.catalog().nodeProperties("big").list(),
                    graph.catalog().nodeProperties("v").list(),
                    graph.catalog().nodeProperties("embedding").list(),
                    sorted(graph.catalog().relationships("R", "w", "x")),
                    sorted(graph.catalog().relationships("U", "w")),
                    sorted(graph.catalog().relationships("S")));
            List<?> before = contents.get();

            graph.mutate(A_TO_C.relationshipTypes("R").relationshipWeightProperty("w"), "PATH");

            graph.mutate(A_TO_C.relationshipTypes("S"), "SECOND");

            assertThat(paths(graph)).containsExactly(new Link("a", "c", 3));
            assertThat(contents.get()).isEqualTo(before);
            assertThat(graph.catalog().describe().types().get("U").undirected()).isTrue();
            assertThatExceptionOfType(ClientException.class)
                    .isThrownBy(() -> server.run(
                            "CALL gds.graph.relationships.indexInverse($graph, {relationshipTypes: ['R']})",
                            Map.of("graph", graph.name())))
                    .withMessageContaining("already exist");
        }
    }

    @Test
    void whatWasMutatedBeforeIsStoredOnlyOnItsOwnNodes() {
        run("MATCH (n:Z|N) SET n:Any");
        try (ProjectedGraph graph =
                graphs.project("paths", Projection.nodes("Any", "N").relationships("R"))) {
            graph.mutate(wcc().nodeLabels("N"), "team");
            graph.mutate(wcc(), "group");
            graph.mutate(A_TO_C, "PATH");

            graph.catalog().writeNodeProperties("team");
            graph.write(wcc().seedProperty("group"), "group");

            assertThat(column("MATCH (n:Any) WHERE n.team IS NOT NULL RETURN n.key"))
                    .containsExactlyInAnyOrder("a", "b", "c");
            assertThat(count("(n:Any) WHERE n.group IS NOT NULL")).isEqualTo(4);
        }
    }

    @Test
    void theSameHoldsForQueriesDerivedGraphsAndUnnamedTypes() {
        String query = """
                MATCH (s:Z|N) WITH s ORDER BY id(s) OPTIONAL MATCH (s)-[:R]->(t)
                RETURN gds.graph.project($graphName, s, t, {sourceNodeLabels: labels(s), targetNodeLabels: labels(t)}, {readConcurrency: 1})""";
        try (ProjectedGraph raw = graphs.projectCypher("raw", query, Map.of());
                ProjectedGraph derived = raw.catalog().filter("derived", GraphFilter.all())) {
            for (ProjectedGraph graph : List.of(raw, derived)) {
                graph.mutate(A_TO_C, "PATH");

                assertThat(paths(graph)).containsExactly(new Link("a", "c", 2));
                assertThat(graph.catalog().relationships("__ALL__").list()).hasSize(3);
            }
        }
    }

    @Test
    void aPartWithoutRelationshipsGivesWhatItsProjectionWould() {
        try (ProjectedGraph graph =
                graphs.project("paths", Projection.nodes("Z", "N").relationships("R"))) {
            graph.mutate(allShortestPathsDijkstra(NodeRef.of("Z", "key", "z")).nodeLabels("Z"), "PATH");
            graph.mutate(dijkstra(node("c"), node("a")).nodeLabels("N"), "NONE");

            assertThat(paths(graph)).containsExactly(new Link("z", "z", 0));
            assertThat(graph.stream(degree().relationshipTypes("NONE")).list())
                    .hasSize(4)
                    .allMatch(row -> row.score() == 0);
        }
    }

    @Test
    void aGraphThatCannotBeCopiedExactlyIsLeftAsItWas() {
        var nodes = Projection.nodes("Z", "N").relationships("R");
        try (ProjectedGraph merged = graphs.project(
                        "merged", nodes.relationships("U", r -> r.undirected().sum("w")));
                ProjectedGraph plain = graphs.project(
                        "plain", nodes.relationships("U", r -> r.undirected().property("w")))) {
            GraphSize before = merged.size();

            assertThatExceptionOfType(InvalidValuesException.class)
                    .isThrownBy(() -> merged.mutate(A_TO_C, "PATH"))
                    .withMessageContaining("without merging");

            assertThat(merged.catalog().describe().size()).isEqualTo(before);
            assertThat(plain.mutate(A_TO_C, "PATH").relationshipsWritten()).isOne();
        }
    }

    @Test
    void aRouteThroughADeletedNodeGivesWayToTheNextBest() {
        record Route(@Yield("nodeIds.key") List<String> stops, double totalCost) {}
        var roads = Projection.nodes("Z", "N")
                .relationships("R", r -> r.undirected().property("w"))
                .relationships("S", r -> r.property("w", 9));
        var cheapest = A_TO_C.relationshipWeightProperty("w");

        try (ProjectedGraph graph = graphs.project("routes", roads);
                StandingGraph standing =
                        StandingGraph.builder(graphs, "standing", roads).build()) {
            assertThat(graph.stream(cheapest).single(Route.class)).isEqualTo(new Route(List.of("a", "b", "c"), 3));
            standing.refresh();
            run("MATCH (b:N {key: 'b'}) DETACH DELETE b");

            Route direct = new Route(List.of("a", "c"), 9);
            assertThat(graph.stream(cheapest).single(Route.class)).isEqualTo(direct);
            assertThat(graph.stream(allShortestPathsDijkstra(node("a")).relationshipWeightProperty("w"))
                            .list(Route.class))
                    .containsExactly(new Route(List.of("a"), 0), direct);
            graph.replace(cheapest, "BEST");
            assertThat(column("MATCH ()-[best:BEST]->() RETURN best.totalCost")).containsExactly(9.0);
            assertThat(graph.stream(cheapest.relationshipTypes("R")).optional(Route.class))
                    .isEmpty();
            assertThat(standing.<List<Route>>read(
                            shared -> shared.stream(cheapest).list(Route.class)))
                    .containsExactly(direct);
        }
    }

    @Test
    void aLoopOutsideTheLabelsIsNoCycle() {
        try (ProjectedGraph graph =
                graphs.project("dag", Projection.nodes("Z", "N").relationships("R", "U"))) {
            assertThat(graph.stream(topologicalSort().nodeLabels("N")).list())
                    .extracting(row -> row.node().get("key"))
                    .containsExactly("a", "b", "c");
        }
    }

    /** Of a's three relationships two lead to b, so a third of 900 walks should go to c, give or take 14. */
    @Test
    void aRandomWalkFollowsEveryTypeAlike() {
        try (ProjectedGraph graph =
                graphs.project("walks", Projection.nodes("N").relationships("R", "S"))) {
            List<Walk> walks = graph.stream(randomWalk()
                            .sourceNodes(node("a"))
                            .walkLength(2)
                            .walksPerNode(900)
                            .reproducible())
                    .list(Walk.class);

            assertThat(walks).filteredOn(walk -> walk.keys().contains("c")).hasSizeBetween(240, 360);
            assertThat(server.graphNames()).containsExactly(graph.name());
        }
    }

    /** Both z and a then point to b and c alone, and a reaches b by two types. */
    @Test
    void aNeighbourThatTwoTypesLeadToCountsOnce() {
        record Pair(
                @Yield("node1.key") String one,
                @Yield("node2.key") String other,
                double similarity) {}
        run(
                "MATCH (z:Z), (a {key: 'a'}), (b {key: 'b'}), (c {key: 'c'}) CREATE (a)-[:S]->(b), (z)-[:R]->(b), (z)-[:R]->(c)");
        var fromZ = filteredNodeSimilarity().sourceNodeFilter("Z").topK(1);

        try (ProjectedGraph graph =
                graphs.project("peers", Projection.nodes("Z", "N").relationships("R", "S"))) {
            assertThat(graph.stream(fromZ).list(Pair.class)).containsExactly(new Pair("z", "a", 1.0));
        }
    }

    /** With the one relationship from a to c, a is the only hub and c the only authority. */
    @Test
    void hitsKeepsAndStoresHubScoresThatAreNotItsAuthorityScores() {
        record Scores(String key, double hubM, double authM) {}
        try (ProjectedGraph graph = graphs.project("hits", Projection.nodes("N").relationships("S"))) {

            graph.mutate(hits(), "M");
            assertThat(graph.write(hits(), "W").nodePropertiesWritten()).isEqualTo(6);
            graph.replace(hits(), "R");

            assertThat(graph.catalog().nodeProperties("hubM", "authM").list(Scores.class))
                    .containsExactlyInAnyOrder(new Scores("a", 1, 0), new Scores("b", 0, 0), new Scores("c", 0, 1));
            assertThat(column("MATCH (n:N) RETURN [n.hubW, n.authW, n.hubR, n.authR] ORDER BY n.key"))
                    .containsExactly(
                            List.of(1.0, 0.0, 1.0, 0.0), List.of(0.0, 0.0, 0.0, 0.0), List.of(0.0, 1.0, 0.0, 1.0));
        }
    }

    /** The search reaches e through c and d first, at its limit, though e is two steps from a. The Javadoc says so. */
    @Test
    void theDepthOfASearchIsThatOfItsOwnBranchesAsInPlainGds() {
        var edges = Edges.of(
                List.of("ab", "ac", "cd", "de", "be", "ef"), pair -> pair.substring(0, 1), pair -> pair.substring(1));
        try (ProjectedGraph graph = graphs.project("search", edges)) {
            List<Object> plain = server.run(
                            "CALL gds.dfs.stream($graph, {sourceNode: 0, maxDepth: 3}) YIELD nodeIds RETURN [id IN nodeIds | substring('abcdef', id, 1)]",
                            Map.of("graph", graph.name()))
                    .get(0)
                    .get(0)
                    .asList();

            assertThat(graph.stream(dfs(NodeRef.ofKey("a")).maxDepth(3))
                            .single(Walk.class)
                            .keys())
                    .isEqualTo(plain)
                    .doesNotContain("f");
            assertThat(graph.stream(bfs(NodeRef.ofKey("a")).maxDepth(3))
                            .single(Walk.class)
                            .keys())
                    .hasSize(6);
        }
    }

    private static List<Link> paths(ProjectedGraph graph) {
        return graph.catalog().relationships("PATH", "totalCost").list(Link.class);
    }

    private static List<String> sorted(Rows<Columns> rows) {
        return rows.list().stream().map(Columns::toString).sorted().toList();
    }

    private static NodeRef node(String key) {
        return NodeRef.of("N", "key", key);
    }
}
