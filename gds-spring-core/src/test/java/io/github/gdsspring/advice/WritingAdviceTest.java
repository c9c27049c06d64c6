package io.github.gdsspring.advice;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.BatchesFailedException;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.NarrowPartitionException;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.ReplaceOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.dao.QueryTimeoutException;

/** The advice on storing and on batches. */
@Tag("slow")
class WritingAdviceTest extends AdviceServerTest {

    private static final Class<PublishRefusedException> REFUSED = PublishRefusedException.class;
    private static final Class<InvalidValuesException> VALUES = InvalidValuesException.class;
    private static final Class<InvalidDataAccessResourceUsageException> CYPHER =
            InvalidDataAccessResourceUsageException.class;
    private static final ReplaceOptions DEFAULTS = ReplaceOptions.defaults();
    private static final WorkItems ITEMS = WorkItems.of("Account");
    private static final String MARK = "SET item.done = true";

    record Risk(NodeRef account, long risk) {}

    record Nameless(long risk) {}

    @Test
    void whoseDataItIs() {
        try (ProjectedGraph graph = graphs.project("advice", transfers().eachLabel(n -> n.property("age")))) {
            refused(REFUSED, () -> graph.replace(degree(), "age"), "a name of its own");
            refused(REFUSED, () -> graph.replace(nodeSimilarity(), "TRANSFER", "score"), "a name of its own");
            refused(
                    REFUSED,
                    () -> graph.replace(degree(), "team"),
                    "another name",
                    "graphs.results().adopt(\"team\", \"Account\")");
            assertThat(graph.replace(degree(), "degree").created()).isEqualTo(7);
            graphs.results().adopt("team", "Account");
            assertThat(graph.replace(degree(), "team").changed()).isEqualTo(7);

            graph.write(dijkstra(A, account("d")), "ROUTE");
            refused(REFUSED, () -> graph.write(dijkstra(A, account("d")), "ROUTE"), "Use replace", "or append");
            assertThat(graph.replace(dijkstra(A, account("d")), "ROUTE").unchanged())
                    .isOne();
            graph.append(dijkstra(A, account("d")), "ROUTE");
            assertThat(count("()-[:ROUTE]->()")).isEqualTo(2);

            refused(
                    REFUSED,
                    () -> graph.replace(wcc(), CommunityNodes.of("Account", "IN")),
                    "give the communities another");
            refused(
                    InvalidOptionException.class,
                    () -> graph.replace(degree(), CommunityNodes.of("Ring", "IN")),
                    "Store it as a property");
            assertThat(graph.replace(wcc(), CommunityNodes.of("Ring", "IN")).created())
                    .hasSize(2);
        }
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            refused(REFUSED, () -> graph.replace(degree(), "age"), "analytics.gds.results.adopt=age");
        }
        try (ProjectedGraph graph =
                graphs(builder -> builder.adopt(List.of("age"))).project("advice", transfers())) {
            assertThat(graph.replace(degree(), "age").changed()).isEqualTo(7);
        }
    }

    @Test
    void scopesAndGates() {
        Filter team = Filter.equalTo("team", 1);
        try (ProjectedGraph graph = graphs.project("advice", transfers().eachLabel(n -> n.where(team)))) {
            Function<ReplaceOptions, Long> replace = options ->
                    graph.replace(degree(), "degree", options).shape().count();

            refused(REFUSED, () -> replace.apply(DEFAULTS), "keepOthers()", "scope(label, filter)", "scope(label)");
            refused(
                    UnknownNameException.class,
                    () -> replace.apply(DEFAULTS.scope("Acount")),
                    "Did you mean 'Account'?");
            refused(
                    InvalidOptionException.class,
                    () -> replace.apply(DEFAULTS.scope("Account").keepOthers()),
                    "Use one of the two");
            assertThat(Stream.of(DEFAULTS.keepOthers(), DEFAULTS.scope("Account", team), DEFAULTS.scope("Account"))
                            .map(replace))
                    .containsOnly(3L);

            ReplaceOptions all = DEFAULTS.scope("Account");
            refused(
                    ShapeRejectedException.class,
                    () -> replace.apply(all.minCount(4)),
                    "the count is 3, but minCount is 4",
                    "change the gate");
            refused(InvalidOptionException.class, () -> replace.apply(all.minCoverage(40)), "80% is 0.8");
            assertThat(replace.apply(all.minCount(3).minCoverage(0.4))).isEqualTo(3);

            Computed outsider = Computed.nodes(Risk.class, List.of(new Risk(account("g"), 1)));
            refused(
                    NodeNotInGraphException.class,
                    () -> graph.replace(outsider, DEFAULTS.keepOthers()),
                    "widen the scope");
            assertThat(graph.replace(outsider, all).created()).isOne();

            Computed none = Computed.nodes(Risk.class, List.of());
            refused(ShapeRejectedException.class, () -> graph.replace(none, all), "allowEmpty()");
            assertThat(graph.replace(none, all.allowEmpty()).removed()).isOne();
        }
    }

    @Test
    void aCallThatOutlastsItsTimeoutGetsALongerOne() {
        Function<Duration, Long> mark = timeout -> graphs.withTimeout(timeout)
                .runBatches("advice", ComponentBatches.of(transfers(), ITEMS), BatchWork.cypher(MARK))
                .committedItems();

        try (Session session = server.driver().session();
                Transaction blocker = session.beginTransaction()) {
            blocker.run("MATCH (a:Account) SET a.held = true").consume();
            refused(QueryTimeoutException.class, () -> mark.apply(Duration.ofMillis(500)), "use withTimeout");

            var patient = CompletableFuture.supplyAsync(() -> mark.apply(Duration.ofMinutes(1)));
            await().during(Duration.ofSeconds(1)).until(() -> !patient.isDone());
            blocker.rollback();
            assertThat(patient.join()).isEqualTo(7);
        }
    }

    @Test
    void computedValues() {
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            Computed.Nodes one = Computed.nodes(Risk.class, List.of(new Risk(A, 3)));

            refused(
                    InvalidOptionException.class,
                    () -> graph.replace(Computed.nodes(Nameless.class, List.of(new Nameless(1)))),
                    "one NodeRef component");
            refused(
                    VALUES,
                    () -> graph.replace(Computed.nodes(Risk.class, List.of(new Risk(A, 1), new Risk(A, 2)))),
                    "Merge its records");
            refused(
                    NodeNotFoundException.class,
                    () -> graph.replace(Computed.nodes(Risk.class, List.of(new Risk(account("A"), 3)))),
                    "Check the value");
            refused(UnknownNameException.class, () -> graph.replace(one.community("risc")), "Did you mean 'risk'?");
            assertThat(graph.replace(one.community("risk")).created()).isOne();
        }
    }

    @Test
    void workItems() {
        refused(CYPHER, () -> batches(ITEMS.where("item.age >"), MARK), "incomplete", "expected an expression");
        refused(CYPHER, () -> batches(ITEMS.where("n.age > 4"), MARK), "Variable `n` not defined");
        refused(CYPHER, () -> batches(ITEMS.where("item.age > $least"), MARK), "parameter least");
        refused(CYPHER, () -> batches(ITEMS.where("item.age / 0 > 4"), MARK), "divides by zero");
        assertThat(batches(ITEMS.where("item.age > $least", Map.of("least", 4)), MARK))
                .isEqualTo(3);

        refused(VALUES, () -> batches(ITEMS.orderBy("done"), MARK), "leave them out with where(...)");
        assertThat(batches(ITEMS.orderBy("done").where("item.done IS NOT NULL"), MARK))
                .isEqualTo(3);

        refused(VALUES, () -> batches(ITEMS.identifiedBy("team"), MARK), "a unique property");
        assertThat(batches(ITEMS.identifiedBy("age"), MARK)).isEqualTo(7);
    }

    @Test
    void work() {
        Class<BatchesFailedException> failed = BatchesFailedException.class;
        refused(IllegalArgumentException.class, () -> batches(ITEMS, "SET n.done = true"), "Call the node 'item'");
        refused(failed, () -> batches(ITEMS, "SET item.done ="), "incomplete");
        refused(failed, () -> batches(ITEMS, "SET item.done = $done"), "parameter done");
        refused(failed, () -> batches(ITEMS, MARK + " RETURN item"), "Leave out the RETURN");
        assertThat(batches(ITEMS, MARK)).isEqualTo(7);

        refused(failed, () -> batches(ITEMS, "SET item.share = 6 / (item.age - 1)"), "divides by zero", "CASE");
        assertThat(batches(ITEMS, "SET item.share = CASE WHEN item.age > 1 THEN 6 / (item.age - 1) END"))
                .isEqualTo(7);

        run("MATCH (a {accountNumber: 'a'}), (g {accountNumber: 'g'}) CREATE (a)-[:KNOWS]->(g)");
        Function<ComponentBatches, Long> components = batches ->
                graphs.runBatches("advice", batches, BatchWork.cypher(MARK)).components();
        refused(NarrowPartitionException.class, () -> batches(ITEMS, MARK), "Project them", "waive(\"KNOWS\")");
        assertThat(components.apply(ComponentBatches.of(transfers().relationships("KNOWS"), ITEMS)))
                .isOne();
        assertThat(components.apply(ComponentBatches.of(transfers(), ITEMS).waive("KNOWS")))
                .isEqualTo(2);
    }
}
