package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.ProgressReports;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.operations.Progress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** Follows the progress of one graph's calls, and logs it for those that take long. */
final class ProgressWatch {

    private static final Log log = LogFactory.getLog(ProgressWatch.class);

    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(30);

    private final String graph;
    private final ProgressReports reports;
    private final Consumer<Progress> audience;

    private volatile @Nullable Progress latest;
    private volatile long loggedAt = System.nanoTime();

    ProgressWatch(String graph, ProgressReports reports, Consumer<Progress> audience) {
        this.graph = graph;
        this.reports = reports;
        this.audience = audience;
    }

    /** Returns the maker of a watch for the call with a given job id. */
    Function<String, Runnable> of(String task) {
        long start = System.nanoTime();
        return jobId -> new Poll(() -> reports.read(jobId, graph, task, start));
    }

    void report(Progress progress) {
        latest = progress.percent() != null && progress.percent() >= 100 ? null : progress;
        audience.accept(progress);
        if (progress.elapsed().compareTo(LOG_INTERVAL) >= 0
                && Waits.since(loggedAt).compareTo(LOG_INTERVAL) >= 0) {
            loggedAt = System.nanoTime();
            Double percent = progress.percent();
            log.info("%s on graph %s: %s after %d s"
                    .formatted(
                            progress.task(),
                            graph,
                            percent == null ? "running" : Math.round(percent) + "%",
                            progress.elapsed().toSeconds()));
        }
    }

    void clear() {
        latest = null;
    }

    @Nullable
    Progress latest() {
        return latest;
    }

    /** Asks for a report at intervals from within a call's watch, which must never block. */
    private final class Poll implements Runnable {

        private final Supplier<CompletableFuture<Progress>> question;

        private long askedAt = System.nanoTime();
        private @Nullable CompletableFuture<Progress> answer;

        Poll(Supplier<CompletableFuture<Progress>> question) {
            this.question = question;
        }

        @Override
        public void run() {
            CompletableFuture<Progress> asked = answer;
            if (asked != null && asked.isDone()) {
                answer = null;
                // A failed poll is no reason to stop the work, which reports its own failures.
                if (!asked.isCompletedExceptionally()) {
                    report(asked.join());
                }
            }
            if (answer == null && Waits.since(askedAt).compareTo(POLL_INTERVAL) >= 0) {
                askedAt = System.nanoTime();
                answer = question.get();
            }
        }
    }
}
