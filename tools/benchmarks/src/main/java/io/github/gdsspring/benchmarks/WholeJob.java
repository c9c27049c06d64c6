package io.github.gdsspring.benchmarks;

import static io.github.gdsspring.algorithm.Algorithms.pageRank;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.benchmarks.Race.Outcome;
import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.function.Supplier;
import org.springframework.data.neo4j.core.Neo4jClient;

/** Project, weighted PageRank, top 10, close: what all the checks cost. */
final class WholeJob {

    record Ranked(String key, double score) {}

    private WholeJob() {}

    static void large(Bench bench) {
        race(bench, bench.scaled(1_000_000)).run(1, bench.rounds());
    }

    static void small(Bench bench) {
        race(bench, 34).run(400, 101);
    }

    private static Race race(Bench bench, int count) {
        DataSets.Names people = DataSets.people(bench, count);
        Neo4jClient client = bench.client();
        return new Race(
                        bench,
                        "Project %,d nodes and %,d relationships, weighted PageRank, top 10, close"
                                .formatted(count, 5 * count))
                .add("recipe", () -> {
                    client.query("CALL gds.graph.project('recipe', '%s', {%s: {properties: 'weight'}}) YIELD nodeCount"
                                    .formatted(people.label(), people.type()))
                            .run();
                    try {
                        return outcome(client.query("""
                                        CALL gds.pageRank.stream('recipe', {relationshipWeightProperty: 'weight'}) YIELD nodeId, score
                                        WITH nodeId, score ORDER BY score DESC LIMIT 10 RETURN gds.util.asNode(nodeId).key AS key, score""")
                                .fetchAs(Ranked.class)
                                .mappedBy((types, row) -> new Ranked(
                                        row.get("key").asString(),
                                        row.get("score").asDouble()))
                                .all());
                    } finally {
                        client.query("CALL gds.graph.drop('recipe') YIELD graphName")
                                .run();
                    }
                })
                .add(Race.LIBRARY, () -> {
                    var weighted =
                            Projection.nodes(people.label()).relationships(people.type(), r -> r.property("weight"));
                    try (ProjectedGraph graph = bench.graphs().project("job", weighted)) {
                        return outcome(graph.stream(pageRank().relationshipWeightProperty("weight"))
                                .top(10)
                                .list(Ranked.class));
                    }
                });
    }

    /** The last digits of a score depend on the order in which threads add it up. */
    private static Supplier<Outcome> outcome(Collection<Ranked> top) {
        return () -> Outcome.of(top.stream()
                .map(row -> row.key() + Math.round(row.score() * 10))
                .toList());
    }
}
