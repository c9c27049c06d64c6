package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.Shape;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PublishTest extends ServerTest {

    private static final String SIMILAR = "MATCH (a)-[s:SIMILAR_TO]->(b) RETURN a.id + b.id + '=' + round(s.score, 2)";

    record Verdict(
            NodeRef account, long communityId, @Nullable Double risk) {}

    record Link(NodeRef from, NodeRef to, double score) {}

    private PublishSummary replaceSimilar(ReplaceOptions options) {
        try (ProjectedGraph graph = graphs.project("purchases", purchases())) {
            return graph.replace(nodeSimilarity(), "SIMILAR_TO", "score", options);
        }
    }

    private static NodeRef account(String number) {
        return NodeRef.of("Account", "accountNumber", number);
    }

    @Test
    void writeRefusesToDoubleAndAppendDoubles() {
        createPurchases();
        run("MATCH (a {id: 'p1'}), (b {id: 'p2'}) CREATE (a)-[:SIMILAR_TO {score: 1.0}]->(b)");

        try (ProjectedGraph graph = graphs.project("purchases", purchases())) {
            assertThat(graph.write(nodeSimilarity(), "SIMILAR_TO", "score").relationshipsWritten())
                    .isEqualTo(6);
            assertThatExceptionOfType(PublishRefusedException.class)
                    .isThrownBy(() -> graph.write(nodeSimilarity(), "SIMILAR_TO", "score"))
                    .withMessageContainingAll("replace", "append");
            graph.append(nodeSimilarity(), "SIMILAR_TO", "score");
            assertThat(count("(:Customer)-[:SIMILAR_TO]->()")).isEqualTo(12);

            PublishSummary mended = graph.replace(nodeSimilarity(), "SIMILAR_TO", "score");
            assertThat(List.of(mended.created(), mended.changed(), mended.removed(), mended.unchanged()))
                    .containsExactly(0L, 0L, 6L, 6L);
        }
    }

    @Test
    void replaceWritesOnlyTheDifferenceAndSparesTheOtherSide() {
        createPurchases();
        run("MATCH (a {id: 'p1'}), (b {id: 'p2'}) CREATE (a)-[:SIMILAR_TO {score: 0.9}]->(b)");
        assertThat(replaceSimilar(ReplaceOptions.defaults()).created()).isEqualTo(6);
        String ids = "MATCH ()-[s:SIMILAR_TO]->() RETURN elementId(s)";
        List<Object> before = column(ids);

        assertThat(replaceSimilar(ReplaceOptions.defaults()).changedNothing()).isTrue();
        assertThat(column(ids)).containsExactlyInAnyOrderElementsOf(before);

        run("MATCH ({id: 'c3'})-[p:PURCHASED]->() DELETE p");
        run(
                "MATCH (c2 {id: 'c2'}), (c4 {id: 'c4'}), (p3 {id: 'p3'}) CREATE (c2)-[:PURCHASED]->(p3), (c4)-[:PURCHASED]->(p3)");
        PublishSummary summary = replaceSimilar(ReplaceOptions.defaults().batchSize(1));

        assertThat(column(SIMILAR))
                .containsExactlyInAnyOrder("c1c2=0.67", "c2c1=0.67", "c2c4=0.33", "c4c2=0.33", "p1p2=0.9");
        assertThat(List.of(summary.created(), summary.changed(), summary.removed()))
                .containsExactly(2L, 2L, 4L);
        assertThat(summary.shape()).isEqualTo(new Shape(4, 3, 4, 0.5, 0));
        assertThat(summary.previousShape().count()).isEqualTo(6);
    }

    @Test
    void theScopeFollowsSourceFiltersAndPaths() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.replace(dijkstra(account("a"), account("f")), "PATH");
            graph.replace(dijkstra(account("b"), account("f")), "PATH");
            graph.replace(dijkstra(account("b"), account("d")), "PATH");
            graph.replace(Algorithms.filteredNodeSimilarity().sourceNodeFilter(account("a")), "LIKE", "score");
            graph.replace(Algorithms.filteredNodeSimilarity().sourceNodeFilter(account("f")), "LIKE", "score");
        }

        assertThat(column("MATCH (a)-[p:PATH]->(b) RETURN a.accountNumber + b.accountNumber + p.totalCost"))
                .containsExactlyInAnyOrder("af3.0", "bd2.0");
        assertThat(column("MATCH (a)-[:LIKE]->() RETURN DISTINCT a.accountNumber"))
                .containsExactlyInAnyOrder("a", "f");
    }

    @Test
    void aCollapsedResultIsRefusedAndTheOldOneStays() {
        createPurchases();
        ReplaceOptions gates = ReplaceOptions.defaults();
        replaceSimilar(gates.minCount(6)
                .maxCount(6)
                .maxCountChange(0)
                .minCoverage(0.75)
                .minMeanScore(0.55)
                .maxMeanScore(0.56));
        List<Object> old = column(SIMILAR);
        run("MATCH ({id: 'c3'})-[p:PURCHASED]->() DELETE p");

        assertThatExceptionOfType(ShapeRejectedException.class)
                .isThrownBy(() -> replaceSimilar(
                        gates.minCount(3).maxCountChange(0.5).minCoverage(0.6).maxMeanScore(0.9)))
                .withMessageContainingAll(
                        "count is 2, but minCount is 3",
                        "count change is 0.6667",
                        "coverage is 0.5",
                        "mean score is 1,");
        run("MATCH ()-[p:PURCHASED]->() DELETE p");
        assertThatExceptionOfType(ShapeRejectedException.class)
                .isThrownBy(() -> replaceSimilar(gates))
                .withMessageContaining("is empty");
        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> replaceSimilar(gates.allowEmpty()))
                .withMessageContaining("scope");
        assertThat(column(SIMILAR)).isEqualTo(old);

        assertThat(replaceSimilar(gates.allowEmpty().scope("Customer")).removed())
                .isEqualTo(6);
    }

    @Test
    void storesValuesComputedFromSeveralResults() {
        createAccounts();
        record Member(NodeRef account, long componentId) {}
        record Degree(NodeRef account, double score) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            Map<NodeRef, Double> degrees = graph.stream(degree()).list(Degree.class).stream()
                    .collect(Collectors.toMap(Degree::account, Degree::score));
            List<Verdict> verdicts = graph.stream(wcc()).list(Member.class).stream()
                    .map(member -> new Verdict(
                            member.account(),
                            member.componentId() + 1000,
                            degrees.get(member.account()) > 2 ? 1.0 : null))
                    .toList();
            Computed all = Computed.nodes(Verdict.class, verdicts).community("communityId");

            assertThat(graph.replace(all).shape()).isEqualTo(new Shape(7, 7, 7, 1.0, 2));
            assertThat(graph.replace(all).changedNothing()).isTrue();
            assertThat(column("MATCH (a {risk: 1.0}) RETURN a.accountNumber")).containsExactlyInAnyOrder("c", "d");
            assertThat(column("MATCH (a:Account) RETURN DISTINCT a.communityId"))
                    .containsExactlyInAnyOrder(1L, 2L);
            assertThatExceptionOfType(ShapeRejectedException.class)
                    .isThrownBy(
                            () -> graph.replace(all, ReplaceOptions.defaults().minCommunities(3)));

            Computed one = Computed.nodes(Verdict.class, List.of(new Verdict(account("a"), 1, 0.5)));
            assertThat(graph.write(one).changed()).isOne();
            assertThat(count("(a WHERE a.communityId IS NOT NULL)")).isEqualTo(7);
            assertThat(graph.replace(one).removed()).isEqualTo(6);
            assertThat(count("(a WHERE a.communityId IS NOT NULL OR a.risk IS NOT NULL)"))
                    .isOne();
        }
    }

    @Test
    void storesComputedRelationshipsAndRefusesBadRecordsBeforeWriting() {
        createAccounts();
        Computed.Relationships links =
                Computed.relationships("LINK", Link.class, List.of(new Link(account("a"), account("g"), 0.5)));

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            run("CREATE (:Account {accountNumber: 'late'})");
            assertThat(graph.write(links).created()).isOne();
            assertThatExceptionOfType(PublishRefusedException.class).isThrownBy(() -> graph.write(links));
            assertThat(graph.append(links).created()).isOne();
            assertThat(graph.replace(links).removed()).isOne();

            Verdict good = new Verdict(account("a"), 1, 1.0);
            Map.of(
                            new Verdict(account("a"), 2, 1.0), InvalidValuesException.class,
                            new Verdict(account("b"), 2, Double.NaN), InvalidValuesException.class,
                            new Verdict(account("nobody"), 2, 1.0), NodeNotFoundException.class,
                            new Verdict(account("late"), 2, 1.0), NodeNotInGraphException.class)
                    .forEach((bad, type) -> assertThatExceptionOfType(type)
                            .isThrownBy(() -> graph.replace(Computed.nodes(Verdict.class, List.of(good, bad)))));
        }
        assertThat(count("({accountNumber: 'a'})-[:LINK {score: 0.5}]->({accountNumber: 'g'})"))
                .isOne();
        assertThat(count("(a WHERE a.risk IS NOT NULL)")).isZero();
    }

    @Test
    void replaceSkipsADeletedNodeWhereGdsOwnWriteStops() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            run("MATCH (n {accountNumber: 'c'}) DETACH DELETE n");

            assertThatExceptionOfType(GdsCallFailedException.class)
                    .isThrownBy(() -> graph.write(degree(), "written"))
                    .withMessageContaining("replace skips");
            PublishSummary summary = graph.replace(degree(), "degree");
            assertThat(List.of(summary.created(), summary.deletedRows())).containsExactly(6L, 1L);
            graph.replace(fastRP(8).reproducible(), "embedding");
            assertThat(graph.replace(fastRP(8).reproducible(), "embedding").unchanged())
                    .isEqualTo(6);
        }
    }

    @Test
    void replaceSkipsABatchWhoseNodesAreAllDeletedAfterTheyWereRead() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            record Degree(NodeRef account, double score) {}
            List<Degree> degrees = graph.stream(degree()).list(Degree.class);
            run("MATCH (n WHERE n.accountNumber < 'g') DETACH DELETE n");

            graph.replace(
                    Computed.nodes(Degree.class, degrees),
                    ReplaceOptions.defaults().batchSize(2));

            assertThat(column("MATCH (n:Account) RETURN n.score")).containsExactly(0.0);
        }
    }

    /** The names are new to the database, as on a job's first run. */
    @Test
    void jobsReplacingAtOnceDoubleNothing() {
        createRing(300);
        String name = "n" + UUID.randomUUID().toString().replace("-", "");
        var undirected = Projection.nodes("N").relationships("NEXT", r -> r.undirected());

        try (ProjectedGraph graph = graphs.project("ring", undirected)) {
            // Each node shares a neighbour with the two that are two steps away.
            assertThat(createdByFourAtOnce(options -> graph.replace(nodeSimilarity(), name, name, options)))
                    .isEqualTo(600);
        }
        assertThat(count("()-[:" + name + "]->()")).isEqualTo(600);
    }

    @Test
    void jobsReplacingRelationshipsWithoutPropertiesAtOnceDoubleNothing() {
        createRing(300);
        record Bare(NodeRef from, NodeRef to) {}
        List<Bare> opposites = LongStream.range(0, 150)
                .mapToObj(key -> new Bare(NodeRef.of("N", "key", key), NodeRef.of("N", "key", key + 150)))
                .toList();

        try (ProjectedGraph graph = graphs.project("ring", ring())) {
            assertThat(createdByFourAtOnce(options ->
                            graph.replace(Computed.relationships("OPPOSITE", Bare.class, opposites), options)))
                    .isEqualTo(150);
        }
        assertThat(count("()-[:OPPOSITE]->()")).isEqualTo(150);
        assertThat(column("MATCH (n:N) UNWIND keys(n) AS name RETURN DISTINCT name"))
                .containsExactly("key");
    }

    private static long createdByFourAtOnce(Function<ReplaceOptions, PublishSummary> job) {
        List<CompletableFuture<PublishSummary>> jobs = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> job.apply(ReplaceOptions.defaults().batchSize(50)), task -> new Thread(task).start()))
                .toList();
        return jobs.stream().mapToLong(each -> each.join().created()).sum();
    }

    @Test
    void aSupervisorStopsAJobBeforeItsNextBatchAndARerunCompletesIt() {
        createAccounts();
        AtomicInteger allowed = new AtomicInteger(2);
        Supervisor lock = new Supervisor() {
            @Override
            public void checkMayWrite() {
                if (allowed.getAndDecrement() <= 0) {
                    throw new AnalyticsCancelledException("lock lost");
                }
            }
        };

        try (Supervisor.Binding binding = lock.bind();
                ProjectedGraph graph = graphs.project("transfers", transfers())) {
            assertThatThrownBy(() -> graph.replace(
                            degree(), "degree", ReplaceOptions.defaults().batchSize(2)))
                    .hasMessage("lock lost");
            assertThatThrownBy(() -> graph.write(degree(), "degree")).hasMessage("lock lost");
        }
        // Batches run side by side, so the last one, of one node, may be among the two.
        long written = count("(a WHERE a.degree IS NOT NULL)");
        assertThat(written).isBetween(3L, 4L);
        assertThat(graphs.results().find("degree").orElseThrow().finished()).isFalse();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            assertThat(graph.replace(degree(), "degree").created()).isEqualTo(7 - written);
        }
        assertThat(graphs.results().find("degree").orElseThrow().finished()).isTrue();
    }
}
