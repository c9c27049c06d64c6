package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.named;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.RowCounts;
import io.github.gdsspring.result.Rows;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Value;
import org.springframework.core.convert.converter.Converter;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.data.neo4j.core.convert.Neo4jConversions;

class RowsTest extends ServerTest {

    record Keyed(long key, double score) {}

    @Test
    void namesTheCardinality() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            Rows<?> rows = graph.stream(betweenness());

            // Each of c and d lies between its two neighbours and the three accounts across the bridge.
            assertThat(rows.top(2).list(Ranked.class)).containsExactly(new Ranked("c", 6), new Ranked("d", 6));
            assertThat(rows.top(1).single(Ranked.class)).isEqualTo(new Ranked("c", 6));
            assertThatExceptionOfType(IncorrectResultSizeDataAccessException.class)
                    .isThrownBy(() -> rows.optional(Ranked.class));
            assertThatExceptionOfType(EmptyResultDataAccessException.class)
                    .isThrownBy(() -> graph.stream(dijkstra(
                                    NodeRef.of("Account", "accountNumber", "a"),
                                    NodeRef.of("Account", "accountNumber", "g")))
                            .single());
            assertThatExceptionOfType(InvalidOptionException.class)
                    .isThrownBy(() -> graph.stream(wcc()).top(1).list());
        }
    }

    @Test
    void givesReadyMadeRowsAndRowsOfNamedAlgorithms() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            StoredNode best = graph.stream(degree()).top(1).single().node();
            assertThat(best.labels()).containsExactly("Account");
            assertThat(best.get("accountNumber")).isEqualTo("c");

            assertThat(graph.stream(named("gds.degree", Map.of()))
                            .top(1)
                            .single()
                            .values())
                    .isEqualTo(Map.of("nodeId", best, "score", 3.0));
            assertThat(graph.stream(louvain()).list())
                    .hasSize(7)
                    .allMatch(row -> row.intermediateCommunityIds() == null);
            assertThat(graph.stats(degree()).centralityDistribution().max()).isCloseTo(3, within(0.01));
        }
    }

    @Test
    void aNullNeedsNullableAndTheErrorNamesNodeAndProperty() {
        createAccounts();
        run("MATCH (a {accountNumber: 'a'}) SET a.owner = 'Ann'");
        record Strict(String acountNumber) {}
        record MisspeltColumn(double scor) {}
        record Lenient(@Nullable String owner) {}
        record WrongType(long accountNumber) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            String elementId = graph.stream(degree()).top(1).single().node().elementId();
            assertThatExceptionOfType(RowMappingException.class)
                    .isThrownBy(() -> graph.stream(degree()).top(1).list(Strict.class))
                    .withMessageContainingAll(
                            "Strict.acountNumber", elementId, "which has 'accountNumber'", "@Nullable");
            assertThatExceptionOfType(RowMappingException.class)
                    .isThrownBy(() -> graph.stream(degree()).list(MisspeltColumn.class))
                    .withMessageContaining("the result has the column 'score'");
            assertThatExceptionOfType(RowMappingException.class)
                    .isThrownBy(() -> graph.stream(degree()).top(1).list(WrongType.class))
                    .withMessageContainingAll("WrongType.accountNumber", elementId);
            assertThat(graph.stream(degree()).list(Lenient.class))
                    .hasSize(7)
                    .containsOnly(new Lenient("Ann"), new Lenient(null));
        }
    }

    @Test
    void appliesSpringDataConversions() {
        run(
                "CREATE (:P {id: '00000000-0000-0000-0000-000000000007', kind: 'GOLD', at: datetime('2024-01-01T00:00Z'), price: '1.10', code: 'x', tags: ['a']})");
        enum Kind {
            GOLD
        }
        record Code(String text) {}
        record Row(UUID id, Kind kind, Instant at, BigDecimal price, Code code, Set<String> tags, float score) {}
        class CodeReader implements Converter<Value, Code> {
            @Override
            public Code convert(Value value) {
                return new Code(value.asString());
            }
        }
        GdsGraphs converting = graphs(builder -> builder.conversions(new Neo4jConversions(List.of(new CodeReader()))));

        try (ProjectedGraph graph = converting.project("p", Projection.nodes("P"))) {
            assertThat(graph.stream(degree()).single(Row.class))
                    .isEqualTo(new Row(
                            new UUID(0, 7),
                            Kind.GOLD,
                            Instant.parse("2024-01-01T00:00:00Z"),
                            new BigDecimal("1.10"),
                            new Code("x"),
                            Set.of("a"),
                            0));
        }
    }

    @Test
    void readsPropertiesAfreshForEachCall() {
        createAccounts();

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            assertThat(scores(graph.stream(degree()))).containsKey("g");
            run("MATCH (g {accountNumber: 'g'}) SET g.accountNumber = 'renamed'");
            assertThat(scores(graph.stream(degree()))).containsKey("renamed").doesNotContainKey("g");
        }
    }

    @Test
    void leavesOutDeletedNodesEvenFromTheTopAndFromPaths() {
        createAccounts();
        record Cost(double totalCost) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            run("MATCH (n WHERE n.accountNumber IN ['c', 'd']) DETACH DELETE n");

            Rows<?> best = graph.stream(degree()).top(3);
            assertThat(best.list(Ranked.class))
                    .extracting(Ranked::accountNumber)
                    .containsExactly("a", "b", "e");
            assertThat(best.counts()).isEqualTo(new RowCounts(3, 2, 0));
            assertThat(graph.stream(dijkstra(
                                    NodeRef.of("Account", "accountNumber", "a"),
                                    NodeRef.of("Account", "accountNumber", "f")))
                            .list(Cost.class))
                    .isEmpty();
        }
    }

    /** Seeded: sizes around the chunk boundaries, with deleted nodes, missing properties and keys of mixed types. */
    @ParameterizedTest
    @ValueSource(ints = {1, 8191, 8192, 8193, 16_385})
    void chunksAndPlainRowsBothEqualWhatIsStored(int nodes) {
        Random random = new Random(nodes);
        List<Map<String, Object>> stored = IntStream.range(0, nodes)
                .mapToObj(i -> switch (random.nextInt(3)) {
                    case 0 -> Map.<String, Object>of("seed", (long) i);
                    case 1 -> Map.<String, Object>of("seed", (long) i, "key", "k" + i);
                    default -> Map.<String, Object>of("seed", (long) i, "key", (long) i);
                })
                .toList();
        server.run("UNWIND $rows AS row CREATE (n:N) SET n = row", Map.of("rows", stored));
        Set<Long> deleted = random.longs(nodes / 1000, 0, nodes).boxed().collect(Collectors.toSet());
        // A seeded component's id is the node's own number, which ties each key to its row.
        record Row(long componentId, @Nullable Object key) {}
        var projection = Projection.nodes("N", n -> n.property("seed"));
        var numbered = wcc().seedProperty("seed");
        long justFits;
        try (ProjectedGraph graph = graphs.project("price", projection)) {
            justFits = graph.estimate(numbered).totalBytes() + 1;
        }
        GdsGraphs tight =
                graphs(builder -> builder.budget(MemoryBudget.defaults().withMaxEstimatedBytes(justFits)));

        try (ProjectedGraph chunked = graphs.project("chunked", projection);
                ProjectedGraph plain = tight.project("plain", projection)) {
            server.run("MATCH (n:N) WHERE n.seed IN $deleted DELETE n", Map.of("deleted", List.copyOf(deleted)));
            Set<Row> expected = stored.stream()
                    .map(node -> new Row((Long) node.get("seed"), node.get("key")))
                    .filter(row -> !deleted.contains(row.componentId()))
                    .collect(Collectors.toSet());

            for (ProjectedGraph graph : List.of(chunked, plain)) {
                Set<Row> rows = new HashSet<>();
                assertThat(graph.stream(numbered).forEach(Row.class, rows::add))
                        .isEqualTo(new RowCounts(expected.size(), deleted.size(), 0));
                assertThat(rows.equals(expected)).isTrue();
            }
        }
    }

    /**
     * Seeded, and large enough for keys to be scanned while the algorithm runs: two labels among strangers, keys that a
     * scan passes over, and nodes that are deleted or lose their label.
     */
    @ParameterizedTest
    @CsvSource({"0, 8", "200, 5", "200, 8"})
    @Tag("slow")
    void scannedKeysEqualWhatIsStored(int firstFlawed, int kindsOfKey) {
        Random random = new Random(firstFlawed + kindsOfKey);
        List<Object> keys = Arrays.asList(null, "k", "\u00e9".repeat(64), "k".repeat(65), List.of(1L), 7L, 0.5, true);
        List<Map<String, Object>> stored = new ArrayList<>();
        for (long number = 0; number < 67_000; number++) {
            // The first nodes decide how the rest are scanned, and most have no flaw so that some ids are consecutive.
            boolean flawed = number >= firstFlawed && number < 4000;
            Map<String, Object> node = new HashMap<>(Map.of("seed", number, "name", "n" + number));
            node.put("key", flawed ? keys.get(random.nextInt(kindsOfKey)) : "k" + number);
            node.put("fate", flawed ? random.nextInt(8) : 7);
            stored.add(node);
        }
        server.run("""
                UNWIND $rows AS row CALL (row) {
                  CREATE (n:N) SET n = row
                  FOREACH (x IN CASE row.fate WHEN 0 THEN [1] END | REMOVE n:N)
                  FOREACH (x IN CASE row.fate WHEN 1 THEN [1] END | REMOVE n:N SET n:M)
                  FOREACH (x IN CASE row.fate WHEN 2 THEN [1] END | SET n:M)
                } IN TRANSACTIONS OF 20000 ROWS""", Map.of("rows", stored));
        record Row(long componentId, @Nullable Object key, String name) {}
        Set<Row> expected = stored.stream()
                .filter(node -> !Set.of(0, 3).contains(node.get("fate")))
                .map(node -> new Row((Long) node.get("seed"), node.get("key"), (String) node.get("name")))
                .collect(Collectors.toSet());

        try (ProjectedGraph graph =
                graphs.project("scanned", Projection.nodes("N", "M").eachLabel(n -> n.property("seed")))) {
            run("MATCH (n:N {fate: 3}) DELETE n");
            run("MATCH (n:N {fate: 4}) REMOVE n:N");
            Rows<?> rows = graph.stream(wcc().seedProperty("seed"));
            List<Row> read = rows.list(Row.class);

            assertThat(read.size()).isEqualTo(expected.size());
            assertThat(new HashSet<>(read).equals(expected)).isTrue();
            assertThat(rows.counts().deletedRows())
                    .isEqualTo(stored.stream()
                            .filter(node -> node.get("fate").equals(3))
                            .count());
        }
    }

    /** Seeded: a node is in many rows and chunks, and is read only for the first of them. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void pairsEqualThePlainQueryUnderDeletedNodesAndMixedKeys(long seed) {
        Random random = new Random(seed);
        List<Map<String, Object>> nodes = Stream.<Map<String, Object>>generate(() -> Map.of(
                        "x",
                        random.nextDouble(),
                        "kind",
                        random.nextInt(3),
                        "n",
                        random.nextLong(),
                        "doomed",
                        random.nextInt(50) == 0))
                .limit(1500 + random.nextInt(1000))
                .toList();
        server.run(
                "UNWIND $rows AS row CREATE (n:N) SET n = row, n.key = [null, row.n, 'k' + row.n][row.kind]",
                Map.of("rows", nodes));
        record Pair(
                @Yield("node1.key") @Nullable Object from,
                @Yield("node2.key") @Nullable Object to,
                @Yield("node2.n") long n,
                double similarity) {}

        try (ProjectedGraph graph = graphs.project("pairs", Projection.nodes("N", n -> n.property("x")))) {
            run("MATCH (n:N {doomed: true}) DELETE n");
            List<Pair> plain = server.run("""
                            CALL gds.knn.stream($graph, {nodeProperties: 'x', concurrency: 1, randomSeed: 1}) YIELD node1, node2, similarity
                            WITH gds.util.asNode(node1) AS a, gds.util.asNode(node2) AS b, similarity WHERE a IS NOT NULL AND b IS NOT NULL
                            RETURN a.key, b.key, b.n, similarity""", Map.of("graph", graph.name())).stream()
                    .map(row -> new Pair(
                            row.get(0).asObject(),
                            row.get(1).asObject(),
                            row.get(2).asLong(),
                            row.get(3).asDouble()))
                    .toList();
            Rows<?> rows = graph.stream(knn("x").concurrency(1).randomSeed(1));
            List<Pair> handedOver = new ArrayList<>();

            assertThat(rows.forEach(Pair.class, handedOver::add).deletedRows())
                    .isEqualTo(10L * nodes.size() - plain.size())
                    .isPositive();
            assertThat(handedOver.equals(plain)).isTrue();
            assertThat(rows.list(Pair.class).equals(plain)).isTrue();
        }
    }

    @Test
    @Tag("slow")
    void aStreamIsLazyAndEndsItsCallWhenItOrItsGraphIsClosed() {
        createRing(100_000);
        String calls =
                "SHOW TRANSACTIONS YIELD metaData, currentQuery WHERE metaData.gdsSpring = 'call' RETURN currentQuery";

        Iterator<Keyed> abandoned;
        try (ProjectedGraph graph = graphs.project("ring", ring())) {
            try (Stream<Keyed> rows = graph.stream(degree()).stream(Keyed.class)) {
                assertThat(column(calls)).isEmpty();
                assertThat(rows.iterator().next().score()).isOne();
                assertThat(column(calls)).singleElement().asString().contains("collect(");
            }
            await().until(() -> column(calls).isEmpty());

            abandoned = graph.stream(degree()).stream(Keyed.class).iterator();
            abandoned.next();
        }

        await().until(() -> column(calls).isEmpty());
        assertThatExceptionOfType(GraphGoneException.class).isThrownBy(() -> abandoned.forEachRemaining(row -> {}));
    }

    @Test
    void readsEmbeddingsAsArrays() {
        createAccounts();
        record Embedded(String accountNumber, float[] embedding) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.write(fastRP(16).reproducible(), "written");

            assertThat(graph.stream(fastRP(16).reproducible()).list(Embedded.class))
                    .hasSize(7)
                    .allSatisfy(row -> {
                        Value written = server.run(
                                        "MATCH (a {accountNumber: $n}) RETURN a.written",
                                        Map.of("n", row.accountNumber()))
                                .get(0)
                                .get(0);
                        assertThat(IntStream.range(0, 16)
                                        .mapToObj(i -> (double) row.embedding()[i])
                                        .toList())
                                .isEqualTo(written.asList(Value::asDouble));
                    });
        }
    }

    @Test
    void mapsTheUsersOwnQueries() {
        createAccounts();
        record Pair(
                @Yield("a.accountNumber") String from,
                @Yield("others.accountNumber") List<String> to,
                long total) {}
        Neo4jClient client = Neo4jClient.create(server.driver());

        assertThat(client.query(
                                "MATCH (a {accountNumber: 'c'})-[t]->(b) WITH * ORDER BY b.accountNumber RETURN a, collect(b) AS others, sum(t.amount) AS total")
                        .fetchAs(Pair.class)
                        .mappedBy(graphs.mapper(Pair.class))
                        .one())
                .contains(new Pair("c", List.of("a", "d"), 11));
        assertThatExceptionOfType(RowMappingException.class)
                .isThrownBy(() -> client.query("RETURN 1.0 AS score")
                        .fetchAs(Ranked.class)
                        .mappedBy(graphs.mapper(Ranked.class))
                        .one())
                .withMessageContaining("Ranked.accountNumber is none of the columns [score]");
    }

    @Test
    void refusesAComponentThatWouldSilentlyTakeAnOldStoredResult() {
        createAccounts();
        run("MATCH (a:Account) SET a.communityId = 999, a.rank = -1");
        record Misnamed(String accountNumber, long communityId) {}
        record Mutated(double rank, double score) {}
        record Meant(@Yield("nodeId.communityId") long communityId) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            graph.mutate(pageRank(), "rank");

            assertThatExceptionOfType(RowMappingException.class)
                    .isThrownBy(() -> graph.stream(wcc()).list(Misnamed.class))
                    .withMessageContaining("[componentId]");
            assertThatExceptionOfType(RowMappingException.class)
                    .isThrownBy(() -> graph.stream(degree()).list(Mutated.class))
                    .withMessageContaining("mutate");
            assertThat(graph.stream(wcc()).list(Meant.class)).containsOnly(new Meant(999));
        }
    }

    @Test
    void leavesOutRowsWhenAllTheirNodesAreDeleted() {
        createAccounts();
        record Bare(double score) {}

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            run("MATCH (n) DETACH DELETE n");

            assertThat(graph.stream(degree()).forEach(Bare.class, row -> {})).isEqualTo(new RowCounts(0, 7, 0));
        }
    }
}
