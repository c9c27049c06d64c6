package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.ReplaceOptions;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.springframework.dao.TransientDataAccessException;

/**
 * One process of the soak. It runs a job for each seed that it is told, and answers with the outcome.
 *
 * <p>Each node points to itself with its key as the weight, so its weighted degree is its key, and a result that has
 * landed on the wrong node shows.
 */
final class SoakWorker {

    static final int THREADS = 4;

    private static final StoreProjection NATIVE =
            Projection.nodes("N", n -> n.property("key")).relationships("SELF", r -> r.property("key"));
    private static final List<Projection> PROJECTIONS =
            List.of(NATIVE, NATIVE.eachLabel(n -> n.where(Filter.atLeast("key", 0))));
    private static final ScheduledExecutorService FAULTS = Executors.newSingleThreadScheduledExecutor();

    record Keyed(long key, double score) {}

    private SoakWorker() {}

    public static void main(String[] arguments) {
        // Room for about five of the eight jobs, so that they queue.
        GdsGraphs graphs = Child.connect(arguments)
                .sweepInterval(Duration.ofSeconds(1))
                .budget(MemoryBudget.defaults().withMaxHeapShare(Double.parseDouble(arguments[1])))
                .build();
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(seed -> new Thread(
                                () -> System.out.println(outcome(graphs, new SplittableRandom(Long.parseLong(seed)))))
                        .start());
        System.exit(0);
    }

    private static String outcome(GdsGraphs graphs, SplittableRandom random) {
        int fault = random.nextInt(12);
        long delay = 1 + random.nextInt(400);
        AtomicLong stoppedAt = new AtomicLong();
        Thread job = Thread.currentThread();
        Consumer<Runnable> later = stop -> FAULTS.schedule(
                () -> {
                    stoppedAt.set(System.nanoTime());
                    stop.run();
                },
                delay,
                TimeUnit.MILLISECONDS);
        if (fault == 0) {
            later.accept(job::interrupt);
        }
        GdsGraphs limited = fault == 1 ? graphs.withTimeout(Duration.ofMillis(1 + delay / 8)) : graphs;
        try (ProjectedGraph graph = limited.project("soak", PROJECTIONS.get(random.nextInt(2)))) {
            if (fault == 2) {
                later.accept(graph::cancel);
            }
            work(graph, random);
            return "completed";
        } catch (AnalyticsCancelledException stopped) {
            return "AnalyticsCancelledException " + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - stoppedAt.get());
        } catch (GraphGoneException | TransientDataAccessException | AnalyticsRejectedException expected) {
            // Without a pause, a connection that is cut for a moment would fail dozens of jobs before they had begun.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
            return expected.getClass().getSimpleName();
        } catch (RuntimeException | AssertionError failure) {
            return "UNEXPECTED:"
                    + (failure + " at " + List.of(failure.getStackTrace()).subList(0, 8)).replaceAll("\\s+", "_");
        }
    }

    private static void work(ProjectedGraph graph, SplittableRandom random) {
        var ownKey = degree().relationshipWeightProperty("key");
        ReplaceOptions options = ReplaceOptions.defaults().scope("N").batchSize(50);
        switch (random.nextInt(4)) {
            case 0 ->
                graph.stream(ownKey)
                        .forEach(Keyed.class, row -> assertThat(row.score()).isEqualTo((double) row.key()));
            case 1 ->
                assertThat(graph.stream(ownKey).stream(Keyed.class).iterator().next())
                        .matches(row -> row.score() == row.key());
            case 2 -> graph.replace(ownKey, "echo", options);
            default ->
                graph.replace(
                        knn("key").topK(3).concurrency(1).randomSeed(random.nextInt(3)), "NEAR", "score", options);
        }
    }
}
