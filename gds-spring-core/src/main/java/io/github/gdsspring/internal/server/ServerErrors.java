package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GdsCallFailedException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;
import org.neo4j.driver.exceptions.SessionExpiredException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.data.neo4j.core.Neo4jPersistenceExceptionTranslator;

/** Gives each failure of the driver its exception, and tells the kinds of failure apart. */
public final class ServerErrors {

    private static final Neo4jPersistenceExceptionTranslator SPRING_DATA = new Neo4jPersistenceExceptionTranslator();

    private static final Pattern WRAPPING = Pattern.compile(
            "^Failed to invoke (?:procedure|function) `([^`]*)`: (?:Caused by: )?(?:[\\w.$]+(?:Exception|Error): )*");

    /** A procedure that notices its termination reports it as a failure of its own. */
    private static final Pattern TERMINATED = Pattern.compile("The (transaction|execution) has been terminated");

    private ServerErrors() {}

    public static RuntimeException translate(Throwable thrown) {
        Throwable failure = unwrap(thrown);
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof Neo4jException reported) {
            return translate(reported);
        }
        return failure instanceof DataAccessException translated
                ? translated
                : new DataAccessResourceFailureException("The driver failed: " + failure, failure);
    }

    /** Tells whether the server never answered, so that the statement may still be running there. */
    public static boolean isConnectionFailure(Throwable thrown) {
        Throwable failure = unwrap(thrown);
        return failure instanceof ServiceUnavailableException || failure instanceof SessionExpiredException;
    }

    /** Tells whether the server refused to hold so much in one transaction. */
    public static boolean isTransactionTooLarge(RuntimeException translated) {
        return hasCode(translated, "MemoryPoolOutOfMemoryError") || hasCode(translated, "TransactionOutOfMemoryError");
    }

    /** Tells whether the server itself reported the failure, as opposed to its answer never arriving. */
    public static boolean isServersAnswer(Exception translated) {
        return translated.getCause() instanceof Neo4jException reported && !isConnectionFailure(reported);
    }

    /** Tells whether a transaction was rolled back because it could not get a lock, and so can be repeated. */
    public static boolean isLockConflict(RuntimeException translated) {
        return isDeadlock(translated) || hasCode(translated, "LockAcquisitionTimeout");
    }

    public static boolean isDeadlock(RuntimeException translated) {
        return hasCode(translated, "DeadlockDetected");
    }

    /** Tells whether a read was given up because a write rearranged a node under it, as at its 50th relationship. */
    public static boolean isOutdated(Throwable translated) {
        return hasCode(translated, "Outdated");
    }

    public static boolean isUnknownProcedure(RuntimeException translated) {
        return hasCode(translated, "ProcedureNotFound");
    }

    /** Tells whether an element was deleted by another transaction while the statement was using it. */
    public static boolean isConcurrentDeletion(RuntimeException translated) {
        return hasCode(translated, "EntityNotFound") || isOutdated(translated);
    }

    /** Tells whether {@code tx.setMetaData} tripped over another transaction that was closing, whose code it may have. */
    static boolean isMetadataRace(Throwable thrown) {
        return unwrap(thrown) instanceof Neo4jException reported
                && !isConnectionFailure(reported)
                && !String.valueOf(reported.getMessage()).contains("Invalid transaction meta-data");
    }

    private static boolean hasCode(Throwable translated, String title) {
        return translated.getCause() instanceof Neo4jException reported
                && reported.code().endsWith("." + title);
    }

    private static RuntimeException translate(Neo4jException reported) {
        String code = reported.code();
        String text = WRAPPING.matcher(String.valueOf(reported.getMessage())).replaceFirst("");
        if (isConnectionFailure(reported)) {
            return new TransientDataAccessResourceException(text, reported);
        }
        boolean terminated = isTermination(code, text);
        if (code.contains("TransactionTimedOut") || (terminated && text.contains("not completed within"))) {
            return new QueryTimeoutException(
                    "The server ended the call at its time limit. Raise analytics.gds.timeout, or else the server's db.transaction.timeout.",
                    reported);
        }
        if (terminated) {
            return new TransientDataAccessResourceException(
                    "The call was terminated on the server: by an operator, a shutdown or a time limit, or by a sweeper because its graph's lease was lost. Run the job again.",
                    reported);
        }
        if (code.contains(".Procedure.") || code.endsWith(".Forbidden") || code.endsWith(".ArgumentError")) {
            DataAccessException known = GdsErrors.translate(text, reported);
            if (known != null) {
                return known;
            }
        }
        DataAccessException general =
                code.endsWith(".ProcedureCallFailed") ? null : SPRING_DATA.translateExceptionIfPossible(reported);
        return general != null ? general : new GdsCallFailedException(procedureOf(reported) + text, reported);
    }

    private static boolean isTermination(String code, String text) {
        return code.endsWith(".Terminated")
                || code.endsWith(".LockClientStopped")
                || TERMINATED.matcher(text).lookingAt();
    }

    /** GDS's own words can be as bare as "bound must be positive". */
    private static String procedureOf(Neo4jException reported) {
        Matcher wrapping = WRAPPING.matcher(String.valueOf(reported.getMessage()));
        return wrapping.find() ? wrapping.group(1) + " failed: " : "";
    }

    private static Throwable unwrap(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause != null && (thrown instanceof ExecutionException || thrown instanceof CompletionException)
                ? unwrap(cause)
                : thrown;
    }
}
