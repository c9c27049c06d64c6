package io.github.gdsspring.benchmarks;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.embedded.EmbeddedNeo4j;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.springframework.data.neo4j.core.Neo4jClient;

/** Runs the benchmarks. The arguments are the data folder, the benchmarks' names or "all", the scales and the rounds. */
public final class Benchmarks {

    private static final String SMALL_HEAPS = "flat-memory";

    private static final String SMALL_JOB = "small-job";

    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path data = Path.of(arguments[0]);
        double[] scales = Stream.of(arguments[2].split(",", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        int rounds = Integer.parseInt(arguments[3]);
        Map<String, Consumer<Bench>> all = new LinkedHashMap<>();
        all.put("scores", Reading::scores);
        all.put("pairs", Reading::pairs);
        all.put("embeddings", Reading::embeddings);
        all.put("replace", Replacing::run);
        all.put("replace-properties", ReplacingProperties::run);
        all.put("job", WholeJob::large);
        all.put(SMALL_JOB, WholeJob::small);
        all.put("batches", Batching::run);
        all.put(SMALL_HEAPS, FlatMemory::prepare);
        List<String> chosen =
                arguments[1].equals("all") ? List.copyOf(all.keySet()) : List.of(arguments[1].split(",", -1));
        if (!all.keySet().containsAll(chosen)) {
            throw new IllegalArgumentException("Choose from " + all.keySet() + ", not " + chosen);
        }

        // A native projection scans the whole store, which would hide the checks' cost on a graph of 34 nodes.
        if (chosen.contains(SMALL_JOB)) {
            run(server(data.resolve("small"), "2g"), List.of(WholeJob::small), new double[] {1}, rounds);
        }
        List<Consumer<Bench>> large = chosen.stream()
                .filter(name -> !name.equals(SMALL_JOB))
                .map(all::get)
                .toList();
        if (!large.isEmpty()) {
            run(server(data.resolve("large"), "8g"), large, scales, rounds);
        }
        if (chosen.contains(SMALL_HEAPS)) {
            try (EmbeddedNeo4j server = server(data.resolve("large"), FlatMemory.SERVER_HEAP)) {
                for (double scale : scales) {
                    FlatMemory.inSmallClient(server, scale);
                }
            }
        }
    }

    private static void run(EmbeddedNeo4j server, List<Consumer<Bench>> benchmarks, double[] scales, int rounds) {
        try (server;
                Driver driver =
                        GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), server.password()));
                GdsGraphs graphs = GdsGraphs.builder(driver).build()) {
            System.out.printf("%s, Java %s%n%n", graphs.operations().serverInfo(), Runtime.version());
            for (Consumer<Bench> benchmark : benchmarks) {
                for (double scale : scales) {
                    benchmark.accept(new Bench(driver, Neo4jClient.create(driver), graphs, scale, rounds));
                }
            }
        }
    }

    private static EmbeddedNeo4j server(Path data, String heap) {
        return EmbeddedNeo4j.builder()
                .dataDirectory(data)
                .heap(heap)
                .jvmArgument("-Xms" + heap)
                .setting("server.memory.pagecache.size", "2g")
                // Rewriting embeddings makes gigabytes of log a minute, which only a checkpoint removes.
                .setting("db.tx_log.rotation.retention_policy", "keep_none")
                .setting("db.checkpoint.interval.time", "2m")
                .start();
    }
}
