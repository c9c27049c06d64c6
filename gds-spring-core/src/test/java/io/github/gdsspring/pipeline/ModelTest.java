package io.github.gdsspring.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** The base of tests that train. Each must leave no model and no pipeline. */
abstract class ModelTest extends ServerTest {

    static final NodeClassificationPipeline CLUBS = Pipeline.nodeClassification("club")
            .features("traits")
            .candidate(Candidate.logisticRegression()
                    .learningRate(0.5)
                    .minEpochs(10)
                    .maxEpochs(10))
            .validationFolds(2)
            .reproducible();

    /** Two clubs, the even and the odd keys, in which everyone knows six others. The first trait gives the club away. */
    @Override
    protected String[] fixture() {
        return new String[] {"""
                UNWIND range(0, 59) AS key
                CREATE (p:Person {key: key, club: 3 + 4 * (key % 2), traits: [toFloat(key % 2), key / 60.0], age: 20 + 30 * (key / 60.0)})
                WITH collect(p) AS people UNWIND range(0, 59) AS i UNWIND [2, 4, 6] AS distance
                WITH people[i] AS a, people[(i + distance) % 60] AS b CREATE (a)-[:KNOWS {years: 1.0}]->(b)"""};
    }

    @AfterEach
    final void noModelIsLeft() {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(stored()).isEmpty());
    }

    static StoreProjection people() {
        return Projection.nodes("Person")
                .eachLabel(n -> n.property("club").property("traits").property("age"))
                .relationships("KNOWS", r -> r.undirected().property("years"));
    }

    final List<Object> stored() {
        return column(
                "CALL gds.model.list() YIELD modelName RETURN modelName AS name UNION ALL CALL gds.pipeline.list() YIELD pipelineName RETURN pipelineName AS name");
    }

    final Object schemaOf(ProjectedGraph graph) {
        return server.run("CALL gds.graph.list($name) YIELD schemaWithOrientation", Map.of("name", graph.name()))
                .get(0)
                .get(0)
                .asMap();
    }
}
