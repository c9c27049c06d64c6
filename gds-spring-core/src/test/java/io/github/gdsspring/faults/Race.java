package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;

/** A race inside one statement, which no client can force. A test of it repeats until it has been seen. */
final class Race {

    /** Far more than any of the races needs, so that chance alone does not fail a test. */
    private static final int MOST_ROUNDS = 5000;

    private final String description;
    private final int wanted;
    private final AtomicInteger sightings = new AtomicInteger();

    Race(String description, int wanted) {
        this.description = description;
        this.wanted = wanted;
    }

    void seenIf(boolean seen) {
        if (seen) {
            sightings.incrementAndGet();
        }
    }

    /** Runs at least this many rounds, and goes on until the race has been seen often enough. */
    void repeat(int leastRounds, Runnable round) {
        int rounds = 0;
        while (rounds < leastRounds || (sightings.get() < wanted && rounds < MOST_ROUNDS)) {
            round.run();
            rounds++;
        }
        String outcome = "Saw %s %d times in %d rounds".formatted(description, sightings.get(), rounds);
        assertThat(sightings.get())
                .withFailMessage("%s, but needs %d: the race did not happen, so nothing is proved", outcome, wanted)
                .isGreaterThanOrEqualTo(wanted);
        System.out.println(outcome);
    }
}
