package io.github.gdsspring.autoconfigure.actuate;

import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.operations.GdsStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.dao.DataAccessException;

/** Shows the budget, the graphs of all instances and the jobs of this one. It changes nothing. */
@Endpoint(id = "gds", defaultAccess = Access.READ_ONLY)
public final class GdsEndpoint {

    private final GdsOperations operations;
    private final GdsJobs jobs;

    public GdsEndpoint(GdsOperations operations, GdsJobs jobs) {
        this.operations = operations;
        this.jobs = jobs;
    }

    /** Returns the state now. The jobs are shown even when the server cannot be asked. */
    @ReadOperation
    public GdsDescriptor gds() {
        List<JobStatus> recent = jobs.recent().stream().map(Job::status).toList();
        try {
            GdsStatus status = operations.status();
            var budget = new BudgetDescriptor(
                    status.jobBudgetBytes(),
                    status.sharedBudgetBytes(),
                    status.usedBytes(),
                    operations.reservedBytes());
            return new GdsDescriptor(budget, status.graphs(), recent, null);
        } catch (DataAccessException failure) {
            return new GdsDescriptor(null, null, recent, failure.getClass().getName());
        }
    }

    /**
     * The endpoint's answer.
     *
     * @param budget null if the server could not be asked
     * @param graphs null if the server could not be asked
     * @param jobs this instance's running and recent jobs, newest first
     * @param error the class name of the failure to ask the server
     */
    public record GdsDescriptor(
            @Nullable BudgetDescriptor budget,
            @Nullable List<GdsStatus.Graph> graphs,
            List<JobStatus> jobs,
            @Nullable String error)
            implements OperationResponseBody {}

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
