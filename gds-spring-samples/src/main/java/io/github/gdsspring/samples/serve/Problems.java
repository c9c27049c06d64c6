package io.github.gdsspring.samples.serve;

import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.UnknownNameException;
import net.javacrumbs.shedlock.support.LockException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.server.ResponseStatusException;

/** The API's problem details, besides those that Spring MVC and the starter give. */
@RestControllerAdvice
final class Problems {

    private static final Logger logger = LoggerFactory.getLogger(Problems.class);

    static ResponseStatusException badRequest(String detail) {
        return new ResponseStatusException(HttpStatus.BAD_REQUEST, detail);
    }

    static ResponseStatusException notFound(String detail) {
        return new ResponseStatusException(HttpStatus.NOT_FOUND, detail);
    }

    @ExceptionHandler
    ProblemDetail noData(UnknownNameException failure) {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.UNPROCESSABLE_CONTENT,
                "The database has no %s. Load this sample's data first, with its own command and --data."
                        .formatted(failure.getName()));
    }

    @ExceptionHandler(NodeNotInGraphException.class)
    ProblemDetail newAirport() {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.NOT_FOUND, "The airport is newer than the graph of routes. Ask again after its refresh.");
    }

    @ExceptionHandler({
        DataAccessResourceFailureException.class,
        TransientDataAccessException.class,
        TransactionException.class,
        LockException.class
    })
    ProblemDetail unavailable(RuntimeException failure) {
        logger.warn("A request could not use Neo4j: {}", failure.getMessage());
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.SERVICE_UNAVAILABLE, "Neo4j is not available. The output of serve has the cause.");
    }
}
