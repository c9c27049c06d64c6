package io.github.gdsspring.answers;

import static io.github.gdsspring.algorithm.Algorithms.allShortestPaths;
import static io.github.gdsspring.algorithm.Algorithms.allShortestPathsDelta;
import static io.github.gdsspring.algorithm.Algorithms.allShortestPathsDijkstra;
import static io.github.gdsspring.algorithm.Algorithms.articulationPoints;
import static io.github.gdsspring.algorithm.Algorithms.bridges;
import static io.github.gdsspring.algorithm.Algorithms.leiden;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.maxFlow;
import static io.github.gdsspring.algorithm.Algorithms.modularity;
import static io.github.gdsspring.algorithm.Algorithms.steinerTree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The answers where GDS fails because an algorithm has nothing to do, or would fill the server on the way. */
class NothingToDoTest extends ServerTest {

    private static final NodeRef A = NodeRef.of("Account", "accountNumber", "a");
    private static final NodeRef F = NodeRef.of("Account", "accountNumber", "f");
    private static final List<Object> SEEDS = List.of(7001L, 7001L, 7001L, 7002L, 7002L, 7002L, 7003L);

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS, """
            MATCH (a:Account) SET a.seed = CASE WHEN a.accountNumber < 'd' THEN 7001 WHEN a.accountNumber < 'g' THEN 7002 ELSE 7003 END
            WITH count(*) AS accounts MATCH ()-[t:TRANSFER]->() SET t.micros = t.amount * 1e12"""};
    }

    /** Each triangle has 3 of the 7 relationships and half of all degrees, so the modularity is 2 * (3/7 - 1/4). */
    @Test
    void leidenGivesBackSeedsThatItCannotImprove() {
        record Member(String accountNumber, long communityId, List<Long> intermediateCommunityIds) {}
        var projection =
                Projection.nodes("Account", n -> n.property("seed")).relationships("TRANSFER", r -> r.undirected());
        var seeded = leiden().seedProperty("seed").reproducible();

        try (ProjectedGraph graph = graphs.project("settled", projection)) {
            assertThat(graph.stream(seeded.includeIntermediateCommunities(true)).list(Member.class))
                    .hasSize(7)
                    .contains(new Member("a", 7001, List.of(7001L)), new Member("f", 7002, List.of(7002L)));
            var summary = graph.mutate(seeded, "kept");
            assertThat(summary.modularity()).isCloseTo(2 * (3.0 / 7 - 0.25), within(1e-9));
            assertThat(List.of(summary.communityCount(), summary.nodePropertiesWritten(), summary.didConverge()))
                    .isEqualTo(List.of(3L, 7L, true));
            graph.catalog().writeNodeProperties("kept");
            graph.write(seeded, "written");
            graph.replace(seeded, "replaced");

            for (String name : List.of("kept", "written", "replaced")) {
                assertThat(column("MATCH (a:Account) RETURN a." + name + " ORDER BY a.accountNumber"))
                        .isEqualTo(SEEDS);
            }
        }
    }

    /** On its later levels GDS would give different communities one id, and all nodes the same by the third night. */
    @Test
    void leidenSeededWithItsOwnResultNeverGetsWorse() {
        Random random = new Random(3);
        List<List<Integer>> pairs = Stream.generate(() -> random.nextInt(200))
                .limit(600)
                .map(from -> List.of(
                        from, random.nextInt(10) < 8 ? from / 20 * 20 + random.nextInt(20) : random.nextInt(200)))
                .toList();
        var edges = Edges.of(pairs, pair -> pair.get(0), pair -> pair.get(1))
                .weight("w", pair -> 1 + pair.get(0) % 3)
                .undirected();
        var weighted = leiden().relationshipWeightProperty("w").reproducible();

        try (ProjectedGraph graph = graphs.project("nights", edges)) {
            double before = graph.mutate(weighted, "night0").modularity();
            for (int night = 1; night < 4; night++) {
                double claimed = graph.mutate(weighted.seedProperty("night" + (night - 1)), "night" + night)
                        .modularity();
                double measured = graph.stats(modularity("night" + night).relationshipWeightProperty("w"))
                        .modularity();

                assertThat(measured).isCloseTo(claimed, within(1e-9)).isGreaterThan(before - 1e-9);
                before = measured;
            }
        }
    }

    @Test
    void withoutRelationshipsEachNodeIsAloneAndNothingIsNan() {
        var lonely = Projection.nodes("Account")
                .relationships("NEVER", r -> r.undirected().optional());

        try (ProjectedGraph graph = graphs.project("lonely", lonely)) {
            assertThat(graph.replace(leiden(), "community").communities().created())
                    .isEqualTo(7);
            assertThat(graph.stats(louvain()).modularity()).isZero();
            assertThat(graph.stream(bridges()).list()).isEmpty();
            assertThat(graph.stream(articulationPoints()).list()).isEmpty();
            graph.write(articulationPoints(), "cuts");
            assertThat(column("MATCH (a:Account) RETURN DISTINCT a.cuts")).containsExactly(0L);
            assertThat(graph.stream(allShortestPathsDelta(A)).list())
                    .extracting(path -> path.targetNode().get("accountNumber"), path -> path.totalCost())
                    .containsExactly(tuple("a", 0.0));
            assertThat(graph.stream(steinerTree(A, F)).list())
                    .extracting(row -> row.node().get("accountNumber"))
                    .containsExactly("a");
        }
    }

    /** GDS's own write would fail each time and keep one of its four threads, after which no algorithm on the server ends. */
    @Test
    void writingAnEmptyFlowOrAPathToADeletedNodeLeavesTheServerWorking() {
        var projection = Projection.nodes("Account").relationships("TRANSFER", r -> r.property("amount"));

        try (ProjectedGraph graph = graphs.project("upstream", projection)) {
            for (int run = 0; run < 5 && server.line() == ServerLine.CALENDAR; run++) {
                assertThat(graph.write(maxFlow("amount", List.of(F), List.of(A)), "FLOW", "flow")
                                .totalFlow())
                        .isZero();
            }
            run("MATCH (e:Account {accountNumber: 'e'}) DETACH DELETE e");

            assertThat(graph.write(allShortestPathsDijkstra(A), "ROUTE").relationshipsWritten())
                    .isEqualTo(4);
            assertThat(graph.stream(allShortestPaths().relationshipWeightProperty("amount"))
                            .list())
                    .isNotEmpty();
        }
    }

    /** With GDS's delta of 2, these costs would take an array of ten million million buckets. */
    @Test
    void largeWeightsDoNotMakeDeltaSteppingFillTheServer() {
        var projection = Projection.nodes("Account")
                .relationships("TRANSFER", r -> r.undirected().property("micros"));

        try (ProjectedGraph graph = graphs.project("large", projection)) {
            assertThat(graph.stream(allShortestPathsDelta(A).relationshipWeightProperty("micros"))
                            .list())
                    .extracting(path -> path.totalCost() / 1e12)
                    .containsExactlyInAnyOrder(0.0, 10.0, 10.0, 11.0, 21.0, 21.0);
            assertThat(graph.stats(steinerTree(A, F).relationshipWeightProperty("micros"))
                            .totalWeight())
                    .isEqualTo(21e12);
        }
    }
}
