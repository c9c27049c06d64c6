package io.github.gdsspring.publish;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.hits;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** What the records let a job overwrite, and what they tell. */
class OwnershipTest extends ServerTest {

    private static final ReplaceOptions KEEP_OTHERS = ReplaceOptions.defaults().keepOthers();
    private static final NodeRef A = NodeRef.of("Account", "accountNumber", "a");
    private static final NodeRef B = NodeRef.of("Account", "accountNumber", "b");

    record Balance(NodeRef account, double balance) {}

    record Trust(NodeRef from, NodeRef to, double score) {}

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    @Test
    void everyVerbRefusesValuesThatNoRecordCovers() {
        run("MATCH (a:Account) SET a.balance = 100.0, a.hubScore = 1.0");
        run("MATCH (a {accountNumber: 'a'}), (b {accountNumber: 'b'}) CREATE (a)-[:TRUSTS {score: 1.0}]->(b)");
        var before = server.lastCommit();
        Computed balances = Computed.nodes(Balance.class, List.of(new Balance(A, 1)));
        Computed.Relationships trust = Computed.relationships("TRUSTS", Trust.class, List.of(new Trust(A, B, 1)));

        try (ProjectedGraph graph =
                graphs.project("transfers", Projection.nodes("Account").relationships("TRANSFER"))) {
            graph.mutate(degree(), "balance");
            graph.mutate(nodeSimilarity(), "TRUSTS", "score");
            Stream.<Runnable>of(
                            () -> graph.replace(pageRank(), "balance"),
                            () -> graph.write(pageRank(), "balance"),
                            () -> graph.replace(balances),
                            () -> graph.write(balances),
                            () -> graph.catalog().writeNodeProperties("balance"))
                    .forEach(verb -> assertRefused(verb, "adopt(\"balance\", \"Account\")"));
            Stream.<Runnable>of(
                            () -> graph.replace(nodeSimilarity(), "TRUSTS", "score"),
                            () -> graph.write(nodeSimilarity(), "TRUSTS", "score"),
                            () -> graph.append(nodeSimilarity(), "TRUSTS", "score"),
                            () -> graph.replace(trust),
                            () -> graph.append(trust),
                            () -> graph.catalog().writeRelationships("TRUSTS", "score"))
                    .forEach(verb -> assertRefused(verb, "adopt(\"TRUSTS\", \"Account\")"));
            assertRefused(() -> graph.write(hits(), "Score"), "'hubScore'");
            assertThat(server.lastCommit()).isEqualTo(before);

            graphs.results().adopt("balance", "Account");
            graphs.results().adopt("TRUSTS");

            assertThat(graph.replace(degree(), "balance").changed()).isEqualTo(7);
            assertThat(graph.replace(trust).unchanged()).isOne();
        }
    }

    @Test
    void inputAndConstrainedDataAreRefusedEvenIfAdopted() {
        run("MATCH (a:Account) SET a.balance = 1, a.limit = id(a), a.seed = 5");
        run("CREATE CONSTRAINT limits FOR (a:Account) REQUIRE a.limit IS UNIQUE");
        run("CREATE CONSTRAINT elsewhere FOR (p:Product) REQUIRE p.seed IS UNIQUE");
        Stream.of("balance", "limit", "seed", "TRANSFER").forEach(graphs.results()::adopt);

        try (ProjectedGraph graph = graphs.project(
                "transfers",
                transfers()
                        .eachLabel(n -> n.property("balance")
                                .property(Property.named("seed").as("start"))))) {
            assertRefused(() -> graph.replace(nodeSimilarity(), "TRANSFER", "amount"), "reads the relationships");
            assertRefused(() -> graph.append(nodeSimilarity(), "TRANSFER", "amount"), "reads the relationships");
            assertRefused(() -> graph.replace(degree(), "balance"), "reads the property");
            assertRefused(() -> graph.write(degree(), "limit"), "constraint limits");

            assertThat(graph.replace(wcc().seedProperty("start"), "seed")
                            .shape()
                            .count())
                    .isEqualTo(7);
        }
    }

