package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that are too large for a client of 128 MB, which goes on living.  */
@Tag("slow")
@Timeout(300)
class SmallClientTest extends FaultTest {

    private Child client() {
        return new Child(SmallClient.class, server.uri(), "", "128m");
    }

    private static String ask(Child child, String job) {
        child.tell(job);
        return String.valueOf(child.listen());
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
    @Tag("nightly")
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

    @ParameterizedTest
    @ValueSource(strings = {"hoard vectors", "hoard crumbs"})
    void runningOutOfMemoryLeavesNoGraphLeaseOrReservation(String job) {
        createRing(20_000);
        try (Child child = client()) {
            assertThat(ask(child, job)).contains("OutOfMemoryError");
            awaitRelease();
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
