package io.github.gdsspring.algorithm;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.error.InvalidOptionException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlgorithmsTest {

    private static final NodeRef EDINBURGH = NodeRef.of("Airport", "iata", "EDI");
    private static final NodeRef SYDNEY = NodeRef.of("Airport", "iata", "SYD");

    @Test
    void holdsOnlyWhatWasSet() {
        assertThat(pageRank().options()).isEmpty();
        assertThat(knn("embedding").nodeLabels("Customer").topK(10).options())
                .containsOnly(
                        entry("nodeProperties", List.of("embedding")),
                        entry("nodeLabels", List.of("Customer")),
                        entry("topK", 10L));
    }

    @Test
    void isAnImmutableValue() {
        List<String> labels = new ArrayList<>(List.of("Account"));
        PageRank base = pageRank().nodeLabels(labels);
        PageRank damped = base.dampingFactor(0.5);
        labels.add("Customer");

        assertThat(base).isEqualTo(pageRank().nodeLabels("Account")).isNotEqualTo(damped);
        assertThat(damped)
                .isEqualTo(pageRank().dampingFactor(0.5).nodeLabels("Account"))
                .hasSameHashCodeAs(pageRank().dampingFactor(0.5).nodeLabels("Account"))
                .hasToString("gds.pageRank{dampingFactor=0.5, nodeLabels=[Account]}");
        assertThat(pageRank()).isNotEqualTo(articleRank());
        assertThatThrownBy(() -> base.options().clear()).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void differentAlgorithmsGoIntoOneStream() {
        assertThat(Stream.of(wcc(), pageRank())
                        .map(algorithm -> algorithm.reproducible().toString()))
                .containsExactly("gds.wcc{concurrency=1}", "gds.pageRank{concurrency=1}");
    }

    @Test
    void valuesAreThoseThatTheDriverTakes() {
        assertThat(pageRank()
                        .scaler(Scaler.MIN_MAX)
                        .option("dampingFactor", 0.85f)
                        .option("tolerance", 1)
                        .option("newer", Map.of("list", new float[] {0.1f}, "exact", new BigDecimal("0.3")))
                        .options())
                .containsOnly(
                        entry("scaler", "MinMax"),
                        entry("dampingFactor", 0.85),
                        entry("tolerance", 1.0),
                        entry("newer", Map.of("list", List.of(0.1), "exact", 0.3)));
        assertRefused(() -> wcc().option("since", Instant.EPOCH), "'since' cannot take the type Instant");
        assertRefused(() -> wcc().seedProperty(null), "'seedProperty' must not be or hold null");
    }

    @Test
    void nodesStayReferences() {
        assertThat(dijkstra(EDINBURGH, SYDNEY).options())
                .containsOnly(entry("sourceNode", EDINBURGH), entry("targetNodes", List.of(SYDNEY)));
        assertThat(pageRank().sourceNodes(Map.of(SYDNEY, 2.0, EDINBURGH, 1.0)).options())
                .containsOnly(entry("sourceNodes", List.of(List.of(EDINBURGH, 1.0), List.of(SYDNEY, 2.0))));
    }

    @Test
    void rangesAreCheckedAtOnce() {
        assertThat(pageRank().dampingFactor(0).options()).containsEntry("dampingFactor", 0.0);
        assertRefused(
                () -> pageRank().dampingFactor(1),
                "Option 'dampingFactor' must be a number that is at least 0 and below 1, but was 1.0");
        assertRefused(() -> knn("x").sampleRate(0), "above 0 and at most 1, but was 0.0");
        assertRefused(() -> wcc().threshold(0), "'threshold' must be a number that is above 0");
        assertRefused(() -> fastRP(0), "'embeddingDimension' must be a whole number that is at least 1, but was 0");
        assertRefused(() -> knn("x").option("TOPK", 2.5), "'topK' must be a whole number");
        assertRefused(() -> hashgnn(1, 1).generateFeatures(8, 0), "'densityLevel' must be a whole number");
        assertRefused(() -> wcc().threshold(Double.NaN), "'threshold' takes finite numbers, but was NaN");
        assertRefused(() -> fastRP(8).iterationWeights(1, Double.NaN), "'iterationWeights' takes finite numbers");
    }

    @Test
    void anEmptyFilterIsRefusedSinceGdsWouldSelectEverything() {
        assertRefused(() -> wcc().nodeLabels(), "'nodeLabels' must not be empty");
        assertRefused(() -> filteredKnn("x").sourceNodeFilter(List.of()), "'sourceNodeFilter' must not be empty");
        assertRefused(() -> pageRank().sourceNodes(Map.of()), "'sourceNodes' must not be empty");
        assertRefused(() -> named("gds.newer", Map.of("targetNodeFilter", List.of())), "must not be empty");
        assertRefused(() -> degree().relationshipWeightProperty(" "), "blank");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sudo",
                "SUDO",
                "jobId",
                "writeProperty",
                "MutateProperty",
                "writerelationshiptype",
                "mutateRelationshipType"
            })
    void keysThatTheLibraryOwnsAreRefused(String key) {
        assertRefused(() -> wcc().option(key, "x"), "'" + key + "' cannot be set");
        assertRefused(() -> named("gds.newer", Map.of(key, "x")), "'" + key + "' cannot be set");
    }

    @Test
    void aKeyIsSentOnceWhateverItsCase() {
        assertThat(knn("x").topK(3).option("topk", 5)).isEqualTo(knn("x").topK(5));
        assertThat(wcc().option("newer", 1).option("NEWER", 2).options()).containsOnly(entry("NEWER", 2L));
    }

    @Test
    void reproducibleHoldsInAnyOrder() {
        assertThat(louvain().reproducible().concurrency(4).options()).containsOnly(entry("concurrency", 1L));
        assertThat(betweenness().concurrency(4).reproducible().options())
                .containsOnlyKeys("concurrency", "samplingSeed")
                .containsEntry("concurrency", 1L);
        assertThat(leiden().reproducible().randomSeed(7))
                .isEqualTo(leiden().randomSeed(7).reproducible());
        assertThat(leiden().randomSeed(7).reproducible().options()).containsEntry("randomSeed", 7L);
    }

    @Test
    void aModeGetsOnlyItsOwnOptions() {
        assertThat(louvain().writeConcurrency(2).options(Mode.WRITE)).containsOnlyKeys("writeConcurrency");
        assertThat(louvain().writeConcurrency(2).options(Mode.STREAM)).isEmpty();
        assertRefused(
                () -> louvain().minCommunitySize(3).options(Mode.MUTATE),
                "gds.louvain.mutate has no option 'minCommunitySize': remove it, or use one of the modes [stream, write]");
        assertRefused(() -> maxkcut().minCommunitySize(3).options(Mode.MUTATE), "[stream]");
    }

    @Test
    void namesThePropertiesThatItReads() {
        assertThat(knn(Map.of("taste", KnnMetric.PEARSON)).nodeProperties()).containsExactly("taste");
        assertThat(nodeSimilarity().useComponents(true).nodeProperties()).isEmpty();
        assertThat(maxFlowMinCost("seats", "fare", List.of(EDINBURGH), SYDNEY).relationshipProperties())
                .containsExactlyInAnyOrder("seats", "fare");
    }

    @Test
    void aNamedAlgorithmHasTheRulesOfTheKnownOne() {
        NamedAlgorithm known = named("gds.fastRP", Map.of("embeddingdimension", 8));

        assertThat(known.spec()).isEqualTo(fastRP(8).spec());
        assertThat(known.reproducible().options())
                .isEqualTo(fastRP(8).reproducible().options());
        assertThat(known.paths().options()).isEqualTo(known.options());
        assertThat(named("gds.newer", Map.of()).spec().columns()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "pageRank", "gds.pageRank.stream", "gds.page rank", "gds.wcc()", "gds..wcc"})
    void aNameMustBeAProcedureWithoutItsMode(String name) {
        assertRefused(() -> named(name, Map.of()), "is not the name of a procedure without its mode");
    }

    @Test
    void theReferenceInTheManualIsCurrent() {
        Path root = Path.of(System.getProperty("gds.test.root"));
        String generated = "gds-spring-core/target/algorithm-reference.md";

        assertThat(root.resolve("docs/algorithm-reference.md"))
                .as("The spec has changed. Run: cp %s docs/", generated)
                .hasSameTextualContentAs(root.resolve(generated));
    }

    private static void assertRefused(ThrowingCallable step, String message) {
        assertThatExceptionOfType(InvalidOptionException.class).isThrownBy(step).withMessageContaining(message);
    }
}
