package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.job.JobAlreadyRunningException;
import io.github.gdsspring.job.TooManyJobsException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers refused jobs with problem details. The application's own exception handlers come first. */
@RestControllerAdvice
public class GdsProblemDetailsHandler {

    /** Answers 409, with {@code job} and, if it runs on this instance, {@code jobId}. */
    @ExceptionHandler
    public ProblemDetail alreadyRunning(JobAlreadyRunningException refusal) {
        ProblemDetail problem = problem(HttpStatus.CONFLICT, "Job already running", refusal);
        problem.setProperty("job", refusal.getJobName());
        if (refusal.getJobId() != null) {
            problem.setProperty("jobId", refusal.getJobId());
        }
        return problem;
    }

    /** Answers 422, with {@code estimatedBytes}, {@code budgetBytes} and {@code property}. */
    @ExceptionHandler
    public ProblemDetail overBudget(AnalyticsRejectedException refusal) {
        ProblemDetail problem = problem(HttpStatus.UNPROCESSABLE_CONTENT, "Over the memory budget", refusal);
        problem.setProperty("estimatedBytes", refusal.getEstimatedBytes());
        problem.setProperty("budgetBytes", refusal.getBudgetBytes());
        problem.setProperty("property", refusal.getProperty());
        return problem;
    }

    /** Answers 503. */
    @ExceptionHandler
    public ProblemDetail tooManyJobs(TooManyJobsException refusal) {
        return problem(HttpStatus.SERVICE_UNAVAILABLE, "Too many jobs", refusal);
    }

    private static ProblemDetail problem(HttpStatus status, String title, RuntimeException refusal) {
        ProblemDetail problem = ProblemDetail.forStatusAndDetail(status, refusal.getMessage());
        problem.setTitle(title);
        return problem;
    }
}
