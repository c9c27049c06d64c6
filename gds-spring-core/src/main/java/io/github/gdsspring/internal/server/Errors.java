package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.ConcurrencyLimitException;
import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.ModelGoneException;
import io.github.gdsspring.error.ModelLimitException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.PluginNotAllowedException;
import io.github.gdsspring.error.UndirectedRequiredException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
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

/** Gives each failure its exception. Nearly all of GDS's failures share one code, so only the text tells them apart. */
public final class Errors {

    private static final Neo4jPersistenceExceptionTranslator SPRING_DATA = new Neo4jPersistenceExceptionTranslator();

    private static final Pattern WRAPPING = Pattern.compile(
            "^Failed to invoke (?:procedure|function) `([^`]*)`: (?:Caused by: )?(?:[\\w.$]+(?:Exception|Error): )*");

    /** A procedure that notices its termination reports it as a failure of its own. */
    private static final Pattern TERMINATED = Pattern.compile("The (transaction|execution) has been terminated");

    private static final List<Rule> RULES = List.of(
            new Rule(
                    "is unavailable because it is sandboxed",
                    "Add dbms.security.procedures.unrestricted=gds.* to neo4j.conf and restart the server.",
                    PluginNotAllowedException::new),
            new Rule(
                    "Executing (procedure|user defined function|aggregating function) .*not allowed",
                    "Grant the user EXECUTE PROCEDURE gds.* and EXECUTE FUNCTION gds.*.",
                    PluginNotAllowedException::new),
            new Rule(
                    "Graph with name `.*` does not exist",
                    "It was dropped from outside, or the server restarted. Project it again.",
                    GraphGoneException::new),
            new Rule(
                    "Model with name `.*` does not exist",
                    "It was dropped from outside or swept after its lease broke, the server restarted, or it belongs to another server or user. Train it again.",
                    ModelGoneException::new),
            new Rule(
                    "Storing more than `\\d+` models",
                    "The limit is for each user and kind of model, and node classifiers at their limit block the other pipelines too. Close one; gds.model.list shows them.",
                    ModelLimitException::new),
            new Rule(
                    "for the current graph\\. The .* set would have",
                    "Project more, or change the split.",
                    InvalidValuesException::new),
            new Rule(
                    "cannot exceed .*oncurrency|oncurrency.* cannot exceed",
                    "Lower it, or analytics.gds.concurrency.",
                    ConcurrencyLimitException::new),
            new Rule(
                    "(?i)(requires|works only with|only supports?) .*undirected",
                    "Project the relationships with undirected().",
                    UndirectedRequiredException::new),
            new Rule(
                    "nodes? do(es)? not exist in the in-memory graph",
                    "Widen the projection or the label filter.",
                    NodeNotInGraphException::new),
            new Rule(
                    "Unsupported type|Loading of values of type|Unsupported conversion to GDS Value|Cannot safely convert",
                    "A graph holds only numbers and, on nodes, lists of numbers, of one type for each property.",
                    InvalidValuesException::new),
            new Rule(
                    "Unexpected configuration keys?|No value specified for the mandatory|Value for `.*` (was|must)"
                            + "|The value of `.*` must be|Multiple errors in configuration|already exists in the in-memory graph|Must be one of|Expected one of",
                    "",
                    InvalidOptionException::new),
            new Rule(
                    "(?i)Unable to load NODE|Node (with id )?\\d+ (not found|has been deleted)|EntityNotFound",
                    "A node was deleted after the projection, so the write stopped part-way. replace skips such nodes.",
                    GdsCallFailedException::new));

    private Errors() {}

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

    public static boolean isDeadlock(RuntimeException translated) {
        return hasCode(translated, "DeadlockDetected");
    }

    /** Tells whether an element was deleted by another transaction while the statement was using it. */
    public static boolean isConcurrentDeletion(RuntimeException translated) {
        return hasCode(translated, "EntityNotFound") || hasCode(translated, "Outdated");
    }

    /** Tells whether {@code tx.setMetaData} tripped over another transaction that was closing, whose code it may have. */
    static boolean isMetadataRace(Throwable thrown) {
        return unwrap(thrown) instanceof Neo4jException reported
                && !isConnectionFailure(reported)
                && !String.valueOf(reported.getMessage()).contains("Invalid transaction meta-data");
    }

    static boolean hasCode(RuntimeException translated, String title) {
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
            for (Rule rule : RULES) {
                if (rule.pattern().matcher(text).find()) {
                    return rule.exception()
                            .apply((text + (text.endsWith(".") ? " " : ". ") + rule.fix()).strip(), reported);
                }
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

    private record Rule(Pattern pattern, String fix, BiFunction<String, Throwable, DataAccessException> exception) {

        Rule(String pattern, String fix, BiFunction<String, Throwable, DataAccessException> exception) {
            this(Pattern.compile(pattern), fix, exception);
        }
    }
}
