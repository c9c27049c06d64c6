package io.github.gdsspring.benchmarks;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Interleaves contestants after a warm-up, checks that their results are equal, and prints medians, spread and ratios. */
final class Race {

    static final String LIBRARY = "gds-spring";

    private final Bench bench;
    private final String title;
    private final Map<String, Contestant> contestants = new LinkedHashMap<>();

    private @Nullable Outcome expected;

    Race(Bench bench, String title) {
        this.bench = bench;
        this.title = title;
    }

    /** The work is timed. What it returns is not, and gives the outcome to compare. */
    Race add(String name, Supplier<Supplier<Outcome>> work) {
        return add(name, () -> {}, work);
    }

    Race add(String name, Runnable setUp, Supplier<Supplier<Outcome>> work) {
        contestants.put(name, new Contestant(setUp, work, new ArrayList<>()));
        return this;
    }

    void run(int warmUps, int rounds) {
        for (int round = -warmUps; round < rounds; round++) {
            for (Map.Entry<String, Contestant> contestant : contestants.entrySet()) {
                Lap lap = lap(contestant.getKey(), contestant.getValue(), rounds < 50);
                if (round >= 0) {
                    contestant.getValue().laps().add(lap);
                }
            }
        }
        System.out.printf(Locale.ROOT, "%s, %d rounds%n", title, rounds);
        contestants.forEach(this::print);
        System.out.println();
    }

    private void print(String name, Contestant contestant) {
        List<Lap> laps = contestant.sorted();
        Lap median = laps.get(laps.size() / 2);
        System.out.printf(
                Locale.ROOT,
                "  %-28s %9.1f ms  (%.1f to %.1f), CPU %d ms on the server and %d on the client",
                name,
                median.millis(),
                laps.get(0).millis(),
                laps.get(laps.size() - 1).millis(),
                median.serverCpu(),
                median.clientCpu());
        if (name.startsWith(LIBRARY)) {
            contestants.forEach((other, rival) -> {
                if (!other.startsWith(LIBRARY)) {
                    double ratio = rival.sorted().get(laps.size() / 2).millis() / median.millis();
                    System.out.printf(
                            Locale.ROOT,
                            "; %.2fx %s than %s",
                            Math.max(ratio, 1 / ratio),
                            ratio >= 1 ? "faster" : "slower",
                            other);
                }
            });
            System.out.printf(
                    Locale.ROOT,
                    "; reserved %d MB, client allocated %d MB",
                    median.reservedBytes() >> 20,
                    median.allocatedBytes() >> 20);
        }
        System.out.println();
    }

    private Lap lap(String name, Contestant contestant, boolean isLong) {
        contestant.setUp().run();
        if (isLong) {
            // So that nobody pays for another's garbage.
            System.gc();
        }
        AtomicLong reserved = new AtomicLong();
        ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        var unused = sampler.scheduleAtFixedRate(
                () -> reserved.accumulateAndGet(bench.graphs().operations().reservedBytes(), Math::max),
                0,
                20,
                TimeUnit.MILLISECONDS);
        long allocated = allocatedBytes();
        List<ProcessHandle> server = ProcessHandle.current().descendants().toList();
        List<ProcessHandle> client = List.of(ProcessHandle.current());
        long serverCpu = cpuMillis(server);
        long clientCpu = cpuMillis(client);
        long start = System.nanoTime();
        Supplier<Outcome> result = contestant.work().get();
        Lap lap = new Lap(
                (System.nanoTime() - start) / 1e6,
                cpuMillis(server) - serverCpu,
                cpuMillis(client) - clientCpu,
                reserved.get(),
                allocatedBytes() - allocated);
        sampler.shutdown();
        Outcome outcome = result.get();
        if (expected == null) {
            expected = outcome;
        } else if (outcome.rows() != expected.rows()
                || (outcome.checksum() != null && !outcome.checksum().equals(expected.checksum()))) {
            throw new IllegalStateException(
                    "%s: %s gave %s, but the first gave %s".formatted(title, name, outcome, expected));
        }
        return lap;
    }

    private static long cpuMillis(List<ProcessHandle> processes) {
        return processes.stream()
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .mapToLong(Duration::toMillis)
                .sum();
    }

    private static long allocatedBytes() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        return LongStream.of(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .sum();
    }

    /**
     * A result, in short.
     *
     * @param checksum null for a floor, which brings no rows to the client
     */
    record Outcome(long rows, @Nullable Long checksum) {

        static Outcome of(Collection<?> rows) {
            return new Outcome(
                    rows.size(),
                    rows.stream()
                            .mapToLong(row -> new SplittableRandom(row.hashCode()).nextLong())
                            .sum());
        }
    }

    private record Lap(double millis, long serverCpu, long clientCpu, long reservedBytes, long allocatedBytes) {}

    private record Contestant(Runnable setUp, Supplier<Supplier<Outcome>> work, List<Lap> laps) {

        List<Lap> sorted() {
            return laps.stream().sorted(Comparator.comparingDouble(Lap::millis)).toList();
        }
    }
}