    @Test
    void underAllTypesOnlyReplaceTakesANewTypeForInput() {
        try (ProjectedGraph graph = graphs.projectNative("all", "Account", Projection.ALL)) {
            assertRefused(() -> graph.replace(nodeSimilarity(), "LIKE", "score"), "Project the types by name");

            assertThat(graph.write(nodeSimilarity(), "LIKE", "score").relationshipsWritten())
                    .isEqualTo(count("()-[:LIKE]->()"));
        }
    }

    @Test
    void aRecordCoversOnlyTheLabelsThatItWasStoredOn() {
        run("MATCH (a:Account) SET a:Entity CREATE (:Product:Entity {score: 4.5})");
        Projection query =
                Projection.cypher("MATCH (source:Account) OPTIONAL MATCH (source)-->(target) RETURN source, target");

        try (ProjectedGraph accounts = graphs.project("accounts", query);
                ProjectedGraph products = graphs.project("products", Projection.nodes("Product"))) {
            accounts.replace(degree(), "score", KEEP_OTHERS);
            run("MATCH (a {accountNumber: 'a'}) SET a:Flagged");

            assertThat(accounts.replace(degree(), "score", KEEP_OTHERS).changedNothing())
                    .isTrue();
            assertThat(graphs.results().find("score").orElseThrow().labels()).containsExactly("Account");
            assertRefused(() -> products.replace(degree(), "score"), "Product nodes");
            assertRefused(
                    () -> accounts.replace(
                            degree(), "score", ReplaceOptions.defaults().scope("Entity")),
                    "adopt");
        }
        assertThat(count("(:Product {score: 4.5})")).isEqualTo(7);
    }

    @Test
    void oneTenantsResultDoesNotMakeAResultOfAnothersData() {
        run("MATCH (a:Account) SET a.tenant = CASE WHEN a.accountNumber < 'd' THEN 1 ELSE 2 END");
        run("MATCH (a {tenant: 2}) SET a.rank = 99");
        IntFunction<PublishSummary> job = tenant -> {
            Filter own = Filter.equalTo("tenant", tenant);
            try (ProjectedGraph graph = graphs.project("tenant", transfers().eachLabel(n -> n.where(own)))) {
                return graph.replace(degree(), "rank", ReplaceOptions.defaults().scope("Account", own));
            }
        };

        assertThat(job.apply(1).created()).isEqualTo(3);
        assertThat(job.apply(1).unchanged()).isEqualTo(3);
        assertRefused(() -> job.apply(2), "adopt");
        assertThat(count("({rank: 99})")).isEqualTo(4);
    }

