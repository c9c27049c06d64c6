package io.github.gdsspring.internal.engine.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.MemoryClaim;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.Reservation;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.memory.MemoryBudget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Who gets the shared heap, with the published claims in a map. Jobs share 1,000 bytes, and one may take 800. */
class AdmissionRulesTest {

    private static final long SHARED = 1000;

    private final Map<String, Transactions.Listed> published = new HashMap<>();
    private final Map<String, Long> unleased = new HashMap<>();

    @Test
    void aJobGetsWhatOthersAndForeignGraphsLeave() {
        publish("other", 1, 300, 0, false);
        unleased.put("foreign", 200L);
        Reservation job = job("job", 2, Duration.ZERO, Cancellation.NEVER);

        assertThat(job.tryHold(501)).isNull();
        assertThat(published.get("job").reservedBytes())
                .as("a refused claim is withdrawn")
                .isZero();
        assertThat(job.tryHold(500)).isNotNull();
        assertThat(published.get("job").reservedBytes()).isEqualTo(500);
    }

    @Test
    void whatTheGraphKeepsCountsTowardsItsOwnBudget() {
        Reservation job = job("job", 1, Duration.ZERO, Cancellation.NEVER);
        try (MemoryHold loading = job.hold(700, "Loading")) {
            job.keep(500);
        }

        assertThat(published.get("job").reservedBytes()).isEqualTo(500);
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> job.hold(301, "Running"))
                .withMessageContainingAll("Running needs an estimated 801 B", "max-estimated-bytes");
        assertThat(job.hold(300, "Running").bytes()).isEqualTo(300);
    }

    @Test
    void aJobThatWaitsShowsWhatItWantsAndStartsWhenThereIsRoom() {
        publish("other", 1, 600, 0, false);
        List<Long> wanted = new ArrayList<>();
        Reservation job = job("job", 2, Duration.ofMinutes(1), () -> {
            wanted.add(published.get("job").wantedBytes());
            published.remove("other");
        });

        job.hold(500, "Loading");

        assertThat(wanted).containsExactly(500L);
        assertThat(published.get("job"))
                .extracting(Transactions.Listed::reservedBytes, Transactions.Listed::wantedBytes)
                .containsExactly(500L, 0L);
    }

    @Test
    void aJobIsRejectedWhenNothingIsFreedInTime() {
        publish("other", 1, 600, 0, false);

        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(
                        () -> job("job", 2, Duration.ZERO, Cancellation.NEVER).hold(500, "Loading"))
                .withMessageContainingAll("other work leaves 400 B", "none was freed in time");
    }

    @Test
    void aWaitingJobKeepsRoomFromYoungerOnesOnlyAndOnlyWhileItLives() {
        publish("holder", 1, 300, 0, false);
        publish("older", 2, 0, 0, false);
        publish("waiting", 3, 0, 600, false);
        publish("younger", 4, 0, 0, false);

        assertThat(room("older", 0).bytes()).isEqualTo(700);
        assertThat(room("younger", 0).bytes()).isEqualTo(100);

        publish("waiting", 3, 0, 600, true);
        assertThat(room("younger", 0).bytes()).isEqualTo(700);
    }

    @Test
    void aJobThatHoldsMemoryGoesBeforeAnOlderOneThatHoldsNone() {
        publish("newcomer", 1, 0, 800, false);
        publish("holder", 2, 300, 600, false);

        assertThat(room("holder", 300).bytes()).isEqualTo(1000);
        assertThat(room("newcomer", 0).bytes()).isEqualTo(400);
    }

    @Test
    void ofHoldersThatAllWaitForEachOtherTheYoungestGivesWay() {
        publish("older", 1, 400, 700, false);
        publish("younger", 2, 400, 700, false);

        assertThat(room("older", 400).mustGiveWay()).isFalse();
        assertThat(room("younger", 400).mustGiveWay()).isTrue();

        publish("older", 1, 400, 0, false);
        assertThat(room("younger", 400).mustGiveWay())
                .as("the older one may yet finish")
                .isFalse();
    }

    @Test
    void whatRequestsNeedGoesBeforeAnOlderJobAndNeverGivesWay() {
        publish("job", 1, 500, 900, false);
        publish("standing", 2, 200, 600, 600, false);

        assertThat(room("job", 500)).isEqualTo(new MemoryClaim.Room(400, true));
        assertThat(room("standing", 200)).isEqualTo(new MemoryClaim.Room(500, false));
    }

    @Test
    void aHoldThatHasGrownGivesEverythingBack() {
        Reservation job = job("job", 1, Duration.ZERO, Cancellation.NEVER);

        try (MemoryHold hold = job.hold(100, "Loading")) {
            hold.absorb(job.hold(250, "Loading"));
            assertThat(published.get("job").reservedBytes()).isEqualTo(350);
        }

        assertThat(published.get("job").reservedBytes()).isZero();
    }

    @Test
    void jobsNeverHoldMoreThanTheyShare() {
        Random random = new Random(7);
        List<Reservation> jobs = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            jobs.add(job("job" + i, i, Duration.ZERO, Cancellation.NEVER));
        }
        List<MemoryHold> holds = new ArrayList<>();
        int refused = 0;

        for (int step = 0; step < 2000; step++) {
            if (!holds.isEmpty() && random.nextInt(3) == 0) {
                holds.remove(random.nextInt(holds.size())).close();
                continue;
            }
            MemoryHold hold = jobs.get(random.nextInt(jobs.size())).tryHold(1 + random.nextInt(300));
            if (hold == null) {
                refused++;
            } else {
                holds.add(hold);
            }
            long held = holds.stream().mapToLong(MemoryHold::bytes).sum();
            assertThat(published.values().stream()
                            .mapToLong(Transactions.Listed::reservedBytes)
                            .sum())
                    .isBetween(held, SHARED);
        }

        assertThat(refused).isBetween(100, 1200);
    }

    private MemoryClaim.Room room(String graph, long heldBytes) {
        return new Ledger(List.copyOf(published.values()), unleased, List.of()).roomFor(graph, heldBytes, SHARED);
    }

    private void publish(String graph, long since, long reserved, long wanted, boolean expired) {
        publish(graph, since, reserved, wanted, 0, expired);
    }

    private void publish(String graph, long since, long reserved, long wanted, long forRequests, boolean expired) {
        Transactions.Owner owner = new Transactions.Owner(graph, "application", "instance");
        published.put(
                graph,
                new Transactions.Listed(
                        graph,
                        "neo4j",
                        Transactions.Kind.HEARTBEAT,
                        owner,
                        since,
                        reserved,
                        wanted,
                        forRequests,
                        false,
                        false,
                        Duration.ofMinutes(1),
                        expired));
    }

    /** The cancellation is asked once for each pause of a job that waits. */
    private Reservation job(String graph, long since, Duration admissionWait, Cancellation whileWaiting) {
        MemoryClaim claim = new MemoryClaim() {
            private List<Long> figures = List.of(0L, 0L, 0L);

            @Override
            public boolean set(long reservedBytes, long wantedBytes, long requestBytes) {
                List<Long> before = figures;
                figures = List.of(reservedBytes, wantedBytes, requestBytes);
                return !figures.equals(before);
            }

            @Override
            public void publish(Cancellation cancellation) {
                publishSoon();
            }

            @Override
            public void publishSoon() {
                AdmissionRulesTest.this.publish(graph, since, figures.get(0), figures.get(1), figures.get(2), false);
            }

            @Override
            public Room room(long heldBytes, long sharedBytes, Cancellation cancellation) {
                return AdmissionRulesTest.this.room(graph, heldBytes);
            }
        };
        return new Reservation(
                new Limits(new MemoryBudget(800, 0.5, 16, admissionWait), 2 * SHARED),
                claim,
                whileWaiting,
                () -> false);
    }
}
