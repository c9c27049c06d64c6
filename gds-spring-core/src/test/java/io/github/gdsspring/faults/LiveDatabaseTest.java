package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.result.StoredNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Session;
import org.neo4j.driver.SimpleQueryRunner;
import org.neo4j.driver.Transaction;

/**
 * Half of the nodes are deleted and created again without a pause. An element that is deleted while it is being read
 * seems to have no properties, which happens in a few of a hundred rounds.
 */
@Tag("slow")
class LiveDatabaseTest extends RaceTest {

    private static final int STABLE = 200;

    /** Marks the nodes that are about to be deleted, wherever they are in an answer. */
    private static final double DOOMED_SIZE = 7.5;

    private static final String CREATE_BRIEF = """
            MATCH (a:Stable) CREATE (b:N:Brief {key: a.key + 1000, size: 1.0, place: [1.0, 2.0]}),
              (a)-[:NEXT {w: 1.0}]->(b), (b)-[:NEXT {w: 1.0}]->(a)""";

    private static final String DELETE_BRIEF = "MATCH (n:Brief) DETACH DELETE n";

    private static final String WEIGHTS =
            "CALL gds.graph.relationshipProperty.stream(graphName, 'w') YIELD propertyValue RETURN DISTINCT propertyValue";
    private static final String NODE_VALUES =
            "CALL gds.graph.nodeProperties.stream(graphName, ['size', 'place']) YIELD propertyValue RETURN DISTINCT propertyValue";

    private static final StoreProjection WEIGHTED = Projection.nodes("N").relationships("NEXT", r -> r.property("w"));
    private static final StoreProjection VALUED =
            Projection.nodes("N", n -> n.property("size").property("place")).relationships("NEXT");

    record Sized(@Nullable Long key, @Nullable Double size) {}

    record Whole(StoredNode node, double score) {}

    @BeforeEach
    void createNodes() {
        run("UNWIND range(1, " + STABLE + ") AS key"
                + " CREATE (n:N:Stable {key: key, size: 1.0, place: [1.0, 2.0]})-[:NEXT {w: 1.0}]->(n)");
        run(CREATE_BRIEF);
    }

    static List<Projection> checkedAfterLoading() {
        return List.of(
                WEIGHTED,
                Projection.nodes("N").relationships("NEXT", r -> r.min("w")),
                Projection.cypher("MATCH (source:N)-[r:NEXT]->(target) RETURN source, target, r.w AS w"));
    }

    @ParameterizedTest
    @MethodSource("checkedAfterLoading")
    void noWeightGoesMissing(Projection projection) {
        repeat(loadWithoutAWeight(), 60, projection, this::assertAllWeightsAreThere);
    }

    static List<Projection> filteredWeights() {
        return List.of(
                filtered(WEIGHTED),
                Projection.nodes("N").relationships("NEXT", r -> r.sum("w").where(Filter.atLeast("w", 0))));
    }

    @ParameterizedTest
    @MethodSource("filteredWeights")
    @Tag("nightly")
    void noWeightGoesMissingUnderAFilter(Projection projection) {
        repeat(loadAcrossACommit(), 60, projection, this::assertAllWeightsAreThere);
    }

