package io.github.gdsspring.publish;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.leiden;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.Value;

class CommunityNodesTest extends ServerTest {

    private static final CommunityNodes NODES = CommunityNodes.of("Community", "IN_COMMUNITY");
    private static final String GROUPS = """
            MATCH (c:Community) RETURN reduce(text = '', member IN COLLECT {
                MATCH (c)<-[:IN_COMMUNITY]-(a) RETURN a.accountNumber ORDER BY a.accountNumber } | text + member)
                + ' ' + c.size + coalesce(' ' + c.summary, '')""";

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS, "MATCH ()-[t {amount: 1}]->() DELETE t"};
    }

    @Test
    void aCommunityThatLastsKeepsItsNodeAndTheSummaryNamesTheOthers() {
        assertThat(replace().created()).containsExactlyInAnyOrder(idOf("a"), idOf("d"), idOf("g"));
        run("MATCH (c:Community) SET c.summary = 'paid'");
        assertThat(replace().changedNothing()).isTrue();
        List<Long> before = List.of(idOf("a"), idOf("d"), idOf("g"));

        run(
                "MATCH (b {accountNumber: 'b'}), (g {accountNumber: 'g'}) CREATE (g)-[:TRANSFER {amount: 1}]->(b), (:Account {accountNumber: 'h'})");
        CommunityNodesSummary merged = replace();

        assertThat(List.of(merged.created(), merged.changed(), merged.ended()))
                .containsExactly(List.of(idOf("h")), List.of(before.get(0)), List.of(before.get(2)));
        assertThat(merged.relationships().communities()).isEqualTo(new CommunityCounts(2, 1, 1));
        assertThat(column(GROUPS)).containsExactlyInAnyOrder("abcg 4 paid", "def 3 paid", "h 1");

        long lone = idOf("h");
        run("MATCH (a WHERE a.accountNumber IN ['d', 'h']) DETACH DELETE a");
        CommunityNodesSummary shrunk = replace();

        assertThat(List.of(shrunk.changed(), shrunk.ended())).containsExactly(List.of(before.get(1)), List.of(lone));
        assertThat(column(GROUPS)).containsExactlyInAnyOrder("abcg 4 paid", "ef 2 paid");
        assertThat(column("MATCH (c:Community) UNWIND keys(c) AS key RETURN DISTINCT key"))
                .containsExactlyInAnyOrder("id", "level", "size", "summary");
    }

    @Test
    void levelsMakeATreeWhoseTopIsTheAlgorithmsResult() {
        createRing(600);
        run("MATCH (a:N), (b:N) WHERE b.key = (a.key + a.key * a.key % 23 + 2) % 600 CREATE (a)-[:NEXT]->(b)");
        run("CREATE CONSTRAINT ids FOR (c:Community) REQUIRE c.id IS UNIQUE");
        var levels = leiden().includeIntermediateCommunities(true).reproducible();
        record Member(long key, long communityId, List<Long> intermediateCommunityIds) {}

        try (ProjectedGraph graph =
                graphs.project("ring", Projection.nodes("N").relationships("NEXT", r -> r.undirected()))) {
            List<Member> members = graph.stream(levels).list(Member.class);
            int top = members.get(0).intermediateCommunityIds().size() - 1;
            graph.replace(levels, NODES);

            assertThat(top).isPositive();
            assertThat(run("MATCH (n:N)-[:IN_COMMUNITY*%d]->(c {level: %d}) RETURN c, collect(n.key)"
                            .formatted(top + 1, top)))
                    .extracting(row -> Set.copyOf(row.get(1).asList(Value::asLong)))
                    .containsExactlyInAnyOrderElementsOf(members.stream()
                            .collect(Collectors.groupingBy(
                                    Member::communityId, Collectors.mapping(Member::key, Collectors.toSet())))
                            .values());
            assertThat(count(
                            "(n:N|Community WHERE COUNT { (n)-[:IN_COMMUNITY]->() } <> CASE n.level WHEN %d THEN 0 ELSE 1 END)"
                                    .formatted(top)))
                    .isZero();
            assertThat(count("(c:Community WHERE c.size <> COUNT { (c)<-[:IN_COMMUNITY*]-(:N) })"))
                    .isZero();
            assertThat(graph.replace(levels, NODES).changedNothing()).isTrue();

            String tops = "MATCH (c:Community WHERE NOT EXISTS { (c)-->() }) RETURN c.id";
            List<Object> topIds = column(tops);
            long upper = count("(c:Community WHERE c.level > 0)");
            assertThat(upper).isPositive();
            assertThat(graph.replace(leiden().reproducible(), NODES).created()).isEmpty();
            assertThat(column(tops)).containsExactlyInAnyOrderElementsOf(topIds);
            assertThat(count("(c:Community WHERE c.level > 0 OR EXISTS { (c)-->() })"))
                    .isZero();
        }
    }

    @Test
    void aTenantDeletesOnlyItsOwnCommunities() {
        run("MATCH (a:Account) SET a.tenant = CASE WHEN a.accountNumber < 'd' THEN 1 ELSE 2 END");
        IntFunction<CommunityNodesSummary> job = tenant -> {
            Filter own = Filter.equalTo("tenant", tenant);
            try (ProjectedGraph graph = graphs.project("tenant", transfers().eachLabel(n -> n.where(own)))) {
                return graph.replace(wcc(), NODES, ReplaceOptions.defaults().scope("Account", own));
            }
        };
        job.apply(1);
        job.apply(2);
        long lone = idOf("g");
        run("MATCH (g {accountNumber: 'g'}) DETACH DELETE g");

        assertThat(job.apply(1).changedNothing()).isTrue();
        assertThat(job.apply(2).ended()).containsExactly(lone);
        assertThat(column(GROUPS)).containsExactlyInAnyOrder("abc 3", "def 3");
    }

    @Test
    void handWrittenCommunitiesAreRefusedUntilTheyAreAdoptedAndThenLast() {
        run(
                "MATCH (a:Account WHERE a.accountNumber < 'd') MERGE (c:Community {id: 40, summary: 'paid'}) CREATE (a)-[:IN_COMMUNITY]->(c)");
        assertThatExceptionOfType(PublishRefusedException.class)
                .isThrownBy(this::replace)
                .withMessageContainingAll("adopt(\"Community\")", "adopt(\"IN_COMMUNITY\", \"Account\")");
        graphs.results().adopt("Community");
        graphs.results().adopt("IN_COMMUNITY", "Account");

        CommunityNodesSummary summary = replace();

        assertThat(List.of(summary.created(), summary.changed())).containsExactly(List.of(41L, 42L), List.of());
        assertThat(column(GROUPS)).containsExactlyInAnyOrder("abc 3 paid", "def 3", "g 1");
    }

    @ParameterizedTest
    @CsvSource({"1, false", "2, false", "1, true"})
    void aRerunReportsTheCommunitiesOfAnInterruptedRun(int commits, boolean consecutive) {
        run("CREATE CONSTRAINT ids FOR (c:Community) REQUIRE c.id IS UNIQUE");
        AtomicInteger allowed = new AtomicInteger(commits);
        Supervisor lock = new Supervisor() {
            @Override
            public void checkMayWrite() {
                if (allowed.getAndDecrement() <= 0) {
                    throw new AnalyticsCancelledException("lock lost");
                }
            }
        };
        try (Supervisor.Binding binding = lock.bind()) {
            assertThatExceptionOfType(AnalyticsCancelledException.class).isThrownBy(() -> replace(consecutive));
        }

        CommunityNodesSummary rerun = replace(consecutive);

        assertThat(rerun.created()).noneMatch(rerun.ended()::contains);

        assertThat(rerun.created()).containsExactlyInAnyOrder(idOf("a"), idOf("d"), idOf("g"));
        assertThat(column(GROUPS)).containsExactlyInAnyOrder("abc 3", "def 3", "g 1");
    }

    @Test
    void adoptedNodesWhoseMembersAreLinkedOtherwiseAreNotDeleted() {
        run("MATCH (a:Account) MERGE (c:Community {summary: 'paid'}) CREATE (a)-[:MEMBER_OF]->(c)");
        graphs.results().adopt("Community");

        assertThatExceptionOfType(PublishRefusedException.class)
                .isThrownBy(this::replace)
                .withMessageContaining("would all be deleted");
    }

    @Test
    void theGatesCountMembersThatHaveBeenDeleted() {
        replace();
        run("MATCH (a:Account) DETACH DELETE a");

        assertThatExceptionOfType(ShapeRejectedException.class)
                .isThrownBy(this::replace)
                .withMessageContaining("all 7 old");
        assertThat(count("(:Community)")).isEqualTo(3);
    }

    @Test
    void adoptedNodesGetIdsOfTheirOwnAndOthersOfTheLabelStay() {
        run("MATCH (a:Account WHERE a.accountNumber IN ['a', 'd']) CREATE (a)-[:IN_COMMUNITY]->(:Community {id: 0})");
        run("CREATE (:Community {name: 'chess'})");
        Stream.of("Community", "IN_COMMUNITY").forEach(graphs.results()::adopt);

        assertThat(replace().created()).hasSize(2);

        assertThat(List.of(idOf("a"), idOf("d"), idOf("g"))).containsExactlyInAnyOrder(0L, 1L, 2L);
        assertThat(count("(:Community {name: 'chess'})")).isOne();
    }

    @Test
    void refusesWhatWouldDeleteOtherNodes() {
        replace();
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            Map.of("Community", "communities of 'IN_COMMUNITY'", "Account", "own members")
                    .forEach((label, cause) -> assertThatExceptionOfType(PublishRefusedException.class)
                            .isThrownBy(() -> graph.replace(wcc(), CommunityNodes.of(label, "IN_COMPONENT")))
                            .withMessageContaining(cause));
            assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(() -> graph.replace(degree(), NODES));
            assertThatExceptionOfType(PublishRefusedException.class)
                    .isThrownBy(() -> graph.replace(Algorithms.nodeSimilarity(), "IN_COMMUNITY", "score"))
                    .withMessageContaining("lead to community nodes");

            graph.replace(wcc().consecutiveIds(true), CommunityNodes.of("Component", "IN_COMMUNITY"));
            assertThat(graph.replace(wcc().consecutiveIds(true), CommunityNodes.of("Component", "IN_COMMUNITY"))
                            .changedNothing())
                    .isTrue();
        }
        assertThat(column("MATCH (c:Component) RETURN c.id")).containsExactlyInAnyOrder(0L, 1L, 2L);
        assertThat(column(GROUPS)).containsExactlyInAnyOrder("abc 3", "def 3", "g 1");
    }

    private CommunityNodesSummary replace() {
        return replace(false);
    }

    private CommunityNodesSummary replace(boolean consecutiveIds) {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            return graph.replace(wcc().consecutiveIds(consecutiveIds), NODES);
        }
    }

    private long idOf(String account) {
        return (long)
                column("MATCH ({accountNumber: '%s'})-[:IN_COMMUNITY]->(c:Community) RETURN c.id".formatted(account))
                        .get(0);
    }
}