    @Test
    void aValueWrittenToOneNodeGivesNoRightToAnothers() {
        run("MATCH (b {accountNumber: 'b'}) SET b.balance = 100.0");

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.write(Computed.nodes(Balance.class, List.of(new Balance(A, 1))));
            graph.write(Computed.nodes(Balance.class, List.of(new Balance(A, 2))));

            assertRefused(() -> graph.write(Computed.nodes(Balance.class, List.of(new Balance(B, 1)))), "adopt");
        }
    }

    @Test
    void aWriteThatIsRejectedLeavesTheRecordAsItWas() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.write(degree(), "value");
            List<StoredResult> before = graphs.results().list();

            assertThatExceptionOfType(AnalyticsRejectedException.class)
                    .isThrownBy(() -> graph.write(Algorithms.fastRP(1_000_000_000), "value"));

            assertThat(graphs.results().list()).isEqualTo(before);
        }
    }

    @Test
    void aTextIdThatWasReadAndCarriedOverIsStoredIfItsNameIsAResults() {
        run("MATCH (a:Account) SET a.masterId = 'M-' + a.accountNumber");
        record Member(NodeRef account, String masterId) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            Computed merged = Computed.nodes(
                    Member.class,
                    graph.stream(wcc()).list(Member.class).stream()
                            .map(member ->
                                    member.masterId().equals("M-g") ? member : new Member(member.account(), "M-a"))
                            .toList());
            assertRefused(() -> graph.replace(merged), "adopt");
            graphs.results().adopt("masterId");

            assertThat(graph.replace(merged).changed()).isEqualTo(5);
        }
        assertThat(count("({masterId: 'M-a'})")).isEqualTo(6);
    }

    @Test
    void theSettingAdoptsOnceSoThatItNeverTakesLaterData() {
        run("MATCH (a:Account) SET a.score = 0.5");
        try (ProjectedGraph graph =
                graphs(builder -> builder.adopt(List.of("score", "unused"))).project("transfers", transfers())) {
            assertThat(graph.replace(degree(), "score").changed()).isEqualTo(7);
        }
        run("CREATE (:Product {score: 4.5})");
        StoredResult before = graphs.results().find("score").orElseThrow();

        try (ProjectedGraph graph =
                graphs(builder -> builder.adopt(List.of("score"))).project("products", Projection.nodes("Product"))) {
            assertRefused(() -> graph.replace(degree(), "score"), "Product");
        }
        graphs.results().adopt("score", "Account");
        graphs.results().adopt("nothingHasThisName");

        assertThat(graphs.results().list()).containsExactly(before);
    }

    @Test
    void anyInstanceCanTellWhichJobStoredWhat() throws Exception {
        GdsGraphs storing = graphs(builder -> builder.applicationName("risk"));
        Instant start = Instant.now();
        try (GdsJobs jobs = GdsJobs.builder(storing.guard()).build()) {
            jobs.run("nightly", () -> {
                try (ProjectedGraph graph = storing.project("transfers", transfers())) {
                    graph.write(wcc(), "component");
                    graph.append(nodeSimilarity().topK(1), "LIKE", "score");
                    return graph.replace(degree(), "degree");
                }
            });
        }

        assertThat(graphs.results().list())
                .extracting(StoredResult::name)
                .containsExactly("LIKE", "component", "degree");
        assertThat(graphs.results().list()).allMatch(StoredResult::finished);
        StoredResult.Run run = graphs.results().find("degree").orElseThrow().lastRun();
        assertThat(List.of(run.application(), run.job(), run.graph(), run.verb(), run.procedure()))
                .containsExactly("risk", "nightly", "transfers", "replace", "gds.degree");
        assertThat(run.finishedAt()).isBetween(run.startedAt(), Instant.now()).isAfter(start);
        assertThat(run.shape()).isEqualTo(new Shape(7, 7, 7, 2.0, 0));
        assertThat(graphs.results().find("component").orElseThrow().lastRun().shape())
                .isEqualTo(new Shape(7, 7, 7, Double.NaN, 2));
        assertThat(graphs.results().find("LIKE").orElseThrow().lastRun().shape().coveredNodes())
                .isEqualTo(6);
        try (ProjectedGraph all = graphs.project("all", Projection.nodes(Projection.ALL))) {
            assertThat(all.size().nodeCount()).isEqualTo(7);
        }
    }

    @Test
    void aRenamedRelationshipPropertyIsRemovedAndTheApplicationsOwnStays() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.replace(nodeSimilarity(), "LIKE", "score");
            run("MATCH ()-[r:LIKE]->() SET r.reviewed = true");

            assertThat(graph.replace(nodeSimilarity(), "LIKE", "score").changedNothing())
                    .isTrue();
            graph.replace(nodeSimilarity(), "LIKE", "similarity");
        }
        assertThat(column("MATCH ()-[r:LIKE]->() UNWIND keys(r) AS key RETURN DISTINCT key"))
                .containsExactlyInAnyOrder("reviewed", "similarity");
    }

    @Test
    void aRecordOfANewerFormatIsRefused() {
        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.replace(degree(), "degree");
            run("MATCH (r:GdsSpringResult) SET r.gdsVersion = 2");

            assertThatExceptionOfType(InvalidDataAccessApiUsageException.class)
                    .isThrownBy(() -> graph.replace(degree(), "degree"))
                    .withMessageContaining("newer release");
        }
    }

    private static void assertRefused(Runnable verb, String cause) {
        assertThatExceptionOfType(PublishRefusedException.class)
                .isThrownBy(verb::run)
                .withMessageContaining(cause);
    }
}
