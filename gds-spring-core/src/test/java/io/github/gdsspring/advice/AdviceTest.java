package io.github.gdsspring.advice;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.GraphCatalog;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.error.AmbiguousNodeException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.CallerTransactionException;
import io.github.gdsspring.error.ConcurrencyLimitException;
import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.result.Rows;
import io.github.gdsspring.result.Yield;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.neo4j.core.transaction.Neo4jTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The advice on projections, nodes, rows, budgets, transactions, the catalog and link scores. */
@Tag("slow")
class AdviceTest extends AdviceServerTest {

    private static final Class<InvalidOptionException> OPTION = InvalidOptionException.class;
    private static final Class<InvalidValuesException> VALUES = InvalidValuesException.class;
    private static final Class<UnknownNameException> NAME = UnknownNameException.class;
    private static final StoreProjection NODES = Projection.nodes("Account");

    record Misspelt(String acountNumber) {}

    record Optionally(@Nullable String acountNumber) {}

    record WrongType(long accountNumber) {}

    record Cost(double totalCost) {}

    record Unclear(String accountNumber) {}

    record Clear(@Yield("node1.accountNumber") String accountNumber) {}

    @Test
    void namesInAProjection() {
        refused(NAME, () -> size(Projection.nodes("Acount")), "Did you mean 'Account'?");
        assertThat(size(NODES).nodeCount()).isEqualTo(7);

        refused(NAME, () -> size(NODES.nodes("NeverStored")), "mark it optional()");
        assertThat(size(NODES.nodes("NeverStored", n -> n.optional())).nodeCount())
                .isEqualTo(7);

        refused(NAME, () -> size(NODES.relationships("NEVER_STORED")), "mark it optional()");
        assertThat(size(NODES.relationships("NEVER_STORED", r -> r.optional()))).isEqualTo(new GraphSize(7, 0));

        refused(
                NAME,
                () -> size(NODES.eachLabel(n -> n.property("neverStored"))),
                "property(Property.named(\"neverStored\").optional())");
        assertThat(size(NODES.eachLabel(
                                n -> n.property(Property.named("neverStored").optional())))
                        .nodeCount())
                .isEqualTo(7);

        refused(OPTION, () -> size(NODES.nodes("Account")), "projected twice", "as(...)");
        assertThat(size(NODES.nodes("Account", n -> n.as("Again"))).nodeCount()).isEqualTo(7);

        refused(OPTION, () -> size(Projection.nodes()), "Projection.ALL");
        assertThat(size(Projection.nodes(Projection.ALL)).nodeCount()).isEqualTo(7);
    }

    @Test
    void valuesInAProjection() {
        refused(VALUES, () -> size(NODES.eachLabel(n -> n.property("accountNumber"))), "name it in the row's record");
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            assertThat(scores(graph.stream(degree()))).containsEntry("c", 3.0);
        }

        refused(
                OPTION,
                () -> size(NODES.relationships("TRANSFER", r -> r.count("n").property("amount"))),
                "Use sum, min or max",
                "distinct()");
        assertThat(size(NODES.relationships("TRANSFER", r -> r.count("n").max("amount"))))
                .isEqualTo(new GraphSize(7, 7));
        assertThat(size(NODES.relationships(
                        "TRANSFER", r -> r.count("n").property("amount").distinct())))
                .isEqualTo(new GraphSize(7, 7));

        refused(
                OPTION,
                () -> size(graphs.projectNative(
                        "advice", "Account", Map.of("TRANSFER", Map.of("orientaton", "UNDIRECTED")))),
                "Did you mean 'orientation'?");
        refused(
                OPTION,
                () -> size(graphs.projectNative(
                        "advice", "Account", Map.of("TRANSFER", Map.of("orientation", "DIRECTED")))),
                "Use one of",
                "NATURAL");
        assertThat(size(graphs.projectNative(
                        "advice", "Account", Map.of("TRANSFER", Map.of("orientation", "NATURAL")))))
                .isEqualTo(new GraphSize(7, 7));

