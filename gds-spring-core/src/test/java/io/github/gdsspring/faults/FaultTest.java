package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.ServerTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** What the fault tests share. */
abstract class FaultTest extends ServerTest {

    /** Betweenness on a ring of this size outlasts any test. */
    static final int LARGE = 60_000;

    /** Runs a job on a thread of its own. */
    static <T> CompletableFuture<T> inBackground(Callable<T> job) {
        return new SimpleAsyncTaskExecutor().submitCompletable(job);
    }

    /** Returns the statements that the library is running. Between two, Cypher 5 shows an empty one and Cypher 25 null. */
    final List<Object> calls() {
        return column(
                "SHOW TRANSACTIONS YIELD metaData, currentQuery WHERE metaData.gdsSpring = 'call' RETURN coalesce(currentQuery, '')");
    }

    final void awaitCall(String text) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> calls().stream()
                        .anyMatch(query -> query.toString().contains(text)
                                && !query.toString().startsWith("EXPLAIN")));
    }

    /** Sweeps until nothing runs any more, and once more for a graph that appeared only then. */
    final void sweepUntilClean() {
        await().atMost(Duration.ofSeconds(90)).until(() -> {
            boolean quiet = calls().isEmpty() && leases().isEmpty();
            graphs.operations().sweep();
            return quiet;
        });
        assertThat(server.graphNames()).isEmpty();
        assertThat(graphs.operations().status().usedBytes()).isZero();
    }
}
