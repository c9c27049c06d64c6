package io.github.gdsspring.publish;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class ScopeTest extends ServerTest {

    private static final ReplaceOptions DEFAULTS = ReplaceOptions.defaults();
    private static final String ALL_ACCOUNTS = "MATCH (source:Account) OPTIONAL MATCH (source)-[:TRANSFER]->(target) ";

    @Override
    protected String[] fixture() {
        return new String[] {
            ACCOUNTS,
            "MATCH (a:Account) SET a.tenant = CASE WHEN a.accountNumber < 'd' THEN 1 ELSE 2 END, a.open = true"
        };
    }

    @Test
    void aGraphThatMayLeaveNodesOutAsksWhatBecomesOfThem() {
        try (ProjectedGraph whole = graphs.project(
                        "whole",
                        Projection.nodes("Account")
                                .relationships("TRANSFER", r -> r.where(Filter.atLeast("amount", 1))));
                ProjectedGraph filtered = graphs.project("filtered", openAccountsOf(1));
                ProjectedGraph queried =
                        graphs.project("queried", Projection.cypher(ALL_ACCOUNTS + "RETURN source, target"));
                ProjectedGraph raw = graphs.projectCypher(
                        "raw", ALL_ACCOUNTS + "RETURN gds.graph.project($graphName, source, target)", Map.of());
                ProjectedGraph derived =
                        whole.catalog().filter("derived", GraphFilter.all().nodeLabels("Account"))) {
            for (ProjectedGraph graph : List.of(filtered, queried, raw, derived)) {
                assertThatExceptionOfType(PublishRefusedException.class)
                        .isThrownBy(() -> graph.replace(degree(), "degree"))
                        .withMessageContainingAll("scope(", "keepOthers()");
            }
            assertThat(graphs.results().list()).isEmpty();

            assertThat(whole.replace(degree(), "degree").created()).isEqualTo(7);
            assertThat(filtered.replace(degree(), "degree", DEFAULTS.keepOthers())
                            .removed())
                    .isZero();
            assertThat(filtered.replace(degree(), "degree", DEFAULTS.scope("Account"))
                            .removed())
                    .isEqualTo(4);
            // A path's scope is its source, whatever else the graph leaves out.
            assertThat(filtered.replace(dijkstra(account("a"), account("c")), "PATH")
                            .created())
                    .isOne();
        }
    }

    @Test
    void aNodeThatLeavesTheFilterIsClearedAndOtherTenantsAreSpared() {
        IntConsumer job = tenant -> {
            ReplaceOptions own = DEFAULTS.scope("Account", Filter.equalTo("tenant", tenant));
            try (ProjectedGraph graph = graphs.project("tenant", openAccountsOf(tenant))) {
                graph.replace(degree(), "degree", own);
                graph.replace(wcc(), "component", own);
                graph.replace(fastRP(4), "embedding", own);
                graph.replace(nodeSimilarity(), "LIKE", "score", own.allowEmpty());
            }
        };
        job.accept(1);
        job.accept(2);
        run("MATCH (a:Account WHERE a.accountNumber IN ['a', 'd']) SET a.open = false");

        job.accept(1);

        for (String property : List.of("degree", "component", "embedding")) {
            assertThat(column("MATCH (a:Account WHERE a.%s IS NULL) RETURN a.accountNumber".formatted(property)))
                    .containsExactly("a");
        }
        assertThat(column("MATCH (a)-[:LIKE]->() RETURN DISTINCT a.accountNumber"))
                .containsExactlyInAnyOrder("d", "e", "f");
    }

    @Test
    void onlyStoresOnSomeLabelsWhatWasComputedOnAll() {
        run(
                "MATCH (a:Account WHERE a.accountNumber IN ['a', 'g']) MERGE (e:Email {masterId: 'theirs'}) CREATE (a)-[:USES]->(e)");

        try (ProjectedGraph graph =
                graphs.project("people", Projection.nodes("Account", "Email").relationships("USES"))) {
            PublishSummary summary = graph.replace(wcc(), "masterId", DEFAULTS.only("Account"));
            graph.replace(fastRP(4).nodeSelfInfluence(1), "embedding", DEFAULTS.only("Email"));

            assertThat(summary.shape()).isEqualTo(new Shape(7, 7, 7, Double.NaN, 6));
        }
        assertThat(count("(a {accountNumber: 'a'}), (g {accountNumber: 'g'}) WHERE a.masterId = g.masterId"))
                .isOne();
        assertThat(column("MATCH (n WHERE n.embedding IS NOT NULL) RETURN n.masterId"))
                .containsExactly("theirs");
    }

    @Test
    void aScopeThatCouldMatchNothingIsRefused() {
        run("CREATE (:Other {owner: 1})");
        try (ProjectedGraph graph = graphs.project("tenant", openAccountsOf(1))) {
            assertThatExceptionOfType(PublishRefusedException.class)
                    .isThrownBy(
                            () -> graph.replace(degree(), "owner", DEFAULTS.scope("Other", Filter.equalTo("owner", 1))))
                    .withMessageContaining("scope filters by");
            Map.of(
                            DEFAULTS.keepOthers().only("Other"),
                            InvalidOptionException.class,
                            DEFAULTS.scope("Acount"),
                            UnknownNameException.class,
                            DEFAULTS.keepOthers().only("Acount"),
                            UnknownNameException.class,
                            DEFAULTS.scope("Account", Filter.equalTo("tennant", 1)),
                            UnknownNameException.class,
                            DEFAULTS.scope("Account", Filter.equalTo("tenant", "1")),
                            InvalidValuesException.class)
                    .forEach((options, type) -> assertThatExceptionOfType(type)
                            .isThrownBy(() -> graph.replace(degree(), "degree", options)));
        }
        assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> DEFAULTS.keepOthers().scope("Account"));
    }

    private static StoreProjection openAccountsOf(int tenant) {
        return transfers()
                .eachLabel(n -> n.where(Filter.equalTo("tenant", tenant)).where(Filter.equalTo("open", true)));
    }

    private static NodeRef account(String number) {
        return NodeRef.of("Account", "accountNumber", number);
    }
}
