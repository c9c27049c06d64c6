package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static io.github.gdsspring.catalog.RandomGraph.DegreeDistribution.POWER_LAW;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogExamplesTest extends ExamplesTest {

    @Test
    void readsAFilteredGraph() {
        record Ranked(String accountNumber, double rank) {}

        try (var graph = graphs.project("transfers", transfers)) {
            graph.mutate(pageRank(), "rank");
            try (var core = graph.catalog().filter("core", GraphFilter.all().nodes(Filter.atLeast("rank", 1.0)))) {
                List<Ranked> ranks = core.catalog().nodeProperties("rank").list(Ranked.class);
                assertThat(ranks).extracting(Ranked::accountNumber).containsExactly("a");
            }
        }
    }

    @Test
    void combinesFilters() {
        var filter = GraphFilter.all()
                .nodeLabels("Account")
                .relationshipTypes("TRANSFER")
                .relationships(Filter.greaterThan("amount", 100))
                .nodes("n.rank > $rank OR n.degree > $degree", Map.of("rank", 0.5, "degree", 10));

        try (var graph = graphs.project("transfers", transfers)) {
            graph.mutate(pageRank(), "rank");
            graph.mutate(degree(), "degree");
            try (var large = graph.catalog().filter("large", filter)) {
                assertThat(large.size()).as("a's two transfers, each way").isEqualTo(new GraphSize(5, 4));
            }
        }
    }

    @Test
    void generatesAGraph() {
        record Degree(long node, double score) {}

        var random = RandomGraph.of(10_000, 5)
                .distribution(POWER_LAW)
                .weight("w", 0, 1)
                .randomSeed(42);
        try (var graph = graphs.catalog().generate("random", random)) {
            List<Degree> degrees = graph.stream(degree()).list(Degree.class);
            assertThat(degrees).hasSize(10_000);
        }
    }
}
