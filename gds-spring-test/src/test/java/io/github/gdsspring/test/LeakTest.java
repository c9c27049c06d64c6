package io.github.gdsspring.test;

import static com.example.fraud.FraudDetection.TRANSFERS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

class LeakTest {

    @Test
    void failsTheTestThatLeaksAndSparesTheNext() {
        var failures = Scenarios.run(Leaking.class);

        assertThat(failures.get("first").orElseThrow())
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("leaked 2 graphs", "by-hand", "forgotten-")
                .hasMessageNotContaining("network")
                .satisfies(failure -> assertThat(failure.getSuppressed()[0])
                        .hasMessageContaining("was projected here")
                        .hasStackTraceContaining("LeakTest$Leaking.first"));
        assertThat(failures.get("second")).isEmpty();
    }

    @Disabled(Scenarios.MEANT_TO_FAIL)
    static class Leaking extends FraudSlice {

        @Test
        void first() {
            var unused = network.transfers.read(standing -> graphs.project("forgotten", TRANSFERS));
            client.query("CALL gds.graph.project('by-hand', 'Account', '*')").run();
        }

        @Test
        void second() {
            assertThat(graphs.catalog().list()).isEmpty();
            assertThat(graphs.operations().reservedBytes()).isZero();
        }
    }
}
