package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Twice the labels and twice the types may take twice the Cypher, and not four times. */
@Tag("slow")
class StatementSizeTest extends RaceTest {

    record Keyed(long key, double score) {}

    private final Queue<String> statements = new ConcurrentLinkedQueue<>();

    @Override
    protected String[] fixture() {
        return new String[] {"""
            UNWIND range(0, 99) AS key CREATE (n:$('L' + key % 50) {key: key, tenant: 'a'}) SET n['p' + key % 50] = 1.5
            WITH collect(n) AS nodes UNWIND range(0, 49) AS i WITH i, nodes[i] AS a, nodes[i + 50] AS b
            CREATE (a)-[r:$('T' + i) {w: 1.0}]->(b) SET r['w' + i] = 2.0"""};
    }

    static List<IntFunction<StoreProjection>> projections() {
        return List.of(
                size -> square(size, n -> n, r -> r),
                size -> square(size, n -> n.property("key"), r -> r.min("w")),
                size -> square(size, n -> n.property("key").where(Filter.equalTo("tenant", "a")), r -> r.sum("w")),
                size -> square(
                        size,
                        n -> n.property(own("p", n.label())).where(Filter.atLeast(own("p", n.label()), 0)),
                        r -> r.property(own("w", r.type())).where(Filter.atLeast(own("w", r.type()), 0))));
    }

    @ParameterizedTest
    @MethodSource("projections")
    void statementsGrowNoFasterThanTheNames(IntFunction<StoreProjection> projection) {
        observe(answer -> statements.add(answer.statement()));

        long small = cypherFor(projection, 25);
        long large = cypherFor(projection, 50);

        assertThat(large).isLessThan(2 * small);
        assertThat(statements).allMatch(text -> text.length() < 10_000);
    }

    private long cypherFor(IntFunction<StoreProjection> ofSize, int size) {
        StoreProjection projection = ofSize.apply(size);
        statements.clear();
        graphs.guard().requireFits(projection, wcc());
        try (ProjectedGraph graph = graphs.project("square", projection);
                ProjectedGraph part =
                        graph.catalog().filter("part", GraphFilter.all().nodeLabels("L0"))) {
            assertThat(graph.size()).isEqualTo(new GraphSize(2L * size, size));
            assertThat(graph.stream(degree()).list(Keyed.class)).hasSize(2 * size);
            assertThat(part.size()).isEqualTo(new GraphSize(2, 1));
        }
        var batches = ComponentBatches.of(projection, WorkItems.of("L0").identifiedBy("key"));
        assertThat(graphs.runBatches("square", batches, BatchWork.cypher("RETURN item.key AS key"))
                        .committedItems())
                .isEqualTo(2);
        return statements.stream().distinct().mapToLong(String::length).sum();
    }

    private static String own(String prefix, String name) {
        return prefix + name.substring(1);
    }

    private static StoreProjection square(
            int size, UnaryOperator<NodeSelection> label, UnaryOperator<RelationshipSelection> type) {
        StoreProjection projection = Projection.nodes(
                        IntStream.range(0, size).mapToObj(i -> "L" + i).toArray(String[]::new))
                .eachLabel(label);
        for (int i = 0; i < size; i++) {
            projection = projection.relationships("T" + i, type);
        }
        return projection;
    }
}
