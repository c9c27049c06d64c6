package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds the guard's prices against the sizes that GDS measures. It prints the table that the docs quote. */
@Tag("nightly")
class CalibrationTest extends ServerTest {

    private static final long LARGE_BYTES = 100_000_000;

    private static StoreProjection copies(int count, String type, UnaryOperator<RelationshipSelection> how) {
        StoreProjection projection = Projection.nodes("N");
        for (int copy = 0; copy < count; copy++) {
            String name = type + copy;
            projection = projection.relationships(type, r -> how.apply(r.as(name)));
        }
        return projection;
    }

    private static RelationshipSelection weights(RelationshipSelection selection, int count) {
        return count == 0
                ? selection
                : weights(selection.property(Property.named("w").as("w" + count)), count - 1);
    }

    private static Map<String, Projection> shapes() {
        Map<String, Projection> shapes = new LinkedHashMap<>();
        shapes.put("No properties", copies(1, "T", r -> r));
        shapes.put("Summed, undirected", copies(1, "T", r -> r.undirected().sum("w")));
        shapes.put("Undirected, 12 weights", copies(1, "T", r -> weights(r.undirected(), 12)));
        shapes.put(
                "Arrays of 768 floats",
                Projection.nodes("V", n -> n.property("v")).relationships("T"));
        shapes.put("16 weighted types", copies(16, "T", r -> r.property("w")));
        shapes.put("100 sparse types", copies(100, "RARE", r -> r));
        shapes.put(
                "4 loading threads, 3 weights",
                copies(1, "T", r -> weights(r, 3)).readConcurrency(4));
        shapes.put("Inverse index, 6 weights", copies(1, "T", r -> weights(r.indexInverse(), 6)));
        shapes.put(
                "Filtered, undirected, 8 weights",
                copies(1, "T", r -> weights(r.undirected().where(Filter.atLeast("w", 0.1)), 8)));
        shapes.put(
                "Two-hop query, 3 weights",
                Projection.cypher(
                                "MATCH (source:N)-[a:T]->()-[b:T]->(target) RETURN source, target, a.w AS x, b.w AS y, 1 AS z")
                        .undirected());
        return shapes;
    }

    @Test
    @Timeout(900)
    void aPriceIsNeverUnderTheRealSizeAndWithinThreeTimesALargeOne() {
        run("UNWIND range(0, 99999) AS key CALL (key) { CREATE (:N {key: key}) } IN TRANSACTIONS OF 20000 ROWS");
        run(
                "MATCH (n:N WHERE n.key < 18000) CALL (n) { SET n:V, n.v = [i IN range(1, 768) | 0.5 * i] } IN TRANSACTIONS OF 1000 ROWS");
        run("""
                MATCH (n:N) WITH collect(n) AS all UNWIND range(1, 20) AS part
                CALL (all, part) {
                  UNWIND range(part * 20000, part * 20000 + 19999) AS i
                  WITH i, all[i % 100000] AS a, all[i * i % 99991] AS b CREATE (a)-[:T {w: i % 1000 / 1000.0}]->(b)
                  WITH a, b WHERE i % 200 = 0 CREATE (a)-[:RARE]->(b)
                } IN TRANSACTIONS OF 1 ROW""");

        Map<String, Projection> shapes = shapes();
        List<Long> sizes = new ArrayList<>();
        shapes.forEach((shape, projection) -> {
            long price = graphs.guard().estimate(projection).totalBytes();
            try (ProjectedGraph graph = graphs.project("shape", projection)) {
                long real = (Long) column("CALL gds.graph.list('" + graph.name() + "') YIELD sizeInBytes")
                        .get(0);
                long kept = graph.estimate(degree()).graphBytes();
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | %.1f | %.1f |%n",
                        shape,
                        real / 1_000_000,
                        (double) price / real,
                        (double) kept / real);
                sizes.add(real);

                assertThat(List.of(price, kept))
                        .as(shape)
                        .allMatch(bytes -> bytes >= real && (real < LARGE_BYTES || bytes <= 3 * real));
            }
        });

        assertThat(sizes).filteredOn(bytes -> bytes >= LARGE_BYTES).hasSizeGreaterThanOrEqualTo(5);
    }
}
