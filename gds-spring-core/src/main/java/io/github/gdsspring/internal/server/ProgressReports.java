package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.operations.Progress;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads GDS's account of a running job. */
public record ProgressReports(Server server, Scope scope) {

    private static final Pattern PERCENT = Pattern.compile("(\\d+(?:[.,]\\d+)?)%");

    /** The form that takes a job id throws before the job starts and after it ends, so this lists them all. */
    private static final Statement LIST = Statement.of("""
            CALL gds.listProgress() YIELD jobId, taskName, progress WHERE jobId = $job RETURN taskName, progress""");

    public CompletableFuture<Progress> read(String jobId, String graph, String fallbackTask, long startedAt) {
        return server.queryAsync(scope, LIST.with("job", jobId)).thenApply(rows -> {
            if (rows.isEmpty()) {
                return new Progress(graph, fallbackTask, null, Waits.since(startedAt));
            }
            Matcher percent = PERCENT.matcher(rows.get(0).get("progress").asString(""));
            return new Progress(
                    graph,
                    rows.get(0).get("taskName").asString(fallbackTask),
                    percent.find() ? Double.valueOf(percent.group(1).replace(',', '.')) : null,
                    Waits.since(startedAt));
        });
    }
}