    @Test
    @Tag("nightly")
    void noWeightGoesMissingAmongManyLabelsAndTypes() {
        repeat(loadAcrossACommit(), 60, wide(filtered(WEIGHTED)), this::assertAllWeightsAreThere);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "MAX"})
    void noWeightGoesMissingBesideANegativeOne(Aggregation aggregation) {
        Property w = Property.named("w").aggregation(aggregation);
        run("CREATE (n:N {key: 0})-[:NEXT {w: -1.0}]->(n)");
        repeat(
                loadWithoutAWeight(),
                30,
                Projection.nodes("N").relationships("NEXT", r -> r.property(w)),
                graph -> assertThat(inLoadedGraph(WEIGHTS)).containsExactlyInAnyOrder(1.0, -1.0));
    }

    static List<Projection> freeIfDeleted() {
        return List.of(
                Projection.nodes("N").relationships("NEXT", r -> r.sum("w")),
                Projection.nodes("N").relationships("NEXT", r -> r.property("w", 0)));
    }

    @ParameterizedTest
    @MethodSource("freeIfDeleted")
    void noRelationshipBecomesFree(Projection projection) {
        var paths = betweenness().samplingSize(1).relationshipWeightProperty("w");
        repeat(loadWithoutAWeight(), 30, projection, graph -> {
            assertThat(inLoadedGraph(WEIGHTS)).containsExactly(1.0);
            assertThatNoException().isThrownBy(() -> graph.stats(paths));
        });
    }

    @Test
    void noNodeValueGoesMissing() {
        Race race = new Race("a native load without a node's value", 2);
        observe(answer -> race.seenIf(
                answer.loadedNatively() && !List.of(1.0, List.of(1.0, 2.0)).containsAll(inLoadedGraph(NODE_VALUES))));
        repeat(race, 30, VALUED, this::assertAllNodeValuesAreThere);
    }

    @Test
    @Tag("nightly")
    void noNodeValueGoesMissingUnderAFilter() {
        repeat(loadAcrossACommit(), 30, filtered(VALUED), this::assertAllNodeValuesAreThere);
    }

    @Test
    void noRowHasAnEmptyProperty() {
        readWhileNodesAreDeleted(Sized.class, row -> row.key() != null && row.size() != null);
    }

    @Test
    void noRowHasAnEmptyNode() {
        readWhileNodesAreDeleted(Whole.class, row -> row.node().properties().size() == 3);
    }

    @Test
    void replaceReachesEveryNodeThatStays() {
        Race race = new Race("a result for a node that was gone", 3);
        AtomicInteger rounds = new AtomicInteger();
        repeat(race, 10, ring(), graph -> {
            // Under a new name, since the last round's values would hide a node that was missed.
            String name = "degree" + rounds.incrementAndGet();
            PublishSummary summary = graph.replace(degree(), name);
            race.seenIf(summary.deletedRows() > 0);
            assertThat(summary.created()).isGreaterThanOrEqualTo(STABLE);
            assertThat(count("(n:Stable WHERE n.%s >= 1)".formatted(name))).isEqualTo(STABLE);
        });
    }

    /** The deletion holds its locks until replace, which has read the nodes as present, is waiting for one. */
    @Test
    void replaceSkipsNodesThatAreDeletedWhileItWaitsForThem() {
        // Deleting a relationship would lock its stable end too, and a deadlock could then fail the deletion.
        run("MATCH (:Brief)-[r]-() DELETE r");
        try (ProjectedGraph graph = graphs.project("live", ring());
                Session session = server.driver().session();
                Transaction deletion = session.beginTransaction()) {
            deletion.run(DELETE_BRIEF).consume();
            var replace = CompletableFuture.supplyAsync(
                    () -> graph.replace(degree(), "degree"), task -> new Thread(task).start());
            awaitBlockedReplace();

            deletion.commit();

            PublishSummary summary = replace.join();
            assertThat(summary.deletedRows()).isEqualTo(STABLE);
            assertThat(summary.created() + summary.deletedRows()).isEqualTo(2 * STABLE);
        }
        assertThat(count("(n:Stable WHERE n.degree = 1)")).isEqualTo(STABLE);
    }

    /** Here the server fails the batch, which has to be repeated without the deleted nodes. */
    @Test
    void replaceSkipsRelationshipsWhoseEndIsDeletedWhileItWaits() {
        run("MATCH (:Brief)-[r]-() DELETE r");
        try (ProjectedGraph graph = graphs.project("live", Projection.nodes("N", n -> n.property("key")));
                Session session = server.driver().session();
                Transaction deletion = session.beginTransaction()) {
            deletion.run(DELETE_BRIEF).consume();
            var replace = FaultTest.inBackground(() -> graph.replace(
                    knn("key").topK(2),
                    "NEAR",
                    "score",
                    ReplaceOptions.defaults().batchSize(1000)));
            awaitBlockedReplace();

            deletion.commit();

            PublishSummary summary = replace.join();
            assertThat(summary.created()).isEqualTo(count("(:Stable)-[:NEAR]->(:Stable)"));
            assertThat(summary.created()).isGreaterThan(STABLE);
            assertThat(summary.created() + summary.deletedRows()).isEqualTo(4 * STABLE);
        }
    }

    @Test
    void noWorkItemSeemsToLackItsKey() {
        var batches = ComponentBatches.of(
                        ring(), WorkItems.of("N").orderBy("key").identifiedBy("key"))
                .waive("NEXT");
        Race race = new Race("work items deleted while they were read", 3);
        repeat(race, 40, () -> {
            BatchReport report = graphs.runBatches("live", batches, BatchWork.cypher("RETURN item.key AS key"));
            race.seenIf(report.items() < 2 * STABLE);
            assertThat(report.committedItems()).isGreaterThanOrEqualTo(STABLE);
        });
    }

    private void awaitBlockedReplace() {
        await("replace to wait for a lock, without which nothing has raced")
                .atMost(Duration.ofSeconds(60))
                .until(() -> !run("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'")
                        .isEmpty());
    }

    private Race loadWithoutAWeight() {
        Race race = new Race("a load without a weight", 2);
        observe(answer -> race.seenIf(answer.loaded() && !List.of(1.0, -1.0).containsAll(inLoadedGraph(WEIGHTS))));
        return race;
    }

    /**
     * A filtered load leaves out what it finds deleted, so only its size tells that a commit fell into it. Not every
     * such commit hits the element that is being read, hence the number.
     */
    private Race loadAcrossACommit() {
        Race race = new Race("a commit in the middle of a load", 40);
        observe(answer -> race.seenIf(answer.loaded()
                && answer.records().get(0).get("relationshipCount").asLong() != 3 * STABLE));
        return race;
    }

    /** A busy writer would delete the graph's nodes long before their rows are read, so one commit is aimed at the read. */
    private <T extends Record> void readWhileNodesAreDeleted(Class<T> type, Predicate<T> complete) {
        Race race = new Race("a node deleted while it was read", 2);
        AtomicBoolean doomedWereSent = new AtomicBoolean();
        observe(answer -> {
            // A missing property travels as an empty map.
            race.seenIf(answer.failedWith("Outdated") || answer.failedWith("EntityNotFound") || answer.has(Map.of()));
            doomedWereSent.compareAndSet(false, answer.has(DOOMED_SIZE));
        });
        AimedCommit commit = new AimedCommit();
        race.repeat(20, () -> {
            // The more nodes, the longer their read and the easier to hit.
            run("UNWIND range(1, 3000) AS key CREATE (:N:Brief {key: key, size: %s, place: [1.0, 2.0]})"
                    .formatted(DOOMED_SIZE));
            doomedWereSent.set(false);
            try (ProjectedGraph graph = graphs.project("live", ring());
                    Session session = server.driver().session();
                    Transaction deletion = session.beginTransaction()) {
                deletion.run(DELETE_BRIEF).consume();
                commit.during(deletion, () -> {
                    assertThat(graph.stream(degree()).list(type))
                            .hasSizeGreaterThanOrEqualTo(STABLE)
                            .allMatch(complete);
                    return !doomedWereSent.get();
                });
            }
        });
    }

    private void assertAllWeightsAreThere(ProjectedGraph graph) {
        assertThat(inLoadedGraph(WEIGHTS)).containsExactly(1.0);
        assertThat(graph.stream(degree().relationshipWeightProperty("w")).list(Sized.class))
                .hasSizeGreaterThanOrEqualTo(STABLE);
    }

    private void assertAllNodeValuesAreThere(ProjectedGraph graph) {
        assertThat(inLoadedGraph(NODE_VALUES)).containsExactlyInAnyOrder(1.0, List.of(1.0, 2.0));
        assertThat(graph.stats(knn("size", "place").topK(1).maxIterations(1)).nodesCompared())
                .isGreaterThanOrEqualTo(STABLE);
    }

    /** Adds so many labels and types that they are looked up in parameters. */
    private static StoreProjection wide(StoreProjection projection) {
        StoreProjection wide = projection;
        for (int copy = 0; copy < 17; copy++) {
            String name = "Copy" + copy;
            wide = wide.nodes("N", n -> n.as(name).property("size"))
                    .relationships("NEXT", r -> r.as(name).property("w").where(Filter.lessThan("w", 0)));
        }
        return wide;
    }

    private static StoreProjection filtered(StoreProjection projection) {
        return projection.eachLabel(n -> n.where(Filter.atLeast("key", 0)));
    }

    private void repeat(Race race, int leastRounds, Projection projection, Consumer<ProjectedGraph> check) {
        repeat(race, leastRounds, () -> {
            try (ProjectedGraph graph = graphs.project("live", projection)) {
                check.accept(graph);
            }
        });
    }

    private void repeat(Race race, int leastRounds, Runnable round) {
        try (var writer = new BusyWriter(
                server.driver(), session -> session.executeWriteWithoutResult(LiveDatabaseTest::replaceBriefNodes))) {
            race.repeat(leastRounds, round);
        }
    }

    private static void replaceBriefNodes(SimpleQueryRunner transaction) {
        transaction.run(DELETE_BRIEF).consume();
        transaction.run(CREATE_BRIEF).consume();
    }
}
