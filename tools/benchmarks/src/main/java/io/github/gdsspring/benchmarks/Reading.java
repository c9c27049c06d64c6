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
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Value;

/** Results into records. */
final class Reading {

    /** The driver's default, two larger ones, and all rows at once. */
    private static final List<Long> FETCH_SIZES = List.of(1_000L, 10_000L, 100_000L, -1L);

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
                    "CALL gds.degree.stream('%s') YIELD nodeId, score".formatted(graph.name()),
                    "gds.util.asNode(nodeId).key AS key, score",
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
                    "CALL gds.nodeSimilarity.stream('%s', {useComponents: true}) YIELD node1, node2, similarity"
                            .formatted(graph.name()),
                    "gds.util.asNode(node1).key AS customer, gds.util.asNode(node2).key AS peer, similarity",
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
                    "CALL gds.fastRP.stream('%s', {embeddingDimension: 64, randomSeed: 42}) YIELD nodeId, embedding"
                            .formatted(graph.name()),
                    "gds.util.asNode(nodeId).key AS key, embedding",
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
            String call,
            String keyed,
            String consumed,
            Function<Record, T> mapper,
            Supplier<List<T>> library,
            Function<Collection<T>, Outcome> outcome) {
        Function<Collection<T>, Supplier<Outcome>> later = result -> () -> outcome.apply(result);
        String rows = call + " WITH " + keyed;
        LongFunction<List<T>> byDriver = size -> {
            try (Session session = bench.driver()
                    .session(SessionConfig.builder().withFetchSize(size).build())) {
                return session.run(rows + " RETURN *").list(mapper);
            }
        };
        long fetchSize = fastest(byDriver);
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
                .add("driver, fetch size " + fetchSize, () -> later.apply(byDriver.apply(fetchSize)))
                .add("algorithm alone", () -> {
                    long count = bench.number(call + " RETURN count(*)");
                    return () -> new Outcome(count, null);
                })
                .add("floor", () -> {
                    long count = bench.number(rows + " RETURN " + consumed);
                    return () -> new Outcome(count, null);
                })
                .add(Race.LIBRARY, () -> later.apply(library.get()))
                .run(bench.scale() < 1 ? 3 : 1, bench.rounds());
    }

    private static long fastest(LongFunction<?> withFetchSize) {
        var unusedWarmUp = withFetchSize.apply(-1);
        NavigableMap<Long, Long> byNanos = new TreeMap<>();
        for (long size : FETCH_SIZES) {
            long start = System.nanoTime();
            var unused = withFetchSize.apply(size);
            byNanos.put(System.nanoTime() - start, size);
        }
        return byNanos.firstEntry().getValue();
    }

    private static float[] floats(Value list) {
        float[] values = new float[list.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) list.get(i).asDouble();
        }
        return values;
    }
}
