package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.operations.Progress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Follows the progress of one graph's calls, and logs it for those that take long. */
public final class ProgressWatch {

    private static final Log log = LogFactory.getLog(ProgressWatch.class);

    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(30);
    private static final Pattern PERCENT = Pattern.compile("(\\d+(?:[.,]\\d+)?)%");

    /** The form that takes a job id throws before the job starts and after it ends, so this lists them all. */
    private static final Statement LIST = Statement.of(
            "CALL gds.listProgress() YIELD jobId, taskName, progress WHERE jobId = $job RETURN taskName, progress");

    private final String graph;
    private final Database database;
    private final Consumer<Progress> audience;
    private volatile @Nullable Progress latest;
    private volatile long loggedAt = System.nanoTime();

    public ProgressWatch(String graph, Database database, Consumer<Progress> audience) {
        this.graph = graph;
        this.database = database;
        this.audience = audience;
    }

    /** Reports how far a task has come. The percentage is null if it is unknown. */
    public void report(String task, @Nullable Double percent, long startedAt) {
        Progress progress = new Progress(graph, task, percent, Waits.since(startedAt));
        latest = percent != null && percent >= 100 ? null : progress;
        audience.accept(progress);
        if (progress.elapsed().compareTo(LOG_INTERVAL) >= 0
                && Waits.since(loggedAt).compareTo(LOG_INTERVAL) >= 0) {
            loggedAt = System.nanoTime();
            log.info("%s on graph %s: %s after %d s"
                    .formatted(
                            task,
                            graph,
                            percent == null ? "running" : Math.round(percent) + "%",
                            progress.elapsed().toSeconds()));
        }
    }

    public @Nullable Progress latest() {
        return latest;
    }

    void follow(String task, Call call) {
        call.whileWaiting(new Poll(task, call.id()));
        var unused = call.ended().thenRun(() -> latest = null);
    }

    /** Asks GDS for a report at intervals, without ever waiting for the answer. */
    private final class Poll implements Runnable {

        private final String task;
        private final String jobId;
        private final long startedAt = System.nanoTime();
        private long askedAt = startedAt;
        private @Nullable CompletableFuture<List<Record>> answer;

        Poll(String task, String jobId) {
            this.task = task;
            this.jobId = jobId;
        }

        @Override
        public void run() {
            CompletableFuture<List<Record>> asked = answer;
            if (asked != null && asked.isDone()) {
                answer = null;
                // A failed poll is no reason to stop the work, which reports its own failures.
                if (!asked.isCompletedExceptionally()) {
                    accept(asked.join());
                }
            }
            if (answer == null && Waits.since(askedAt).compareTo(POLL_INTERVAL) >= 0) {
                askedAt = System.nanoTime();
                answer = database.queryAsync(LIST.with("job", jobId));
            }
        }

        private void accept(List<Record> rows) {
            if (rows.isEmpty()) {
                report(task, null, startedAt);
                return;
            }
            Matcher percent = PERCENT.matcher(rows.get(0).get("progress").asString(""));
            report(
                    rows.get(0).get("taskName").asString(task),
                    percent.find() ? Double.valueOf(percent.group(1).replace(',', '.')) : null,
                    startedAt);
        }
    }
}
