package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.NodeClassificationModel;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import org.junit.jupiter.api.Test;

class PredictionExamplesTest extends ExamplesTest {

    private final Projection papers = Projection.nodes(
                    "Reviewed", n -> n.property("subject").property("words"))
            .relationships("CITES", r -> r.undirected());

    /** Each cites the next of its subject, which its words give away. */
    private void createPapers() {
        server.run("""
                UNWIND range(0, 59) AS i
                CREATE (p:Reviewed {id: toString(i), subject: i % 2, words: [toFloat(i % 2), 1.0 - i % 2]})
                WITH collect(p) AS papers UNWIND range(0, 59) AS i
                WITH papers[i] AS a, papers[(i + 2) % 60] AS b CREATE (a)-[:CITES]->(b)""");
    }

    @Test
    void scoresLinks() {
        server.run("""
                CREATE (:Person {name: 'Alice'})-[:KNOWS]->(:Person)-[:KNOWS]->(:Person {name: 'Bob'}), (:Person {name: 'Cy'})""");
        List<String> candidates = List.of("Bob", "Cy");

        NodeRef alice = NodeRef.of("Person", "name", "Alice");
        List<NodePair> pairs = candidates.stream()
                .map(name -> new NodePair(alice, NodeRef.of("Person", "name", name)))
                .toList();

        List<LinkScore> scores = graphs.scoreLinks(LinkMeasure.adamicAdar().relationshipType("KNOWS"), pairs);

        assertThat(scores.stream().mapToDouble(LinkScore::score).toArray())
                .containsExactly(new double[] {1 / Math.log(2), 0}, within(1e-9));
    }

    @Test
    void trainsAndPredicts() {
        createPapers();

        record Guess(String id, long predictedClass) {}

        var pipeline = Pipeline.nodeClassification("subject")
                .step(fastRP(32).featureProperties("words").propertyRatio(1).randomSeed(42), "embedding")
                .features("embedding")
                .candidate(Candidate.logisticRegression().learningRate(0.01, 1)) // two values are a range to tune
                .candidate(Candidate.randomForest().numberOfDecisionTrees(10))
                .maxTrials(3)
                .reproducible();

        try (ProjectedGraph graph = graphs.project("papers", papers);
                NodeClassificationModel model = graph.train(pipeline)) {
            double accuracy = model.accuracy().test();
            List<Guess> guesses = graph.stream(model.predict()).list(Guess.class);
            graph.replace(model.predict(), "predictedSubject");
            assertThat(accuracy).isGreaterThan(0.9);
            assertThat(guesses).hasSize(60).contains(new Guess("6", 0), new Guess("7", 1));
        }

        assertThat(column("MATCH (p:Reviewed) WHERE p.predictedSubject = p.subject RETURN p.id"))
                .hasSize(60);
    }

    @Test
    void predictsForAnotherLabel() {
        createPapers();
        server.run("CREATE (:Pending {words: [0.0, 1.0]}), (:Pending {words: [1.0, 0.0]})");
        var pipeline = Pipeline.nodeClassification("subject")
                .features("words")
                .candidate(Candidate.logisticRegression().learningRate(0.1))
                .reproducible();
        var both = Projection.nodes("Reviewed", n -> n.property("subject").property("words"))
                .nodes("Pending", n -> n.property("words"))
                .relationships("CITES");

        try (var graph = graphs.project("papers", both)) {
            try (var model = graph.train(pipeline.targetNodeLabels("Reviewed"))) {
                graph.replace(model.predict().targetNodeLabels("Pending"), "predictedSubject");
            }
        }

        assertThat(column("MATCH (p WHERE p.predictedSubject IS NOT NULL) RETURN p.predictedSubject ORDER BY p.words"))
                .containsExactly(0L, 1L);
    }
}
