package io.github.gdsspring.benchmarks;

import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.benchmarks.Race.Outcome;
import io.github.gdsspring.projection.Projection;
import java.util.function.Supplier;
import org.neo4j.driver.Record;

/** Bringing a layer of relationships up to date. The recipe does the same work whatever has changed. */
final class Replacing {

    private Replacing() {}

    static void run(Bench bench) {
        inGroups(bench);
        scattered(bench);
    }

    /** Ends that lie anywhere make each batch lock many nodes, and so make the batches small. */
    private static void scattered(Bench bench) {
        int count = bench.scaled(200_000);
        DataSets.Names names = DataSets.people(bench, count);
        String type = "NEAR" + count;
        Runnable delete = () -> delete(bench, type);
        Supplier<Outcome> stored = () -> new Outcome(bench.number("RETURN COUNT { ()-[:%s]->() }".formatted(type)), 0L);
        bench.graphs().results().adopt(type);
        try (ProjectedGraph graph = bench.graphs()
                .project("replace", Projection.nodes(names.label()).relationships(names.type()))) {
            graph.mutate(fastRP(4).randomSeed(1), "place");
            Supplier<Supplier<Outcome>> replace = () -> {
                graph.replace(knn("place").topK(2).maxIterations(1).concurrency(2), type, "score");
                return stored;
            };
            var unused = replace.get();
            new Race(bench, "replace of %,d scattered relationships".formatted(2 * count))
                    .add("GDS's write", delete, () -> {
                        bench.run("""
                                CALL gds.knn.write('%s', {nodeProperties: 'place', topK: 2, maxIterations: 1, concurrency: 2,
                                  writeRelationshipType: '%s', writeProperty: 'score'})""".formatted(graph.name(), type));
                        return stored;
                    })
                    .add(Race.LIBRARY + ", first time", delete, replace)
                    .run(1, bench.rounds());
        }
        delete.run();
    }

    private static void delete(Bench bench, String type) {
        bench.run("MATCH ()-[r:%s]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS".formatted(type));
    }

    private static void inGroups(Bench bench) {
        int count = bench.scaled(50_000);
        DataSets.Names names = DataSets.customers(bench, count, 10);
        String type = "SIMILAR" + count;
        Runnable delete = () -> delete(bench, type);
        Runnable changeOneInTwenty = () -> bench.run("""
                MATCH (a:%s)-[r:%s]->() WHERE id(a) %% 20 = 0
                CALL (a, r) { DELETE r CREATE (a)-[:%2$s {score: 0.5}]->(a) } IN TRANSACTIONS OF 10000 ROWS""".formatted(names.label(), type));
        Supplier<Outcome> stored = () -> {
            Record sums = bench.run(
                            "MATCH (a)-[r:%s]->(b) RETURN count(*), sum(toInteger(r.score * 1000) + (id(a) * 31 + 7) * id(b) %% 1000003)"
                                    .formatted(type))
                    .get(0);
            return new Outcome(sums.get(0).asLong(), sums.get(1).asLong());
        };

        bench.graphs().results().adopt(type);
        try (ProjectedGraph graph = bench.graphs().project("replace", names.bipartite())) {
            Supplier<Supplier<Outcome>> write = () -> {
                bench.run(
                        "CALL gds.nodeSimilarity.write('%s', {useComponents: true, writeRelationshipType: '%s', writeProperty: 'score'})"
                                .formatted(graph.name(), type));
                return stored;
            };
            Supplier<Supplier<Outcome>> replace = () -> {
                graph.replace(nodeSimilarity().useComponents(true), type, "score");
                return stored;
            };
            // The first run makes the record, which then covers what the rivals write too.
            var unused = replace.get();
            new Race(bench, "replace of %,d relationships".formatted(10 * count))
                    .add("GDS's write", delete, write)
                    .add("recipe", () -> {
                        delete.run();
                        return write.get();
                    })
                    .add(Race.LIBRARY + ", unchanged", replace)
                    .add(Race.LIBRARY + ", 5% changed", changeOneInTwenty, replace)
                    .add(Race.LIBRARY + ", first time", delete, replace)
                    .run(1, bench.rounds());
        }
    }
}
