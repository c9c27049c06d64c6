package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Results that are too large for a client of 128 MB, which goes on living. It may have one graph open. */
@Tag("slow")
@Timeout(300)
class SmallClientTest extends FaultTest {

    private Child client() {
        return new Child(SmallClient.class, server.uri(), "", "128m");
    }

    private static String ask(Child child, String job) {
        child.tell(job);
        long t = System.nanoTime();
        String s = String.valueOf(child.listen());
        System.out.println("JOB " + job + " " + (System.nanoTime() - t) / 1000000 + " " + s);
        return s;
    }

    @Test
    @Tag("nightly")
    void aListThatCannotFitIsRefusedBeforehandAndItsAdviceWorks() {
        createRing(50_000);
        try (Child child = client()) {
            assertThat(ask(child, "list")).contains("AnalyticsRejectedException", "50000 rows", "forEach");
            assertThat(ask(child, "forEach")).isEqualTo("50000");
            assertThat(ask(child, "stream")).isEqualTo("50000");
            assertThat(ask(child, "floats")).as("78 MB fit").isEqualTo("50000");
            assertThat(ask(child, "top")).contains("AnalyticsRejectedException", "nearly full", "forEach");
            assertThat(ask(child, "pairs")).isEqualTo("500000");
            awaitRelease();
        }
    }

    @Test
    void rowsOfUnknownWidthAreRefusedAsTheyArriveAndCanBeStreamed() {
        run(
                "UNWIND range(1, 6000) AS key CALL (key) { CREATE (:Wide {v: [i IN range(1, 1024) | 1.0 * key + i]}) } IN TRANSACTIONS");
        try (Child child = client()) {
            assertThat(ask(child, "wide list")).contains("AnalyticsRejectedException", "nearly full", "forEach");
            assertThat(ask(child, "wide catalog")).isEqualTo("6000");
            assertThat(ask(child, "wide scaled")).isEqualTo("6000");
            assertThat(ask(child, "wide nodes")).isEqualTo("6000");
            awaitRelease();
        }
    }

    @Test
    void runningOutOfMemoryLeavesNoGraphLeaseReservationOrPermit() {
        createRing(50_000);
        try (Child child = client()) {
            for (String job : List.of("hoard vectors", "hoard crumbs")) {
                assertThat(ask(child, job)).contains("OutOfMemoryError");
                awaitRelease();
            }
            assertThat(ask(child, "list")).as("it gets the only permit").contains("forEach");
        }
    }

    /** While the client lives, and without a sweep. */
    private void awaitRelease() {
        await().atMost(Duration.ofSeconds(60)).untilAsserted(() -> {
            assertThat(column("SHOW TRANSACTIONS YIELD metaData WHERE metaData.gdsSpring IS NOT NULL RETURN metaData"))
                    .isEmpty();
            assertThat(server.graphNames()).isEmpty();
            assertThat(graphs.operations().status().usedBytes()).isZero();
        });
    }
}
