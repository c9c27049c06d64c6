package io.github.gdsspring.benchmarks;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.benchmarks.Race.Outcome;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.result.Yield;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Value;

/** Results into records. */
final class Reading {

    /** All rows at once, which spares the plain driver every further round trip. */
    private static final long FETCH_ALL = -1;

    record Scored(String key, double score) {}

    record Similar(
            @Yield("node1.key") String customer,
            @Yield("node2.key") String peer,
            double similarity) {}

    @SuppressWarnings("ArrayRecordComponent") // An array is what users take embeddings in.
    record Embedded(String key, float[] embedding) {}

    private Reading() {}

    static void scores(Bench bench) {
        int count = bench.scaled(1_000_000);
        DataSets.Names people = DataSets.people(bench, count);
        try (ProjectedGraph graph = bench.graphs()
                .project("scores", Projection.nodes(people.label()).relationships(people.type()))) {
            race(
                    bench,
                    "%,d scores with a text key".formatted(count),
                    "CALL gds.degree.stream('%s') YIELD nodeId, score WITH gds.util.asNode(nodeId).key AS key, score"
                            .formatted(graph.name()),
                    "count(key), sum(score)",
                    row -> new Scored(
                            row.get("key").asString(), row.get("score").asDouble()),
                    () -> graph.stream(degree()).list(Scored.class),
                    Outcome::of);
        }
    }

    static void pairs(Bench bench) {
        int count = bench.scaled(200_000);
        try (ProjectedGraph graph = bench.graphs()
                .project("pairs", DataSets.customers(bench, count, 10).bipartite())) {
            race(
                    bench,
                    "%,d similarity pairs with both keys".formatted(10 * count),
                    """
                    CALL gds.nodeSimilarity.stream('%s', {useComponents: true}) YIELD node1, node2, similarity
                    WITH gds.util.asNode(node1).key AS customer, gds.util.asNode(node2).key AS peer, similarity""".formatted(graph.name()),
                    "count(customer), count(peer), sum(similarity)",
                    row -> new Similar(
                            row.get("customer").asString(),
                            row.get("peer").asString(),
                            row.get("similarity").asDouble()),
                    () -> graph.stream(nodeSimilarity().useComponents(true)).list(Similar.class),
                    Outcome::of);
        }
    }

    static void embeddings(Bench bench) {
        int count = bench.scaled(200_000);
        DataSets.Names people = DataSets.people(bench, count);
        var undirected =
                Projection.nodes(people.label()).relationships(people.type(), RelationshipSelection::undirected);
        try (ProjectedGraph graph = bench.graphs().project("embeddings", undirected)) {
            race(
                    bench,
                    "%,d embeddings of 64 floats".formatted(count),
                    """
                    CALL gds.fastRP.stream('%s', {embeddingDimension: 64, randomSeed: 42}) YIELD nodeId, embedding
                    WITH gds.util.asNode(nodeId).key AS key, embedding""".formatted(graph.name()),
                    "count(key), sum(size(embedding))",
                    row -> new Embedded(row.get("key").asString(), floats(row.get("embedding"))),
                    () -> graph.stream(fastRP(64).randomSeed(42)).list(Embedded.class),
                    rows -> Outcome.of(rows.stream()
                            .map(row -> row.key() + Arrays.hashCode(row.embedding()))
                            .toList()));
        }
    }

    private static <T> void race(
            Bench bench,
            String title,
            String rows,
            String consumed,
            Function<Record, T> mapper,
            Supplier<List<T>> library,
            Function<Collection<T>, Outcome> outcome) {
        Function<Collection<T>, Supplier<Outcome>> later = result -> () -> outcome.apply(result);
        new Race(bench, title)
                .add("recipe", () -> {
                    List<T> result = new ArrayList<>();
                    bench.client()
                            .query(rows + " RETURN *")
                            .fetchAs(Boolean.class)
                            .mappedBy((types, row) -> result.add(mapper.apply(row)))
                            .all();
                    return later.apply(result);
                })
                .add("driver", () -> {
                    try (Session session = bench.driver()
                            .session(SessionConfig.builder()
                                    .withFetchSize(FETCH_ALL)
                                    .build())) {
                        return later.apply(session.run(rows + " RETURN *").list(mapper));
                    }
                })
                .add("floor", () -> {
                    long count = bench.number(rows + " RETURN " + consumed);
                    return () -> new Outcome(count, null);
                })
                .add(Race.LIBRARY, () -> later.apply(library.get()))
                .run(bench.scale() < 1 ? 3 : 1, bench.rounds());
    }

    private static float[] floats(Value list) {
        float[] values = new float[list.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) list.get(i).asDouble();
        }
        return values;
    }
}
