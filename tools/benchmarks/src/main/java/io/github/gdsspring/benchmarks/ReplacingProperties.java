package io.github.gdsspring.benchmarks;

import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.wcc;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.benchmarks.Race.Outcome;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.function.Supplier;
import org.neo4j.driver.Record;

/** Bringing node properties up to date, against GDS's own write on as many threads. */
final class ReplacingProperties {

    private static final String RIVAL = "GDS's write";

    private final Bench bench;
    private final ProjectedGraph graph;
    private final String label;

    private ReplacingProperties(Bench bench, ProjectedGraph graph, String label) {
        this.bench = bench;
        this.graph = graph;
        this.label = label;
    }

    static void run(Bench bench) {
        int count = bench.scaled(200_000);
        DataSets.Names people = DataSets.people(bench, count);
        StoreProjection acquaintances = Projection.nodes(people.label()).relationships(people.type());
        try (ProjectedGraph graph = bench.graphs().project("properties", acquaintances)) {
            ReplacingProperties races = new ReplacingProperties(bench, graph, people.label());
            races.scores();
            races.communities("one component");
            races.embeddings();
        }
        DataSets.Names customers = DataSets.customers(bench, 3 * count / 4, 2);
        try (ProjectedGraph graph = bench.graphs().project("properties", customers.bipartite())) {
            new ReplacingProperties(bench, graph, customers.label() + "|" + customers.otherLabel())
                    .communities("components of four");
        }
    }

    private void scores() {
        Runnable other = () -> write("pageRank", "rank", "dampingFactor: 0.5");
        Supplier<Outcome> stored = () -> outcome("count(n.rank), sum(toInteger(n.rank * 10 + 0.123))");
        Supplier<Supplier<Outcome>> replace = () -> {
            graph.replace(pageRank(), "rank");
            return stored;
        };
        Supplier<Supplier<Outcome>> write = () -> {
            write("pageRank", "rank", "dampingFactor: 0.85");
            return stored;
        };
        adopt(other, "rank");
        race("scores, all changed")
                .add(RIVAL, other, write)
                .add(Race.LIBRARY, other, replace)
                .run(3, bench.rounds());
        race("scores, unchanged").add(RIVAL, write).add(Race.LIBRARY, replace).run(1, bench.rounds());
    }

    private void embeddings() {
        Runnable other = () -> write("fastRP", "embedding", "embeddingDimension: 64, randomSeed: 1");
        Supplier<Outcome> stored = () -> outcome("count(n.embedding), sum(toInteger(n.embedding[63] * 1000))");
        adopt(other, "embedding");
        race("64-float embeddings, all changed")
                .add(RIVAL, other, () -> {
                    write("fastRP", "embedding", "embeddingDimension: 64, randomSeed: 2");
                    return stored;
                })
                .add(Race.LIBRARY, other, () -> {
                    graph.replace(fastRP(64).randomSeed(2), "embedding");
                    return stored;
                })
                .run(1, bench.rounds());
    }

    /** Each has a property of its own, since their ids differ. Runs this short need more rounds. */
    private void communities(String shape) {
        race("communities, unchanged, " + shape)
                .add(RIVAL, () -> {
                    write("wcc", "written", "consecutiveIds: false");
                    return () -> outcome("count(n.written), count(DISTINCT n.written)");
                })
                .add(Race.LIBRARY, () -> {
                    graph.replace(wcc(), "replaced");
                    return () -> outcome("count(n.replaced), count(DISTINCT n.replaced)");
                })
                .run(5, 3 * bench.rounds());
    }

    private void adopt(Runnable write, String property) {
        write.run();
        bench.graphs().results().adopt(property, label);
    }

    private Race race(String what) {
        return new Race(bench, "replace on %,d nodes: %s".formatted(graph.size().nodeCount(), what));
    }

    private void write(String algorithm, String property, String options) {
        int threads = Math.min(4, Runtime.getRuntime().availableProcessors());
        bench.run("CALL gds.%s.write('%s', {writeProperty: '%s', concurrency: %d, %s})"
                .formatted(algorithm, graph.name(), property, threads, options));
    }

    private Outcome outcome(String figures) {
        Record row =
                bench.run("MATCH (n:%s) RETURN %s".formatted(label, figures)).get(0);
        return new Outcome(row.get(0).asLong(), row.get(1).asLong());
    }
}
