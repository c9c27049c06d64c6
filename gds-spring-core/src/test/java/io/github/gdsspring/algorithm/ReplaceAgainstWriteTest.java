package io.github.gdsspring.algorithm;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.algorithm.TinyGraph.town;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.GraphSageModel;
import io.github.gdsspring.pipeline.NodeClassificationModel;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.ReplaceOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/** Holds {@code replace} to what GDS's own write stores, for every algorithm and the options that change what is stored. */
@Tag("nightly")
class ReplaceAgainstWriteTest extends DifferentialTest {

    private static final CommunityNodes NODES = CommunityNodes.of("Community", "IN_COMMUNITY");

    static Stream<Named<AbstractAlgorithm<?>>> algorithms() {
        return offering(Mode.WRITE).map(example -> described(example.runnable()));
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void everyAlgorithmStoresTheSame(Algorithm algorithm) {
        assertStoresTheSame(algorithm);
    }

    static Stream<Named<AbstractAlgorithm<?>>> communityOptions() {
        return offering(Mode.WRITE)
                .flatMap(example -> example.steps().stream()
                        .filter(step -> Set.of(
                                        "includeIntermediateCommunities",
                                        "seedProperty",
                                        "consecutiveIds",
                                        "minCommunitySize",
                                        "minComponentSize")
                                .contains(step.getName()))
                        .flatMap(step -> step.getName().startsWith("min")
                                ? Stream.of(
                                        example.runnable().option(step.getName(), smallestSize(example.runnable()) + 1))
                                : example.after(step)))
                .map(DifferentialTest::described);
    }

    static Stream<Named<AbstractAlgorithm<?>>> combinedOptions() {
        return Stream.<AbstractAlgorithm<?>>of(
                        louvain().includeIntermediateCommunities(true).seedProperty("number"),
                        louvain().consecutiveIds(true).minCommunitySize(6),
                        leiden().includeIntermediateCommunities(true).seedProperty("number"),
                        leiden().consecutiveIds(true).minCommunitySize(6),
                        wcc().consecutiveIds(true).minComponentSize(6),
                        wcc().seedProperty("region").minComponentSize(15),
                        labelPropagation().seedProperty("region").nodeLabels("Town"))
                .map(algorithm -> described(algorithm.reproducible()));
    }

    @ParameterizedTest
    @MethodSource({"communityOptions", "combinedOptions"})
    void communityOptionsStoreTheSame(Algorithm algorithm) {
        SortedMap<Long, Object> stored =
                assertStoresTheSame(algorithm).properties().get(NAME);

        Map<String, Object> options = algorithm.options();
        if (keepsItsIds(algorithm)) {
            assertThat(stored).isEqualTo(streamed(algorithm));
        }
        if (options.containsKey("includeIntermediateCommunities")) {
            assertThat((List<?>) stored.get(stored.firstKey())).hasSizeGreaterThan(1);
        }
        if (options.containsKey("minCommunitySize") || options.containsKey("minComponentSize")) {
            assertThat(stored).hasSizeLessThan((int) directed.size().nodeCount());
        }
    }

    /** GDS's own write would store the small ones too. */
    @Test
    void withLevelsWriteIsRefusedAndReplaceLeavesOutSmallCommunities() {
        for (Algorithm algorithm : List.<Algorithm>of(
                louvain()
                        .includeIntermediateCommunities(true)
                        .minCommunitySize(6)
                        .reproducible(),
                leiden().includeIntermediateCommunities(true)
                        .minCommunitySize(6)
                        .reproducible())) {
            ProjectedGraph graph = graphFor(algorithm);
            SortedMap<Long, Object> large = streamed(algorithm);
            replace(graph, algorithm);
            assertThat(StoredValues.byFirstMember(
                            StoredValues.read(server).properties().get(NAME)))
                    .isEqualTo(StoredValues.byFirstMember(large));
            clear();

            assertThatExceptionOfType(InvalidOptionException.class)
                    .isThrownBy(() -> write(graph, algorithm))
                    .withMessageContaining("Use replace");
            assertThat(StoredValues.read(server).entries()).isEmpty();
        }
    }

    static Stream<Named<AbstractAlgorithm<?>>> paths() {
        return offering(Mode.WRITE)
                .filter(example -> example.algorithm() instanceof Algorithm.WritesPaths)
                .map(example -> described(example.runnable()
                        .option("relationshipWeightProperty", "km")
                        .option("writeNodeIds", true)
                        .option("writeCosts", true)));
    }

    @ParameterizedTest
    @MethodSource("paths")
    void pathsStoreTheSameNodesAndCosts(Algorithm algorithm) {
        assertThat(assertStoresTheSame(algorithm).relationships())
                .allSatisfy(path -> assertThat(path.properties()).containsOnlyKeys("totalCost", "nodeIds", "costs"));
    }

    static Stream<Named<AbstractAlgorithm<?>>> otherOptions() {
        return Stream.<AbstractAlgorithm<?>>of(
                        dijkstra(town(0), town(5)).writeCosts(true),
                        dijkstra(town(0), town(5)).writeNodeIds(true).writeCosts(false),
                        spanningTree(town(0)).relationshipWeightProperty("km"),
                        steinerTree(town(0), town(5), town(122)).relationshipWeightProperty("km"),
                        kSpanningTree(town(0), 10).relationshipWeightProperty("km"),
                        pageRank().scaler(Scaler.MIN_MAX).sourceNodes(town(0)),
                        triangleCount().maxDegree(4),
                        nodeSimilarity().topN(20),
                        nodeSimilarity().bottomK(2),
                        filteredKnn("vector").sourceNodeFilter("Port").targetNodeFilter("Village"),
                        named("gds.louvain", Map.of("includeIntermediateCommunities", true)),
                        named("gds.hits", Map.of("hubProperty", "h")),
                        named("gds.fastRP", Map.of("embeddingDimension", 4, "randomSeed", 1)))
                .map(algorithm -> described(algorithm.reproducible()));
    }

    @ParameterizedTest
    @MethodSource("otherOptions")
    void otherOptionsStoreTheSame(Algorithm algorithm) {
        assertStoresTheSame(algorithm);
    }

    @Test
    void aNamedAlgorithmStoresTheSameRelationships() {
        assertStoresTheSame(named("gds.nodeSimilarity", Map.of("topK", 2)));
        clear();
        assertStoresTheSame(named("gds.allShortestPaths.dijkstra", Map.of("sourceNode", town(0), "writeCosts", true))
                .paths());
    }

    static Stream<Named<AbstractAlgorithm<?>>> unknownToTheSpec() throws NoSuchMethodException {
        return Stream.<AbstractAlgorithm<?>>of(
                        unknown("gds.closeness"),
                        unknown("gds.scc"),
                        unknown("gds.louvain").option("includeIntermediateCommunities", true),
                        unknown("gds.fastRP").option("embeddingDimension", 4).option("randomSeed", 1),
                        unknown("gds.nodeSimilarity").option("topK", 2),
                        unknown("gds.allShortestPaths.dijkstra")
                                .option("sourceNode", town(0))
                                .option("writeNodeIds", true)
                                .paths())
                .map(algorithm -> described(algorithm.concurrency(1)));
    }

    @ParameterizedTest
    @MethodSource("unknownToTheSpec")
    void anAlgorithmThatTheSpecLacksStoresTheSame(Algorithm algorithm) {
        assertStoresTheSame(algorithm);
    }

    @Test
    void withoutANegativeCyclePathsAreStoredWhetherOrNotCyclesAreAskedFor() {
        var paths = bellmanFord(town(0)).relationshipWeightProperty("slope").reproducible();
        assertThat(directed.stats(paths).containsNegativeCycle()).isFalse();

        StoredValues plain = assertStoresTheSame(paths);
        clear();

        assertThat(assertStoresTheSame(paths.writeNegativeCycles(true))).isEqualTo(plain);
    }

    @Test
    void negativeCyclesAreStoredOnlyWhenAskedFor() {
        var cycles = bellmanFord(town(0)).relationshipWeightProperty("gain").reproducible();
        assertThat(directed.stats(cycles).containsNegativeCycle()).isTrue();

        directed.write(cycles, NAME);
        assertThat(directed.replace(cycles, NAME, ReplaceOptions.defaults().allowEmpty())
                        .changedNothing())
                .isTrue();
        assertThat(StoredValues.read(server).entries()).isEmpty();

        assertThat(assertStoresTheSame(cycles.writeNegativeCycles(true)
                                .writeNodeIds(true)
                                .writeCosts(true))
                        .relationships())
                .allMatch(cycle -> cycle.from() == cycle.to());
    }

    @Test
    void negativeCyclesThatStartElsewhereAreNeitherDoubledNorLeftStaleNorPutOverOthersData() {
        var paths = bellmanFord(town(0)).writeNegativeCycles(true).reproducible();
        var cycles = paths.relationshipWeightProperty("gain");
        directed.write(cycles, NAME);
        StoredValues written = StoredValues.read(server);
        assertThat(written.relationships()).isNotEmpty().noneMatch(cycle -> cycle.from() == 0);

        assertThatExceptionOfType(PublishRefusedException.class)
                .isThrownBy(() -> directed.write(cycles, NAME))
                .withMessageContaining("double");

        directed.replace(paths.relationshipWeightProperty("slope"), NAME);
        assertThat(StoredValues.read(server).relationships()).isNotEmpty().allMatch(path -> path.from() == 0);

        clear();
        server.run(
                "MATCH (n:Town|Village {number: $start}) CREATE (n)-[:result]->(n)",
                Map.of("start", written.relationships().get(0).from()));
        assertThatExceptionOfType(PublishRefusedException.class)
                .isThrownBy(() -> directed.replace(cycles, NAME))
                .withMessageContaining("adopt");
    }

    @Test
    void hitsStoresUnderItsOwnNames() {
        assertThat(assertStoresTheSame(hits().reproducible()).properties())
                .containsOnlyKeys("auth" + NAME, "hub" + NAME);
        clear();
        assertThat(assertStoresTheSame(
                                hits().authProperty("to").hubProperty("from").reproducible())
                        .properties())
                .containsOnlyKeys("to" + NAME, "from" + NAME);
    }

    @Test
    void noiseStaysNoise() {
        assumeTrue(isCalendar(), "LTS has no HDBSCAN");

        assertThat(assertStoresTheSame(
                                hdbscan("vector").samples(3).minClusterSize(10).reproducible())
                        .properties()
                        .get(NAME))
                .containsValue(StoredValues.NOISE);
    }

    @Test
    void classesAndTheirProbabilitiesAreStoredTheSame() {
        try (NodeClassificationModel model = undirected.train(Pipeline.nodeClassification("region")
                .features("vector")
                .targetNodeLabels("Town")
                .candidate(Candidate.randomForest().numberOfDecisionTrees(3))
                .validationFolds(2)
                .reproducible())) {
            assertStoresTheSame(undirected, model.predict());
            clear();
            assertThat(assertStoresTheSame(undirected, model.predict().predictedProbabilityProperty("odds"))
                            .properties())
                    .containsOnlyKeys(NAME, "odds");
            clear();
            assertStoresTheSame(
                    undirected, model.predict().targetNodeLabels("Village").predictedProbabilityProperty("odds"));
        }
    }

    @Test
    void graphSageStoresTheSame() {
        try (GraphSageModel model = undirected.train(Pipeline.graphSage("vector")
                .nodeLabels("Town")
                .embeddingDimension(4)
                .sampleSizes(3, 2)
                .maxIterations(1)
                .reproducible())) {
            assertStoresTheSame(undirected, model.predict());
        }
    }

    @Test
    void vectorsThatTravelThroughTheClientAreStoredTheSame() {
        try (Driver analytics =
                        GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), server.password()));
                GdsGraphs split = GdsGraphs.builder(server.driver())
                        .analyticsDriver(analytics)
                        .withoutSweeper()
                        .build();
                ProjectedGraph graph = split.project("split", RandomTowns.projection("NATURAL"))) {
            offering(Mode.WRITE)
                    .map(Example::runnable)
                    .filter(algorithm -> column(algorithm, Role.VECTOR) != null)
                    .forEach(algorithm -> {
                        assertStoresTheSame(graph, algorithm);
                        clear();
                    });
        }
    }

    static Stream<Named<AbstractAlgorithm<?>>> communities() {
        return Stream.concat(
                        offering(Mode.STREAM).<AbstractAlgorithm<?>>map(Example::runnable),
                        Stream.<AbstractAlgorithm<?>>of(
                                louvain().includeIntermediateCommunities(true).reproducible(),
                                leiden().includeIntermediateCommunities(true)
                                        .minCommunitySize(6)
                                        .reproducible(),
                                louvain()
                                        .includeIntermediateCommunities(true)
                                        .seedProperty("number")
                                        .reproducible(),
                                wcc().consecutiveIds(true).nodeLabels("Town")))
                .filter(algorithm -> column(algorithm, Role.COMMUNITY) != null)
                .map(DifferentialTest::described);
    }

    @ParameterizedTest
    @MethodSource("communities")
    void communityNodesAreTheCommunitiesOfTheStream(Algorithm.Streams<?> algorithm) {
        ProjectedGraph graph = graphFor(algorithm);
        List<?> before = stateOf(graph);
        SortedMap<Long, Object> expected = streamed(algorithm);
        expected.values().removeIf(id -> id.equals(StoredValues.NOISE));
        expected.replaceAll((node, id) -> id instanceof List ? id : List.of(id));

        int created = graph.replace(algorithm, NODES).created().size();

        SortedMap<Long, Object> stored = new TreeMap<>();
        server.run("""
                MATCH path = (n:Town|Village)-[:IN_COMMUNITY*]->(top WHERE NOT EXISTS { (top)-[:IN_COMMUNITY]->() })
                RETURN n.number, [c IN tail(nodes(path)) | c.id]""")
                .forEach(row -> assertThat(
                                stored.put(row.get(0).asLong(), row.get(1).asList()))
                        .isNull());
        assertThat(StoredValues.byFirstMember(stored)).isEqualTo(StoredValues.byFirstMember(expected));
        if (keepsItsIds(algorithm)) {
            assertThat(stored).isEqualTo(expected);
        }
        assertThat(server.run("""
                        MATCH (c:Community) OPTIONAL MATCH path = (c)<-[:IN_COMMUNITY*]-(:Town|Village)
                        RETURN c, c.size = count(path) AND c.level = max(length(path)) - 1"""))
                .hasSize(created)
                .hasSizeGreaterThan(1)
                .allMatch(row -> row.get(1).isTrue());
        assertThat(graph.replace(algorithm, NODES).changedNothing()).isTrue();
        assertThat(stateOf(graph)).isEqualTo(before);
    }

    @Test
    void overlappingCommunitiesAndColoursAreRefusedAsCommunityNodes() {
        for (Algorithm.Streams<?> algorithm : List.<Algorithm.Streams<?>>of(sllpa(2), k1coloring(), fastRP(4))) {
            assertThatExceptionOfType(InvalidOptionException.class)
                    .isThrownBy(() -> directed.replace(algorithm, NODES))
                    .withMessageContaining("one community");
        }
        assertThat(StoredValues.read(server).entries()).isEmpty();
    }
}
