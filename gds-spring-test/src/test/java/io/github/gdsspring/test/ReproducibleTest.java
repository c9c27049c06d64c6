package io.github.gdsspring.test;

import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.Columns;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The server refuses more than four threads without a licence, so work that asks for 64 runs only if it is overruled. */
class ReproducibleTest extends FraudSlice {

    private static final Projection PARALLEL = Projection.nodes("Account")
            .relationships("TRANSFER", r -> r.undirected())
            .readConcurrency(64);

    @Test
    void seedsAnAlgorithmAndKeepsASeedThatItHas() {
        try (ProjectedGraph graph = graphs.project("accounts", PARALLEL)) {
            List<String> unseeded = embed(graph, fastRP(8).concurrency(64));

            assertThat(embed(graph, fastRP(8))).isEqualTo(unseeded);
            assertThat(embed(graph, fastRP(8).randomSeed(7))).isNotEqualTo(unseeded);
            assertThat(graph.write(pageRank().writeConcurrency(64), "rank").nodePropertiesWritten())
                    .isEqualTo(6);
        }
    }

    @Test
    void seedsTrainingAndPrediction() {
        try (ProjectedGraph graph = graphs.project("accounts", PARALLEL)) {
            graph.mutate(pageRank(), "rank");

            assertThat(trainAndEmbed(graph)).hasSize(6).isEqualTo(trainAndEmbed(graph));
        }
    }

    @Test
    void seedsRandomGraphsAndSamples() {
        assertThat(sampleOfARandomGraph()).isNotEmpty().isEqualTo(sampleOfARandomGraph());
    }

    private static List<String> embed(ProjectedGraph graph, Algorithm.Streams<?> algorithm) {
        record Embedded(String owner, List<Double> embedding) {}
        return graph.stream(algorithm).list(Embedded.class).stream()
                .map(Embedded::toString)
                .toList();
    }

    private static List<String> trainAndEmbed(ProjectedGraph graph) {
        try (var model =
                graph.train(Pipeline.graphSage("rank").embeddingDimension(4).concurrency(64))) {
            return embed(graph, model.predict().concurrency(64));
        }
    }

    private List<Columns> sampleOfARandomGraph() {
        try (ProjectedGraph random = graphs.catalog().generate("random", RandomGraph.of(100, 4));
                ProjectedGraph sample = random.catalog().sample("sample", Sampling.randomWalkWithRestarts(0.3))) {
            return sample.catalog().relationships("REL").list();
        }
    }
}
