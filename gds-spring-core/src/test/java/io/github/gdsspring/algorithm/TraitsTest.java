package io.github.gdsspring.algorithm;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.algorithm.TinyGraph.town;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.testserver.TestServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Record;

/** Checks against the server the traits that relax a check or change what is published. */
class TraitsTest {

    private static TinyGraph graph;

    @BeforeAll
    static void load() {
        graph = new TinyGraph();
    }

    @AfterAll
    static void wipe() {
        TestServer.shared().wipe();
    }

    static Stream<Example> trees() {
        return Example.ofEachAlgorithm().filter(example -> example.algorithm() instanceof TreeRows);
    }

    @ParameterizedTest
    @MethodSource("trees")
    void theRootIsItsOwnParentWhereTheSpecSaysSo(Example example) {
        long loops = run(example.runnable(), Mode.STREAM).stream()
                .filter(row -> row.get("nodeId").equals(row.get("parentId")))
                .count();

        assertThat(loops).isEqualTo(example.algorithm().spec().has(Trait.ROOT_IS_OWN_PARENT) ? 1 : 0);
    }

    // A road's gain is minus its length: -1 for 0-1, 0-2, 3-4, 3-5 and 6-7, -2 for 1-2 and 4-5, and -3 for 2-3 and 5-6.
    @Test
    void negativeWeightsGiveTheAnswersWorkedOutOnPaper() {
        assertThat(run(bellmanFord(town(0)).relationshipWeightProperty("gain"), Mode.STREAM))
                .extracting(row -> row.get("totalCost").asDouble())
                .containsExactlyInAnyOrder(0.0, -1.0, -3.0, -6.0, -7.0, -9.0, -12.0, -13.0);
        assertThat(run(spanningTree(town(0)).relationshipWeightProperty("gain"), Mode.STATS))
                .extracting(row -> row.get("totalWeight").asDouble())
                .containsExactly(-13.0);
        assertThat(run(wcc().relationshipWeightProperty("gain").threshold(0.5), Mode.STATS))
                .extracting(row -> row.get("componentCount").asLong())
                .containsExactly(8L);
    }

    private static List<Record> run(Algorithm algorithm, Mode mode) {
        return graph.call(algorithm, mode, algorithm.options(mode));
    }
}