        run("MATCH ()-[t:TRANSFER]->() SET t.amount = toString(t.amount)");
        refused(VALUES, () -> size(transfers()), "convert it in Projection.cypher");
        assertThat(size(Projection.cypher(ROWS + ENDS + ", toFloat(t.amount) AS amount")))
                .isEqualTo(LINKED);
    }

    @Test
    void queries() {
        refused(
                OPTION,
                () -> size(Projection.cypher(ROWS + "RETURN source AS a, target AS b")),
                "nodes named source and target");
        refused(OPTION, () -> size(Projection.cypher(ROWS + "SET t.seen = true " + ENDS)), "Run the change on its own");
        assertThat(size(Projection.cypher(ROWS + ENDS))).isEqualTo(LINKED);
        assertThat(size(Projection.cypher(ROWS + "WHERE false " + ENDS))).isEqualTo(new GraphSize(0, 0));

        refused(
                NAME,
                () -> size(Projection.cypher(ROWS + "WHERE NOT source:NeverStored " + ENDS)),
                "'NeverStored' IN labels(n)");
        assertThat(size(Projection.cypher(ROWS + "WHERE NOT 'NeverStored' IN labels(source) " + ENDS)))
                .isEqualTo(LINKED);

        refused(
                NAME,
                () -> size(Projection.cypher(ROWS + "WHERE source.neverStored IS NULL " + ENDS)),
                "test for it by value");
        assertThat(size(Projection.cypher(ROWS + "WHERE source[$key] IS NULL " + ENDS, Map.of("key", "neverStored"))))
                .isEqualTo(LINKED);

        CypherProjection weighted = Projection.cypher(ROWS + ENDS + ", t.amount AS amount");
        refused(NAME, () -> size(weighted.defaultValue("amont", 1)), "Did you mean 'amount'?");
        assertThat(size(weighted.defaultValue("amount", 1))).isEqualTo(LINKED);

        Function<String, GraphSize> raw = arguments ->
                size(graphs.projectCypher("advice", ROWS + "RETURN gds.graph.project(" + arguments + ")", Map.of()));
        refused(OPTION, () -> raw.apply("'mine', source, target"), "gds.graph.project($graphName, ...)");
        refused(
                GdsCallFailedException.class,
                () -> raw.apply("$graphName, source.accountNumber, target"),
                "a String, not a node");
        refused(
                OPTION,
                () -> raw.apply("$graphName, source, target, {}, {orientation: 'UNDIRECTED'}"),
                "'undirectedRelationshipTypes'");
        assertThat(raw.apply("$graphName, source, target, {}, {undirectedRelationshipTypes: ['*']}"))
                .isEqualTo(new GraphSize(6, 14));
    }

    @Test
    void nodes() {
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            Function<NodeRef, Double> steps = from -> graph.stream(dijkstra(from, account("d")))
                    .single(Cost.class)
                    .totalCost();

            refused(
                    NodeNotFoundException.class,
                    () -> steps.apply(NodeRef.of("Account", "age", "1")),
                    "its type is the stored one");
            refused(NAME, () -> steps.apply(NodeRef.of("Account", "agee", 1)), "Did you mean 'age'?");
            refused(
                    AmbiguousNodeException.class,
                    () -> steps.apply(NodeRef.of("Account", "team", 1)),
                    "a key that is unique");
            refused(OPTION, () -> steps.apply(NodeRef.ofKey("a")), "NodeRef.of(label, key, value)");
            refused(OPTION, () -> steps.apply(NodeRef.of("Account", "age", new Date(0))), "Give a long");
            assertThat(steps.apply(NodeRef.of("Account", "age", 1))).isEqualTo(2);

            run("MATCH (a {accountNumber: 'a'}) CREATE (:Account {accountNumber: 'h'})-[:TRANSFER {amount: 1}]->(a)");
            refused(NodeNotInGraphException.class, () -> steps.apply(account("h")), "projection");
        }
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            assertThat(graph.stream(dijkstra(account("h"), account("d"))).single(Cost.class))
                    .isEqualTo(new Cost(3));
        }
        try (ProjectedGraph graph = graphs.project(
                "advice", Edges.of(List.of("ab", "bc"), pair -> pair.substring(0, 1), pair -> pair.substring(1)))) {
            refused(OPTION, () -> graph.stream(dijkstra(A, account("c"))).list(), "Use NodeRef.ofKey");
            refused(
                    InvalidDataAccessApiUsageException.class,
                    () -> graph.replace(degree(), "degree"),
                    "Stream the results");
            assertThat(graph.stream(dijkstra(NodeRef.ofKey("a"), NodeRef.ofKey("c")))
                            .single(Cost.class))
                    .isEqualTo(new Cost(2));
        }
    }

    @Test
    void rows() {
        Rows<?> late;
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            Rows<?> degrees = graph.stream(degree());

            refused(DataAccessException.class, () -> degrees.list(Misspelt.class), "acountNumber", "@Nullable");
            assertThat(degrees.list(Optionally.class)).hasSize(7);

            refused(RowMappingException.class, () -> degrees.list(WrongType.class), "Change the component's type");
            refused(IncorrectResultSizeDataAccessException.class, () -> degrees.single(Ranked.class), "top(1)");
            refused(OPTION, () -> degrees.top(0).list(), "at least 1");
            assertThat(degrees.top(1).single(Ranked.class).score()).isEqualTo(3);

            Rows<?> nowhere = graph.stream(dijkstra(A, account("g")));
            refused(EmptyResultDataAccessException.class, () -> nowhere.single(Cost.class), "Use optional");
            assertThat(nowhere.optional(Cost.class)).isEmpty();

            refused(OPTION, () -> graph.stream(wcc()).top(2).list(), "stream(...) with limit");
            try (Stream<Unclear> rows = graph.stream(wcc()).stream(Unclear.class)) {
                assertThat(rows.limit(2)).hasSize(2);
            }

            refused(
                    RowMappingException.class,
                    () -> graph.stream(nodeSimilarity()).list(Unclear.class),
                    "@Yield(\"node1.accountNumber\")");
            assertThat(graph.stream(nodeSimilarity()).list(Clear.class)).contains(new Clear("a"));
            late = degrees;
        }
        refused(GraphGoneException.class, late::list, "inside the try block");
    }

    @Test
    void budgets() {
        MemoryBudget budget = MemoryBudget.defaults().withAdmissionWait(Duration.ZERO);
        Function<MemoryBudget, GraphSize> project =
                limits -> size(graphs(builder -> builder.budget(limits)).project("advice", NODES));

        long needed = refused(
                        AnalyticsRejectedException.class,
                        () -> project.apply(budget.withMaxEstimatedBytes(100)),
                        "raise analytics.gds.max-estimated-bytes")
                .getEstimatedBytes();
        assertThat(project.apply(budget.withMaxEstimatedBytes(needed)).nodeCount())
                .isEqualTo(7);

        refused(
                AnalyticsRejectedException.class,
                () -> project.apply(budget.withMaxHeapShare(1e-7)),
                "analytics.gds.max-heap-share");
        assertThat(project.apply(budget.withMaxHeapShare(0.1)).nodeCount()).isEqualTo(7);

        GdsGraphs single = graphs(builder -> builder.budget(budget.withMaxOpenGraphs(1)));
        ProjectedGraph first = single.project("advice", NODES);
        refused(AnalyticsRejectedException.class, () -> size(single.project("advice", NODES)), "Close each");
        first.close();
        assertThat(size(single.project("advice", NODES)).nodeCount()).isEqualTo(7);

        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            refused(
                    ConcurrencyLimitException.class,
                    () -> graph.stream(degree().concurrency(5)).list(),
                    "the limit is 4");
            assertThat(graph.stream(degree().concurrency(4)).list()).hasSize(7);
        }
    }

    @Test
    void transactions() {
        TransactionTemplate writable = new TransactionTemplate(new Neo4jTransactionManager(server.driver()));
        TransactionTemplate readOnly = new TransactionTemplate(new Neo4jTransactionManager(server.driver()));
        readOnly.setReadOnly(true);
        List<NodePair> pair = List.of(new NodePair(A, account("d")));

        refused(
                CallerTransactionException.class,
                () -> writable.execute(status -> size(NODES)),
                "make it readOnly",
                "onCommittedData()");
        assertThat(readOnly.<Long>execute(status -> size(NODES).nodeCount())).isEqualTo(7);
        assertThat(writable.<Long>execute(status ->
                        size(graphs.onCommittedData().project("advice", NODES)).nodeCount()))
                .isEqualTo(7);

        refused(
                CallerTransactionException.class,
                () -> writable.execute(status -> graphs.scoreLinks(LinkMeasure.commonNeighbors(), pair)),
                "onCommittedData()");
        assertThat(writable.<List<LinkScore>>execute(
                        status -> graphs.onCommittedData().scoreLinks(LinkMeasure.commonNeighbors(), pair)))
                .hasSize(1);

        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            refused(
                    CallerTransactionException.class,
                    () -> writable.execute(status -> graph.replace(degree(), "degree")),
                    "outside @Transactional");
            assertThat(graph.replace(degree(), "degree").created()).isEqualTo(7);
        }
    }

    @Test
    void catalog() {
        try (ProjectedGraph graph =
                graphs.project("advice", NODES.eachLabel(n -> n.property("age")).relationships("TRANSFER"))) {
            GraphCatalog catalog = graph.catalog();

            refused(NAME, () -> catalog.nodeProperties("degree").list(), "Project or mutate it");
            graph.mutate(degree(), "degree");
            refused(OPTION, () -> catalog.nodeProperties("degree", "degree").list(), "each only once");
            assertThat(catalog.nodeProperties("degree").list()).hasSize(7);

            refused(NAME, () -> catalog.relationships("*").list(), "Name one");
            assertThat(catalog.relationships("TRANSFER").list()).hasSize(7);

            refused(
                    OPTION,
                    () -> size(catalog.toUndirected("part", "TRANSFER", "TRANSFER", Aggregation.NONE)),
                    "a new name");
            assertThat(size(catalog.toUndirected("part", "TRANSFER", "BOTH", Aggregation.NONE))
                            .relationshipCount())
                    .isGreaterThanOrEqualTo(14);

            refused(
                    OPTION,
                    () -> size(catalog.sample("part", Sampling.randomWalkWithRestarts(0.01))),
                    "Raise the ratio");
            assertThat(size(catalog.sample("part", Sampling.randomWalkWithRestarts(0.5)))
                            .nodeCount())
                    .isBetween(3L, 7L);

            refused(OPTION, () -> GraphFilter.all().nodes("n.age > $least", Map.of()), "$least", "Add it to the map");
            assertThat(size(catalog.filter("part", GraphFilter.all().nodes("n.age > $least", Map.of("least", 4))))
                            .nodeCount())
                    .isEqualTo(3);

            refused(OPTION, () -> catalog.dropRelationships("TRANSFER"), "or filter it");
            assertThat(size(catalog.filter("part", GraphFilter.all().relationships("false", Map.of()))))
                    .isEqualTo(new GraphSize(7, 0));

            refused(
                    PublishRefusedException.class,
                    () -> catalog.writeRelationships("TRANSFER"),
                    "a type that mutate added");
            graph.mutate(dijkstra(A, account("d")), "ROUTE");
            assertThat(catalog.writeRelationships("ROUTE")).isOne();
        }
    }

    @Test
    void linkScores() {
        run(
                "MATCH (a {accountNumber: 'a'}), (d {accountNumber: 'd'}), (g {accountNumber: 'g'}) CREATE (a)-[:KNOWS]->(g)<-[:KNOWS]-(d)");
        Function<LinkMeasure, Double> score =
                measure -> graphs.scoreLinks(measure, List.of(new NodePair(A, account("d"))))
                        .get(0)
                        .score();
        var shares = LinkMeasure.resourceAllocation().relationshipType("KNOWS");

        refused(NAME, () -> score.apply(shares.relationshipType("KNOW")), "Did you mean 'KNOWS'?");
        refused(
                VALUES,
                () -> score.apply(shares.direction(LinkMeasure.Direction.OUTGOING)),
                A.toString(),
                "direction BOTH, or commonNeighbors");
        assertThat(score.apply(shares.direction(LinkMeasure.Direction.BOTH))).isEqualTo(0.5);
        assertThat(score.apply(LinkMeasure.commonNeighbors().direction(LinkMeasure.Direction.OUTGOING)))
                .isEqualTo(1);

        refused(NAME, () -> score.apply(LinkMeasure.sameCommunity("teamm")), "Did you mean 'team'?");
        assertThat(score.apply(LinkMeasure.sameCommunity("team"))).isZero();
    }
}
