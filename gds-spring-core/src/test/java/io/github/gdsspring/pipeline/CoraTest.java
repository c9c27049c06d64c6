package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.testserver.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The bars hold for each of several seeds, which change the split and the embedding, so none is passed by luck. */
@Tag("nightly")
@Timeout(600)
class CoraTest extends ServerTest {

    private static final Projection CORA = Projection.nodes("Paper")
            .eachLabel(n -> n.property("subject").property("words"))
            .relationships("CITES", r -> r.undirected().distinct());

    /** GDS's default rate of 0.001 ends its 100 epochs long before the loss has settled. */
    private static final LogisticRegression CLASSIFIER =
            Candidate.logisticRegression().learningRate(0.1).maxEpochs(20);

    @BeforeEach
    void load() throws IOException {
        server.run("""
                UNWIND $papers AS line WITH split(line, ',') AS cells WITH cells, toIntegerList(split(cells[2], ' ')) AS present
                CREATE (:Paper {id: cells[0], subject: toInteger(cells[1]), words: [word IN range(0, 1432) | CASE WHEN word IN present THEN 1.0 ELSE 0.0 END]})""", Map.of("papers", lines("cora/papers.csv")));
        run("CREATE CONSTRAINT FOR (p:Paper) REQUIRE p.id IS UNIQUE");
        server.run("""
                UNWIND $cites AS line WITH split(line, ',') AS ends
                MATCH (a:Paper {id: ends[0]}), (b:Paper {id: ends[1]}) CREATE (a)-[:CITES]->(b)""", Map.of("cites", lines("cora/cites.csv")));
    }

    private static List<String> lines(String file) throws IOException {
        List<String> lines = Files.readAllLines(SharedData.path(file));
        return lines.subList(1, lines.size());
    }

    private static Algorithm.MutatesProperty<?> embedding(long seed) {
        return fastRP(256)
                .featureProperties("words")
                .propertyRatio(1)
                .nodeSelfInfluence(1)
                .randomSeed(seed);
    }

    @Test
    void classifiesSubjectsAndPredictsCitations() {
        try (ProjectedGraph graph = graphs.project("cora", CORA)) {
            for (long seed = 1; seed <= 3; seed++) {
                var subjects = Pipeline.nodeClassification("subject")
                        .step(embedding(seed), "embedding")
                        .features("embedding")
                        .candidate(CLASSIFIER)
                        .randomSeed(seed)
                        .reproducible();
                var citations = Pipeline.linkPrediction("CITES")
                        .step(embedding(seed), "embedding")
                        .feature(LinkFeature.HADAMARD, "embedding")
                        .candidate(CLASSIFIER)
                        .randomSeed(seed)
                        .reproducible();
                try (NodeClassificationModel classes = graph.train(subjects);
                        LinkPredictionModel links = graph.train(citations)) {
                    System.out.printf(
                            "Cora, seed %d: accuracy %.3f, AUCPR %.3f%n",
                            seed, classes.accuracy().test(), links.aucpr().test());
                    assertThat(classes.accuracy().test())
                            .as("accuracy with seed %d", seed)
                            .isGreaterThanOrEqualTo(0.80);
                    assertThat(links.aucpr().test())
                            .as("AUCPR with seed %d", seed)
                            .isGreaterThanOrEqualTo(0.70);
                }
            }
        }
    }
}
