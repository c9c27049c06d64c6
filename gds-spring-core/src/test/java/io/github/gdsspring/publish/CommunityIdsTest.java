package io.github.gdsspring.publish;

import static io.github.gdsspring.algorithm.Algorithms.kSpanningTree;
import static io.github.gdsspring.algorithm.Algorithms.labelPropagation;
import static io.github.gdsspring.algorithm.Algorithms.leiden;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class CommunityIdsTest extends ServerTest {

    private static final String GROUPS = """
            MATCH (a:Account) WITH a ORDER BY a.accountNumber WITH a.p AS id, collect(a.accountNumber) AS members
            RETURN reduce(text = '', member IN members | text + member)""";

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    @Test
    void levelsAreStoredAsAListAndLast() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.replace(louvain().reproducible(), "p");
            Object top = idOf("a");
            for (Algorithm.WritesProperty<?> algorithm : List.of(
                    leiden().includeIntermediateCommunities(true).reproducible(),
                    louvain().includeIntermediateCommunities(true).reproducible())) {
                graph.replace(algorithm, "p");

                assertThat((List<?>) idOf("a")).last().isEqualTo(top);
                assertThat(column(GROUPS)).containsExactlyInAnyOrder("abc", "def", "g");
                assertThat(graph.replace(algorithm, "p").changedNothing()).isTrue();
            }
        }
    }

    @Test
    void seedsAndConsecutiveIdsAreStoredAsStreamGivesThem() {
        run(
                "MATCH (a:Account) SET a.segment = CASE WHEN a.accountNumber < 'd' THEN 7001 WHEN a.accountNumber < 'g' THEN 7002 ELSE 7003 END");
        run("MATCH ()-[t {amount: 1}]->() DELETE t");
        graphs.results().adopt("segment");

        try (ProjectedGraph graph = graphs.project("transfers", transfers().eachLabel(n -> n.property("segment")))) {
            for (Algorithm.WritesProperty<?> seeded : List.of(
                    wcc().seedProperty("segment"),
                    louvain().seedProperty("segment").reproducible(),
                    labelPropagation().seedProperty("segment"))) {
                graph.replace(seeded, "p");

                assertThat(List.of(idOf("a"), idOf("f"))).containsExactly(7001L, 7002L);
                assertThat(graph.replace(seeded, "segment").changedNothing()).isTrue();
            }
            graph.replace(wcc().consecutiveIds(true), "p");
            assertThat(List.of(idOf("a"), idOf("f"), idOf("g"))).containsExactly(0L, 1L, 2L);
        }
        run("CREATE (:Account {accountNumber: 'h'})");
        replace();
        assertThat((Long) idOf("h")).isGreaterThan(7003);
    }

    @Test
    void anIdOutlivesItsFirstMemberAndNeverGoesToAStranger() {
        replace();
        List<Object> first = List.of(idOf("a"), idOf("g"));
        run("MATCH (a WHERE a.accountNumber IN ['a', 'g']) DETACH DELETE a");
        run("UNWIND range(1, 20) AS i CREATE (:Account {accountNumber: 'new' + i})");

        assertThat(replace().communities()).isEqualTo(new CommunityCounts(1, 20, 0));

        assertThat(server.run("MATCH (a WHERE a.p IN $ids) RETURN a.accountNumber", Map.of("ids", first)))
                .extracting(row -> row.get(0).asString())
                .containsExactlyInAnyOrder("b", "c", "d", "e", "f");
    }

    @Test
    void theLargerPartOfASplitKeepsTheIdAndAMergeEndsOne() {
        replace();
        Object id = idOf("a");
        run("MATCH ({accountNumber: 'a'})-[t]-() DELETE t");

        assertThat(replace().communities()).isEqualTo(new CommunityCounts(2, 1, 0));
        assertThat(idOf("b")).isEqualTo(id).isNotEqualTo(idOf("a"));

        run("MATCH (b {accountNumber: 'b'}), (g {accountNumber: 'g'}) CREATE (g)-[:TRANSFER {amount: 1}]->(b)");
        PublishSummary merged = replace();
        assertThat(merged.communities()).isEqualTo(new CommunityCounts(2, 0, 1));
        assertThat(List.of(merged.changed(), merged.unchanged(), idOf("g"))).containsExactly(1L, 6L, id);
    }

    @Test
    void idsThatWereAdoptedOrWrittenByGdsAreNeverGivenOutAgain() {
        run("MATCH (a:Account) SET a.p = CASE a.accountNumber WHEN 'g' THEN 2 ELSE 1 END");
        graphs.results().adopt("p");
        run("MATCH (g {accountNumber: 'g'}) DELETE g CREATE (:Account {accountNumber: 'h'})");
        replace();
        assertThat(List.of(idOf("a"), idOf("h"))).containsExactly(1L, 3L);

        run("CREATE (:Other {seed: 900})");
        try (ProjectedGraph others = graphs.project("others", Projection.nodes("Other", n -> n.property("seed")))) {
            others.write(wcc().seedProperty("seed"), "p");
        }
        run("CREATE (:Account {accountNumber: 'i'})");
        replace();
        assertThat(idOf("i")).isEqualTo(901L);
    }

    @Test
    void tenantsShareNoIdEvenWhenANodeMovesBetweenThem() {
        run("MATCH (a:Account) SET a.tenant = CASE WHEN a.accountNumber < 'd' THEN 1 ELSE 2 END");
        IntConsumer job = tenant -> {
            Filter own = Filter.equalTo("tenant", tenant);
            try (ProjectedGraph graph = graphs.project("tenant", transfers().eachLabel(n -> n.where(own)))) {
                graph.replace(wcc(), "p", ReplaceOptions.defaults().scope("Account", own));
            }
        };
        job.accept(1);
        Object id = idOf("b");
        job.accept(2);
        run("MATCH (a {accountNumber: 'a'}) SET a.tenant = 2");

        job.accept(2);
        job.accept(1);

        assertThat(column(GROUPS)).containsExactlyInAnyOrder("a", "bc", "def", "g");
        assertThat(idOf("b")).isEqualTo(id);
    }

    @Test
    void underKeepOthersTenantsShareNoIdEither() {
        run("MATCH (a:Account) SET a.tenant = CASE WHEN a.accountNumber < 'd' THEN 1 ELSE 2 END");
        run("CREATE (:Supplier {p: 1}), (:Supplier {p: 1}), (:Supplier {p: 1})");
        ReplaceOptions keepOthers = ReplaceOptions.defaults().keepOthers();
        IntConsumer job = tenant -> {
            Filter own = Filter.equalTo("tenant", tenant);
            try (ProjectedGraph graph = graphs.project("tenant", transfers().eachLabel(n -> n.where(own)))) {
                graph.replace(wcc(), "p", keepOthers);
                graph.replace(louvain().includeIntermediateCommunities(true).reproducible(), "levels", keepOthers);
                graph.replace(wcc(), CommunityNodes.of("Ring", "IN"), keepOthers);
            }
        };
        String ids = "MATCH (a {accountNumber: 'b'})-[:IN]->(ring) RETURN [a.p, a.levels[0], ring.id]";
        job.accept(1);
        List<Object> before = column(ids);
        job.accept(2);

        run("MATCH (a {accountNumber: 'a'}) SET a.tenant = 2");
        job.accept(2);
        job.accept(1);

        assertThat(column(ids)).isEqualTo(before);
        assertThat(
                        count(
                                "(a {tenant: 1}), (b {tenant: 2}) WHERE a.p = b.p OR a.levels[0] = b.levels[0] OR (a)-[:IN]->()<-[:IN]-(b)"))
                .isZero();
    }

    @Test
    void writeDoesNotOverwriteIdsThatLast() {
        replace();
        Object id = idOf("a");
        try (ProjectedGraph graph = graphs.project("transfers", transfers().eachLabel(n -> n.property("p")))) {
            graph.write(wcc().seedProperty("p"), "p");
        }
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.mutate(wcc(), "p");
            for (Runnable write : List.<Runnable>of(
                    () -> graph.write(wcc(), "p"), () -> graph.catalog().writeNodeProperties("p"))) {
                assertThatExceptionOfType(PublishRefusedException.class)
                        .isThrownBy(write::run)
                        .withMessageContainingAll("'p'", "Use replace", "another name");
            }
            assertThat(graph.replace(wcc(), "p").changedNothing()).isTrue();
            assertThat(idOf("a")).isEqualTo(id);
            assertThat(graph.write(wcc(), "other").componentCount()).isEqualTo(2);

            graph.replace(wcc().consecutiveIds(true), "p");
            assertThat(graph.write(wcc(), "p").componentCount()).isEqualTo(2);
        }
    }

    @Test
    void anAlgorithmWithOnlyAWriteModeIsStoredToo() {
        var tree = kSpanningTree(NodeRef.of("Account", "accountNumber", "a"), 3).relationshipWeightProperty("amount");

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.write(tree, "written");

            assertThat(graph.replace(tree, "p").created()).isEqualTo(7);
            assertThat(graph.replace(tree, "p").changedNothing()).isTrue();
        }
        assertThat(count("(a:Account WHERE a.p = a.written AND size(keys(a)) = 3)"))
                .isEqualTo(7);
    }

    private PublishSummary replace() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            return graph.replace(wcc(), "p");
        }
    }

    private Object idOf(String account) {
        return column("MATCH (a {accountNumber: '%s'}) RETURN a.p".formatted(account))
                .get(0);
    }
}
