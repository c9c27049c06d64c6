package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.internal.supervision.Supervisor;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.ReplaceOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.util.function.SingletonSupplier;

/** The jobs that are killed or frozen part-way. Each runs on the ring. */
final class Victim {

    static final StoreProjection RING = Projection.nodes("N").relationships("NEXT", r -> r.undirected());

    /** Keeps the server busy for minutes, and takes no memory. */
    static final String ENDLESS = "MATCH (source:N), (target:N) WHERE source.key + target.key < 0 ";

    private Victim() {}

    public static void main(String[] arguments) {
        GdsGraphs graphs = Child.connect(arguments).withoutSweeper().build();
        try {
            run(graphs, arguments[1]);
            System.out.println("finished");
        } catch (DataAccessException failure) {
            System.out.println(failure.getClass().getSimpleName());
        }
        System.exit(0);
    }

    /** The ring again and again, so that loading it takes a while. */
    static StoreProjection slowToLoad() {
        StoreProjection projection = Projection.nodes("N");
        for (int copy = 0; copy < 60; copy++) {
            String name = "NEXT" + copy;
            projection = projection.relationships("NEXT", r -> r.undirected().as(name));
        }
        return projection;
    }

    private static void run(GdsGraphs graphs, String job) {
        switch (job) {
            case "native" -> graphs.project(job, slowToLoad()).close();
            case "cypher" ->
                graphs.project(job, Projection.cypher(ENDLESS + "RETURN source, target"))
                        .close();
            default -> onRing(graphs, job);
        }
    }

    private static void onRing(GdsGraphs graphs, String job) {
        AtomicInteger batches = new AtomicInteger();
        // Batches commit side by side, so all after the second wait for one pause.
        Supplier<Boolean> paused = SingletonSupplier.of(() -> {
            pause();
            return true;
        });
        Supervisor beforeThirdCommit = new Supervisor() {
            @Override
            public void checkMayWrite() {
                if (batches.incrementAndGet() >= 3) {
                    paused.get();
                }
            }
        };
        try (Supervisor.Binding binding = beforeThirdCommit.bind();
                ProjectedGraph graph = graphs.project(job, RING)) {
            switch (job) {
                case "algorithm" -> graph.stats(betweenness().concurrency(1));
                case "stream" -> graph.stream(degree()).forEach(row -> pause());
                case "replace" ->
                    graph.replace(
                            nodeSimilarity(),
                            "SIMILAR_TO",
                            "score",
                            ReplaceOptions.defaults().batchSize(100));
                default -> {
                    pause();
                    graph.replace(degree(), "degree");
                }
            }
        }
    }

    private static void pause() {
        System.out.println("paused");
        try {
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
