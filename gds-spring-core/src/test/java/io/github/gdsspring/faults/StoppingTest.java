package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.operations.Progress;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;

/** Timeouts, interrupts and cancels. */
@Tag("slow")
class StoppingTest extends FaultTest {

    @Test
    void eachWayOfStoppingEndsAQueryOnTheServer() throws InterruptedException {
        createRing(20_000);
        Projection endless = Projection.cypher(Victim.ENDLESS + "RETURN source, target");

        assertThatExceptionOfType(QueryTimeoutException.class)
                .isThrownBy(() -> graphs.withTimeout(Duration.ofSeconds(3))
                        .project("timeout", endless)
                        .close())
                .withMessageContaining("analytics.gds.timeout");
        await().until(() -> calls().isEmpty());

        List<Consumer<Thread>> stops =
                List.of(Thread::interrupt, job -> graphs.operations().cancelAll());
        for (Consumer<Thread> stop : stops) {
            AtomicReference<Throwable> thrown = new AtomicReference<>();
            Thread job = new Thread(() -> thrown.set(
                    catchThrowable(() -> graphs.project("stopped", endless).close())));
            job.start();
            awaitCall("gds.graph.project");
            stop.accept(job);
            job.join();

            assertThat(thrown.get()).isInstanceOf(AnalyticsCancelledException.class);
            await().until(() -> calls().isEmpty());
        }
    }

    @Test
    void aCallThatIsTerminatedFromOutsideCanBeRunAgain() {
        createRing(20_000);
        Projection endless = Projection.cypher(Victim.ENDLESS + "RETURN source, target");
        CompletableFuture<Throwable> thrown = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> graphs.project("endless", endless).close()));
        awaitCall("gds.graph.project");

        terminate("call");

        assertThat(thrown.join())
                .isInstanceOf(TransientDataAccessResourceException.class)
                .hasMessageContaining("terminated on the server");
    }

    @Test
    void aCancelFreesTheCallerWhileTheReservationWaitsForGds() {
        createRing(LARGE);
        CompletableFuture<Progress> progress = new CompletableFuture<>();
        GdsGraphs listening = graphs(builder -> builder.listener(new GdsListener() {
            @Override
            public void onProgress(Progress report) {
                if (report.percent() != null && report.task().contains("Betweenness")) {
                    progress.complete(report);
                }
            }
        }));

        long reserved;
        try (ProjectedGraph graph = listening.project("ring", Victim.RING)) {
            reserved = graph.estimate(betweenness().concurrency(1)).totalBytes();
            CompletableFuture<Void> cancelling = progress.thenRun(graph::cancel);

            assertThatExceptionOfType(AnalyticsCancelledException.class)
                    .isThrownBy(() -> graph.stats(betweenness().concurrency(1)));
            cancelling.join();
            assertThat(progress.join().graphName()).isEqualTo(graph.name());
            assertThat(progress.join().percent()).isBetween(0.0, 100.0);
        }

        // GDS looks for termination every ten seconds, and the caller has not waited for that.
        assertThat(calls()).singleElement().asString().contains("gds.betweenness.stats");
        assertThat(leases())
                .singleElement()
                .satisfies(
                        lease -> assertThat(lease.get("reservedBytes").asLong()).isGreaterThanOrEqualTo(reserved));
        await().atMost(Duration.ofSeconds(60))
                .until(() -> listening.operations().reservedBytes() == 0);
        assertThat(calls()).isEmpty();
    }

    @Test
    @Tag("nightly")
    void aGraphCanBeUsedAgainAfterATimeout() {
        createRing(LARGE);

        try (ProjectedGraph graph = graphs.withTimeout(Duration.ofSeconds(5)).project("ring", Victim.RING)) {
            assertThatExceptionOfType(QueryTimeoutException.class)
                    .isThrownBy(() -> graph.stats(betweenness().concurrency(1)));
            assertThat(graph.stats(wcc()).componentCount()).isOne();
        }
    }

    /** A native projection goes on although it was terminated, and its graph appears later. */
    @Test
    void dropsAGraphThatAppearsAfterItsProjectionWasInterrupted() throws InterruptedException {
        createRing(LARGE);
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Thread job = new Thread(() -> thrown.set(
                catchThrowable(() -> graphs.project("late", Victim.slowToLoad()).close())));
        job.start();
        awaitCall("gds.graph.project(");

        job.interrupt();
        job.join();

        assertThat(thrown.get()).isInstanceOf(AnalyticsCancelledException.class);
        await().atMost(Duration.ofSeconds(60)).until(() -> calls().isEmpty() && leases().isEmpty());
        assertThat(server.graphNames()).isEmpty();
    }

    @Test
    @Tag("nightly")
    void aCallThatIsSlowToStopIsLeftBehindAndStillCounted() {
        createRing(LARGE);
        double share = 1.05
                * graphs.guard().estimate(Victim.RING).totalBytes()
                / graphs.operations().serverInfo().heapBytes();
        GdsGraphs tight = graphs(builder ->
                builder.budget(MemoryBudget.defaults().withMaxHeapShare(share).withAdmissionWait(Duration.ZERO)));
        GdsGraphs impatient = graphs(builder -> builder.leaseTimeout(Duration.ofSeconds(2)));
        try (ProjectedGraph graph = impatient.project("ring", Victim.RING)) {
            CompletableFuture<?> unused = inBackground(() -> graph.stats(betweenness()));
            awaitCall("gds.betweenness.stats(");
            Waits.sleep(Duration.ofMillis(500));
        }

        await().pollInterval(Duration.ofMillis(20)).until(() -> leases().isEmpty());
        // GDS looks for termination only every ten seconds.
        assertThat(calls()).hasSize(1);
        assertThatExceptionOfType(AnalyticsRejectedException.class)
                .isThrownBy(() -> tight.project("next", Victim.RING).close())
                .withMessageContaining("other work leaves");
    }
}
