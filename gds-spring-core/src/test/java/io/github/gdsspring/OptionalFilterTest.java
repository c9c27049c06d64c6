package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.ReplaceOptions;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A filter on a property that nothing has had yet, wherever a filter is taken. */
class OptionalFilterTest extends ServerTest {

    private static final Filter OPEN = Filter.notEqualTo("neverClosed", 1);
    private static final Filter CLOSED = Filter.equalTo("neverClosed", 1);

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    private static StoreProjection where(Filter filter) {
        return Projection.nodes("Account").relationships("TRANSFER", r -> r.where(filter));
    }

    private static void assertAdvisesOptional(Runnable call, String effect) {
        assertAdvises(call, "add optional() to the Filter, which until then " + effect);
    }

    private static void assertAdvises(Runnable call, String advice) {
        assertThatExceptionOfType(UnknownNameException.class)
                .isThrownBy(call::run)
                .withMessageContainingAll("neverClosed", advice);
    }

    @Test
    void inAProjection() {
        assertAdvisesOptional(() -> graphs.project("open", where(OPEN)).close(), "keeps everything");
        assertAdvisesOptional(() -> graphs.project("closed", where(CLOSED)).close(), "matches nothing");

        try (ProjectedGraph open = graphs.project("open", where(OPEN.optional()));
                ProjectedGraph closed = graphs.project("closed", where(CLOSED.optional()))) {
            assertThat(open.size()).isEqualTo(new GraphSize(7, 7));
            assertThat(closed.size()).isEqualTo(new GraphSize(7, 0));
        }
    }

    @Test
    void inAGraphFilter() {
        try (ProjectedGraph graph = graphs.project("all", transfers())) {
            assertAdvises(() -> size(graph, GraphFilter.all().nodes(OPEN)), "use a Filter with optional()");
            assertAdvises(() -> size(graph, GraphFilter.all().relationships(OPEN)), "use a Filter with optional()");

            assertThat(size(graph, GraphFilter.all().nodes(OPEN.optional()).relationships(OPEN.optional())))
                    .isEqualTo(graph.size());
            assertThat(size(graph, GraphFilter.all().relationships(CLOSED.optional())))
                    .isEqualTo(new GraphSize(7, 0));
        }
    }

    @Test
    void notEqualToKeepsAMissingWeightAndATypeWithoutOne() {
        run("CREATE (a:P)-[:R {w: 1}]->(a), (a)-[:R {w: 2}]->(a), (a)-[:R]->(a), (a)-[:S {v: 1}]->(a), (a)-[:U]->(a)");
        var projection = Projection.nodes("P")
                .relationships("R", r -> r.property("w"))
                .relationships("S", r -> r.property("v"))
                .relationships("U");

        try (ProjectedGraph graph = graphs.project("all", projection)) {
            assertThat(size(graph, GraphFilter.all().relationships(Filter.notEqualTo("w", 1))))
                    .isEqualTo(new GraphSize(1, 4));
        }
    }

    @Test
    void inWorkItemsAndScopes() {
        Function<Filter, Long> batches = filter -> graphs.runBatches(
                        "open",
                        ComponentBatches.of(transfers(), WorkItems.of("Account").where(filter)),
                        BatchWork.cypher("RETURN item.accountNumber AS number"))
                .committedItems();
        assertAdvisesOptional(() -> assertThat(batches.apply(OPEN)).isZero(), "keeps everything");
        assertThat(batches.apply(OPEN.optional())).isEqualTo(7);

        try (ProjectedGraph graph = graphs.project("all", transfers())) {
            assertAdvisesOptional(
                    () -> graph.replace(
                            degree(), "degree", ReplaceOptions.defaults().scope("Account", OPEN)),
                    "keeps everything");
            assertThat(graph.replace(
                                    degree(),
                                    "degree",
                                    ReplaceOptions.defaults().scope("Account", OPEN.optional()))
                            .created())
                    .isEqualTo(7);
        }
    }

    /** Stored records hold a digest of this text. */
    @Test
    void hasTheTextThatScopesAreRecordedBy() {
        assertThat(List.of(OPEN, OPEN.optional()))
                .allSatisfy(filter ->
                        assertThat(filter).hasToString("Filter[property=neverClosed, operator=NOT_EQUAL_TO, value=1]"));
    }

    private static GraphSize size(ProjectedGraph graph, GraphFilter filter) {
        try (ProjectedGraph part = graph.catalog().filter("part", filter)) {
            return part.size();
        }
    }
}
