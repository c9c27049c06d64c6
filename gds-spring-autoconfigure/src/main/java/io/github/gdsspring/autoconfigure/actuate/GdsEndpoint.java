package io.github.gdsspring.autoconfigure.actuate;

import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.publish.Shape;
import io.github.gdsspring.publish.StoredResult;
import io.github.gdsspring.publish.StoredResults;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.dao.DataAccessException;

/** Shows the budget, the graphs and stored results of all instances, and the jobs of this one. It changes nothing. */
@Endpoint(id = "gds", defaultAccess = Access.READ_ONLY)
public final class GdsEndpoint {

    private final GdsOperations operations;
    private final GdsJobs jobs;
    private final StoredResults results;

    public GdsEndpoint(GdsOperations operations, GdsJobs jobs, StoredResults results) {
        this.operations = operations;
        this.jobs = jobs;
        this.results = results;
    }

    /** Returns the state now. Graphs and results may be on different servers, so each is shown without the other. */
    @ReadOperation
    public GdsDescriptor gds() {
        List<JobStatus> recent = jobs.recent().stream().map(Job::status).toList();
        BudgetDescriptor budget = null;
        List<GdsStatus.Graph> graphs = null;
        List<ResultDescriptor> stored = null;
        String error = null;
        try {
            GdsStatus status = operations.status();
            budget = new BudgetDescriptor(
                    status.jobBudgetBytes(),
                    status.sharedBudgetBytes(),
                    status.usedBytes(),
                    operations.reservedBytes());
            graphs = status.graphs();
        } catch (DataAccessException failure) {
            error = failure.getClass().getName();
        }
        try {
            stored = results.list().stream().map(ResultDescriptor::of).toList();
        } catch (DataAccessException failure) {
            error = Objects.requireNonNullElse(error, failure.getClass().getName());
        }
        return new GdsDescriptor(budget, graphs, stored, recent, error);
    }

    /**
     * The endpoint's answer.
     *
     * @param budget null if the analytics server could not be asked
     * @param graphs null if the analytics server could not be asked
     * @param results by name; null if the application's database could not be asked
     * @param jobs this instance's running and recent jobs, newest first
     * @param error the class name of the first failure to ask a server
     */
    public record GdsDescriptor(
            @Nullable BudgetDescriptor budget,
            @Nullable List<GdsStatus.Graph> graphs,
            @Nullable List<ResultDescriptor> results,
            List<JobStatus> jobs,
            @Nullable String error)
            implements OperationResponseBody {}

    /**
     * A {@link StoredResult} without the words of its scopes, which quote the values of filters.
     *
     * @param unfinishedScopes the number of scopes whose run is writing, or was interrupted
     * @param lastRun null if the result has only been adopted
     */
    public record ResultDescriptor(
            String name,
            StoredResult.Kind kind,
            List<String> labels,
            boolean finished,
            int unfinishedScopes,
            @Nullable RunDescriptor lastRun) {

        private static ResultDescriptor of(StoredResult result) {
            StoredResult.Run run = result.lastRun();
            return new ResultDescriptor(
                    result.name(),
                    result.kind(),
                    result.labels(),
                    result.finished(),
                    result.unfinishedScopes().size(),
                    run == null ? null : RunDescriptor.of(run));
        }
    }

    /** A {@link StoredResult.Run} without its scope. */
    public record RunDescriptor(
            String application,
            @Nullable String job,
            String graph,
            String verb,
            String procedure,
            Instant startedAt,
            @Nullable Instant finishedAt,
            @Nullable ShapeDescriptor shape) {

        private static RunDescriptor of(StoredResult.Run run) {
            Shape shape = run.shape();
            return new RunDescriptor(
                    run.application(),
                    run.job(),
                    run.graph(),
                    run.verb(),
                    run.procedure(),
                    run.startedAt(),
                    run.finishedAt(),
                    shape == null ? null : ShapeDescriptor.of(shape));
        }
    }

    /**
     * A {@link Shape} that JSON can hold.
     *
     * @param meanScore null if there is no score, or if its mean is not finite
     */
    public record ShapeDescriptor(
            long count,
            long coveredNodes,
            long nodesInScope,
            @Nullable Double meanScore,
            long communities) {

        private static ShapeDescriptor of(Shape shape) {
            return new ShapeDescriptor(
                    shape.count(),
                    shape.coveredNodes(),
                    shape.nodesInScope(),
                    Double.isFinite(shape.meanScore()) ? shape.meanScore() : null,
                    shape.communities());
        }
    }

    /**
     * The memory budget.
     *
     * @param jobBytes what one job may hold
     * @param sharedBytes what all jobs of all instances may hold
     * @param usedBytes what counts against that now
     * @param instanceBytes what this instance reserves of it
     */
    public record BudgetDescriptor(long jobBytes, long sharedBytes, long usedBytes, long instanceBytes) {}
}
