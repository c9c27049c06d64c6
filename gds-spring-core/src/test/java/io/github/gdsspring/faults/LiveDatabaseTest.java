package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.result.StoredNode;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Session;

/**
 * Half of the nodes are deleted and created again without a pause. An element that is deleted while it is being read
 * seems to have no properties, which happens in a few of a hundred rounds.
 */
@Tag("slow")
class LiveDatabaseTest extends ServerTest {

    private static final int STABLE = 200;

    private static final String CREATE_BRIEF = """
            MATCH (a:Stable) CREATE (b:N:Brief {key: a.key + 1000, size: 1.0, place: [1.0, 2.0]}),
              (a)-[:NEXT {w: 1.0}]->(b), (b)-[:NEXT {w: 1.0}]->(a)""";

    record Sized(@Nullable Long key, @Nullable Double size) {}

    record Whole(StoredNode node, double score) {}

    private BusyWriter writer;

    @BeforeEach
    void startWriting() {
        run("UNWIND range(1, " + STABLE + ") AS key"
                + " CREATE (n:N:Stable {key: key, size: 1.0, place: [1.0, 2.0]})-[:NEXT {w: 1.0}]->(n)");
        run(CREATE_BRIEF);
        writer = new BusyWriter(server.driver(), LiveDatabaseTest::write);
    }

    @AfterEach
    void stopWriting() {
        writer.close();
    }

    static List<Projection> weighted() {
        StoreProjection stored = Projection.nodes("N").relationships("NEXT", r -> r.property("w"));
        return List.of(
                stored,
                filtered(stored),
                Projection.nodes("N").relationships("NEXT", r -> r.min("w")),
                Projection.nodes("N").relationships("NEXT", r -> r.sum("w").where(Filter.atLeast("w", 0))),
                Projection.cypher("MATCH (source:N)-[r:NEXT]->(target) RETURN source, target, r.w AS w"));
    }

    @ParameterizedTest
    @MethodSource("weighted")
    void noWeightGoesMissing(Projection projection) {
        repeat(60, projection, graph -> {
            assertThat(distinctWeights(graph)).containsExactly(1.0);
            assertThat(graph.stream(degree().relationshipWeightProperty("w")).list(Sized.class))
                    .hasSizeGreaterThanOrEqualTo(STABLE);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "MAX"})
    void noWeightGoesMissingBesideANegativeOne(Aggregation aggregation) {
        Property w = Property.named("w").aggregation(aggregation);
        run("CREATE (n:N {key: 0})-[:NEXT {w: -1.0}]->(n)");
        repeat(
                30,
                Projection.nodes("N").relationships("NEXT", r -> r.property(w)),
                graph -> assertThat(distinctWeights(graph)).containsExactlyInAnyOrder(1.0, -1.0));
    }

    @Test
    void noSumMakesARelationshipFree() {
        var paths = betweenness().samplingSize(1).relationshipWeightProperty("w");
        repeat(30, Projection.nodes("N").relationships("NEXT", r -> r.sum("w")), graph -> {
            if (distinctWeights(graph).contains(0.0)) {
                assertThatExceptionOfType(GraphGoneException.class).isThrownBy(() -> graph.stats(paths));
            } else {
                assertThatNoException().isThrownBy(() -> graph.stats(paths));
            }
        });
    }

    static List<Projection> valued() {
        StoreProjection stored =
                Projection.nodes("N", n -> n.property("size").property("place")).relationships("NEXT");
        return List.of(stored, filtered(stored));
    }

    @ParameterizedTest
    @MethodSource("valued")
    void noNodeValueGoesMissing(Projection projection) {
        repeat(30, projection, graph -> {
            assertThat(column("CALL gds.graph.nodeProperties.stream('" + graph.name()
                            + "', ['size', 'place']) YIELD propertyValue RETURN DISTINCT propertyValue"))
                    .containsExactlyInAnyOrder(1.0, List.of(1.0, 2.0));
            assertThat(graph.stats(knn("size", "place").topK(1).maxIterations(1))
                            .nodesCompared())
                    .isGreaterThanOrEqualTo(STABLE);
        });
    }

    @Test
    void noRowHasAnEmptyNode() {
        repeat(
                150,
                ring(),
                graph -> assertThat(graph.stream(degree()).list(Sized.class))
                        .hasSizeGreaterThanOrEqualTo(STABLE)
                        .allMatch(row -> row.key() != null && row.size() != null));
        repeat(
                150,
                ring(),
                graph -> assertThat(graph.stream(degree()).list(Whole.class))
                        .hasSizeGreaterThanOrEqualTo(STABLE)
                        .allMatch(row -> row.node().properties().size() == 3));
    }

    @Test
    void replaceReachesEveryNodeThatStays() {
        repeat(30, ring(), graph -> {
            PublishSummary summary = graph.replace(degree(), "degree");
            assertThat(summary.created() + summary.changed() + summary.unchanged())
                    .isGreaterThanOrEqualTo(STABLE);
            assertThat(count("(n:Stable WHERE n.degree >= 1)")).isEqualTo(STABLE);
        });
    }

    @Test
    void noWorkItemSeemsToLackItsKey() {
        var batches = ComponentBatches.of(
                        ring(), WorkItems.of("N").orderBy("key").identifiedBy("key"))
                .waive("NEXT");
        for (int round = 0; round < 40; round++) {
            assertThat(graphs.runBatches("live", batches, BatchWork.cypher("RETURN item.key AS key"))
                            .committedItems())
                    .isGreaterThanOrEqualTo(STABLE);
        }
    }

    private List<Object> distinctWeights(ProjectedGraph graph) {
        return column("CALL gds.graph.relationshipProperty.stream('" + graph.name()
                + "', 'w') YIELD propertyValue RETURN DISTINCT propertyValue");
    }

    private static StoreProjection filtered(StoreProjection projection) {
        return projection.eachLabel(n -> n.where(Filter.atLeast("key", 0)));
    }

    private void repeat(int rounds, Projection projection, Consumer<ProjectedGraph> check) {
        for (int round = 0; round < rounds; round++) {
            try (ProjectedGraph graph = graphs.project("live", projection)) {
                check.accept(graph);
            }
        }
    }

    private static void write(Session session) {
        session.executeWriteWithoutResult(transaction -> {
            transaction.run("MATCH (n:Brief) DETACH DELETE n").consume();
            transaction.run(CREATE_BRIEF).consume();
        });
    }
}
