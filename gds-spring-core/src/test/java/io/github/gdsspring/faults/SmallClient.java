package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.scaleProperties;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Scaler;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.projection.Projection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The jobs of {@link SmallClientTest}, which run in a small heap. It answers each line with the job's outcome. */
final class SmallClient {

    private static final Projection RING =
            Projection.nodes("N", n -> n.property("key")).relationships("NEXT");
    private static final Projection WIDE = Projection.nodes("Wide", n -> n.property("v"));

    private SmallClient() {}

    public static void main(String[] arguments) throws IOException {

        MemoryBudget budget = MemoryBudget.defaults().withMaxHeapShare(0.7);
        GdsGraphs graphs =
                Child.connect(arguments).withoutSweeper().budget(budget).build();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String job = input.readLine(); job != null; job = input.readLine()) {
            try (ProjectedGraph graph = graphs.project("small", job.startsWith("wide") ? WIDE : RING)) {
                System.out.println(run(job, graph));
            } catch (RuntimeException | Error failure) {
                System.out.println(String.valueOf(failure).replace('\n', ' '));
            }
        }
    }

    private static long run(String job, ProjectedGraph graph) {
        List<Object> hoard = new ArrayList<>();
        return switch (job) {
            case "list" -> graph.stream(fastRP(1024)).list().size();
            case "forEach" -> graph.stream(fastRP(1024)).forEach(row -> {}).rows();
            case "stream" -> graph.stream(fastRP(1024)).stream().count();
            case "floats" -> graph.stream(fastRP(384)).list(Floats.class).size();
            case "top" ->
                graph.stream(knn("key").topK(10).maxIterations(1))
                        .top(Integer.MAX_VALUE)
                        .list()
                        .size();
            case "pairs" ->
                graph.stream(knn("key").topK(10).maxIterations(1))
                        .forEach(row -> {})
                        .rows();
            case "wide list" -> graph.catalog().nodeProperties("v").list().size();
            case "wide catalog" ->
                graph.catalog().nodeProperties("v").forEach(row -> {}).rows();
            case "wide scaled" ->
                graph.stream(scaleProperties(Scaler.MAX, "v"))
                        .forEach(row -> {})
                        .rows();
            case "wide nodes" -> graph.stream(degree()).forEach(row -> {}).rows();
            case "hoard vectors" ->
                graph.stream(fastRP(512)).forEach(hoard::add).rows();
            case "hoard crumbs" ->
                graph.stream(fastRP(64)).forEach(row -> fill(hoard)).rows();
            default -> throw new IllegalArgumentException(job);
        };
    }

    /** Leaves no room at all for a while, so that the driver's threads and the heartbeat run out of memory too. */
    private static void fill(List<Object> hoard) {
        long start = System.nanoTime();
        while (true) {
            try {
                hoard.add(new long[8]);
            } catch (OutOfMemoryError full) {
                if (System.nanoTime() - start > 4_000_000_000L) {
                    throw full;
                }
            }
        }
    }

    record Floats(float[] embedding) {}
}
