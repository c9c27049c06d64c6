package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Session;

/**
 * Jobs on eight threads in two processes, under seeded faults, while nodes are deleted and created. The system
 * properties {@code soak.jobs} and {@code soak.seed} set its length and its seed.
 */
@Tag("nightly")
class SoakTest extends FaultTest {

    private static final int JOBS = Integer.getInteger("soak.jobs", 150);
    private static final long SEED = Long.getLong("soak.seed", 1);
    private static final int NODES = 300;
    private static final String CREATE =
            "UNWIND range($from, $to) AS key CREATE (n:N {key: key})-[:SELF {key: key}]->(n)";

    private final AtomicInteger started = new AtomicInteger();
    private final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> faults = new TreeMap<>();
    private final List<Long> millisToStop = new CopyOnWriteArrayList<>();

    @Test
    @Timeout(value = 60, unit = TimeUnit.MINUTES)
    void endsWithNothingLeftAndNothingWrong() throws Exception {
        server.run(CREATE, Map.of("from", 1, "to", NODES));
        String share = String.valueOf(32e6 / graphs.operations().serverInfo().heapBytes());
        Random random = new Random(SEED);
        try (Slot first = new Slot(share);
                Slot second = new Slot(share)) {
            int nextKey = NODES + 1;
            for (int faultAt = 20; first.isBusy() || second.isBusy(); nextKey += 3) {
                // Each of these also proves that the server answers.
                churn(nextKey, random);
                assertNothingWrong();
                if (started.get() >= faultAt && started.get() < JOBS) {
                    faultAt += 20;
                    faults.merge(strike(random.nextBoolean() ? first : second, random), 1, Integer::sum);
                }
                Thread.sleep(300);
            }
            await().atMost(Duration.ofSeconds(90))
                    .until(() -> graphs.operations().status().graphs().isEmpty() && calls().isEmpty());
        } finally {
            List<Long> sorted = millisToStop.stream().sorted().toList();
            System.out.println("Soak: " + outcomes + " under " + faults + "; ms to free a stopped caller: "
                    + (sorted.isEmpty()
                            ? "none"
                            : "median " + sorted.get(sorted.size() / 2) + ", most " + sorted.get(sorted.size() - 1)));
        }

        assertNothingWrong();
        assertThat(outcomes.keySet()).noneMatch(outcome -> outcome.startsWith("UNEXPECTED"));
        assertThat(outcomes.values().stream().mapToInt(Integer::intValue).sum()).isEqualTo(JOBS);
        assertThat(outcomes.get("completed")).isGreaterThan(JOBS / 3);
        assertThat(count("(n:N WHERE n.echo IS NOT NULL)-[:NEAR]->()")).isPositive();
    }

    private String strike(Slot slot, Random random) throws Exception {
        switch (random.nextInt(5)) {
            case 0 -> {
                slot.child.close();
                return "kill -9";
            }
            case 1 -> {
                slot.proxy.cut();
                Thread.sleep(100);
                slot.proxy.mend();
                return "cut";
            }
            case 2 -> {
                slot.proxy.stall();
                Thread.sleep(random.nextLong(2 * Child.LEASE_TIMEOUT.toMillis()));
                slot.proxy.mend();
                return "stall";
            }
            case 3 -> {
                slot.child.signal("STOP");
                Thread.sleep(random.nextLong(2 * Child.LEASE_TIMEOUT.toMillis()));
                slot.child.signal("CONT");
                return "freeze";
            }
            default -> {
                terminate(random.nextBoolean() ? "lease" : "anchor");
                return "terminated leases";
            }
        }
    }

    private void churn(int nextKey, Random random) {
        Map<String, Object> parameters = Map.of("skip", random.nextInt(NODES - 3), "from", nextKey, "to", nextKey + 2);
        try (Session session = server.driver().session()) {
            session.executeWriteWithoutResult(transaction -> {
                transaction
                        .run("MATCH (n:N) WITH n SKIP $skip LIMIT 3 DETACH DELETE n", parameters)
                        .consume();
                transaction.run(CREATE, parameters).consume();
            });
        }
    }

    private void assertNothingWrong() {
        assertThat(count("(n:N WHERE n.echo <> n.key)"))
                .as("scores on a wrong node")
                .isZero();
        assertThat(count("(a)-[r:NEAR]->(b) WHERE abs(r.score - 1.0 / (1 + abs(a.key - b.key))) > 1e-9"))
                .as("relationships between wrong nodes")
                .isZero();
        // Reads are not isolated from a commit under way, so a doubling must be seen twice to be real.
        String doubled = "(a:N) WHERE COUNT { (a)-[:NEAR]->() } > 3 OR EXISTS { (a)-[:NEAR]->(b)<-[:NEAR]-(a) }";
        assertThat(count(doubled) > 0 && count(doubled) > 0)
                .as("doubled relationships")
                .isFalse();
    }

    /** Keeps one process, behind its own proxy, supplied with jobs, and starts another when it is killed. */
    private final class Slot implements AutoCloseable {

        private final LoopbackProxy proxy = new LoopbackProxy(server.uri());
        private final Thread feeder = new Thread(this::feed);
        private final String share;
        private volatile Child child;

        Slot(String share) {
            this.share = share;
            this.child = new Child(SoakWorker.class, proxy.uri(), share);
            feeder.start();
        }

        boolean isBusy() {
            return feeder.isAlive();
        }

        @Override
        public void close() throws IOException {
            started.set(JOBS);
            child.close();
            proxy.close();
        }

        private void feed() {
            int running = 0;
            while (true) {
                for (; running < SoakWorker.THREADS; running++) {
                    int job = started.getAndIncrement();
                    if (job >= JOBS) {
                        break;
                    }
                    child.tell(SEED * 1_000_003 + job);
                }
                if (running == 0) {
                    return;
                }
                String line = child.listen();
                if (line == null) {
                    outcomes.merge("killed", running, Integer::sum);
                    running = 0;
                    child = new Child(SoakWorker.class, proxy.uri(), share);
                } else {
                    running--;
                    String[] words = line.split(" ");
                    outcomes.merge(words[0], 1, Integer::sum);
                    Stream.of(words).skip(1).map(Long::valueOf).forEach(millisToStop::add);
                }
            }
        }
    }
}
