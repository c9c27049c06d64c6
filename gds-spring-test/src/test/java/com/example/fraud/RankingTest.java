package com.example.fraud;

import static com.example.fraud.FraudDetection.TRANSFERS;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.test.GdsAssertions.assertThatRanking;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.test.CypherFixture;
import io.github.gdsspring.test.GdsTest;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;

@GdsTest
@Import(FraudDetection.class)
@CypherFixture("transfers.cypher")
class RankingTest {

    @Test
    void ranksTheBridgeFirst(@Autowired GdsGraphs graphs) {
        record Ranked(String owner, double score) {}

        try (ProjectedGraph graph = graphs.project("transfers", TRANSFERS)) {
            List<Ranked> top = graph.stream(degree()).top(3).list(Ranked.class);

            assertThatRanking(top, Ranked::owner, Ranked::score)
                    .isTopOf(3, Set.of("cy", "dee"), Set.of("ann", "bob", "eve", "fay"));
        }
    }
}
