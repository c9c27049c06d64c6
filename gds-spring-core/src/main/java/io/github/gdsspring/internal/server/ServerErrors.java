package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.text.Messages;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.neo4j.driver.exceptions.ClientException;
import org.neo4j.driver.exceptions.DatabaseException;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;
import org.neo4j.driver.exceptions.SessionExpiredException;
import org.neo4j.driver.exceptions.TransientException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.dao.NonTransientDataAccessResourceException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.data.neo4j.core.Neo4jPersistenceExceptionTranslator;

/** Gives each failure of the driver its exception, and tells the kinds of failure apart. */
public final class ServerErrors {

    private static final Neo4jPersistenceExceptionTranslator SPRING_DATA = new Neo4jPersistenceExceptionTranslator();

    private static final Pattern WRAPPING = Pattern.compile(
            "^Failed to invoke (?:procedure|function) `([^`]*)`: (?:Caused by: )?(?:[\\w.$]+(?:Exception|Errors?): )*");

    /** A procedure that notices its termination reports it as a failure of its own. */
    private static final Pattern TERMINATED = Pattern.compile("The (transaction|execution) has been terminated");

    /** Where Cypher went wrong. The line, with a caret under it, is one of the statement that wraps the user's. */
    private static final Pattern PLACE =
            Pattern.compile(" \\(line \\d+, column \\d+ \\(offset: \\d+\\)\\)\\R\"(.*)\"\\R( *)\\^");

    /** Servers and drivers word it in several ways, of which the commonest is "Graph not found". */
    private static final Pattern DATABASE_NAME = Pattern.compile("not found: (.*?)\\.?$|['`](.*)['`]");

    private static final String DATABASE_FIX =
            "Set spring.data.neo4j.database, or have the DatabaseSelectionProvider give, the name of one that SHOW DATABASES lists.";

    private static final String FILTER_FIX =
            " Correct it: a filter's expression tests labels or types, and compares the properties of n or r with numbers of their type, without arithmetic.";

    private static final String NODES_FIX = "Return the nodes themselves, and leave out rows without a source.";

    /** What to say in place of the server's words on a user's Cypher. The first that matches the text counts. */
    private static final List<Map.Entry<Pattern, String>> CYPHER_MISTAKES = List.of(
            mistake(
                    "Expected parameter\\(s\\): (.*)",
                    "The Cypher has no value for the parameter $1. Add it to the map of parameters."),
            mistake(
                    "/ by zero",
                    "The Cypher divides by zero. Leave those rows out with WHERE, or give them a value with CASE."),
            mistake(
                    "Invalid input '[)}]': (expected .*), at \"[)}].*",
                    "The Cypher is incomplete: the server $1. Complete it."),
            mistake(
                    "Type mismatch: expected Node .* at \"(source|target)\\), (targetNodeLabels|relationshipType).*",
                    "The query's $1 is not a node. " + NODES_FIX),
            mistake(
                    "Invalid input for function 'labels\\(\\)': Expected a Node, got: (.*)",
                    "The query has $1 where it needs a node, such as its source or target. " + NODES_FIX),
            mistake(
                    "Type mismatch: .* but was (.*), at \"`(.*?)`\\) ELSE .*",
                    "The query's column '$2' holds $1, but each one besides source and target must be a number. Convert it, or leave it out."),
            mistake(
                    "Variable `item` already declared in outer scope.*",
                    "The statement returns or declares item, which is the work item already. Leave out the RETURN, or use another name."),
            mistake(
                    ".*(can only be executed in a user database|The system database supports).*",
                    "The database 'system' holds no data. " + DATABASE_FIX));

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
                : new DataAccessResourceFailureException(Messages.brief("The driver failed: " + failure), failure);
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

    private static RuntimeException translate(Neo4jException original) {
        Neo4jException reported = withoutLongEcho(original);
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
        return ofCode(reported, text, String.valueOf(original.getMessage()));
    }

    private static DataAccessException ofCode(Neo4jException reported, String text, String wholeText) {
        String code = reported.code();
        if (code.endsWith(".DatabaseNotFound")) {
            Matcher name = DATABASE_NAME.matcher(text);
            return new NonTransientDataAccessResourceException(
                    "The server has no database '%s'. %s"
                            .formatted(name.find() ? name.group(name.group(1) != null ? 1 : 2) : text, DATABASE_FIX),
                    reported);
        }
        if (code.endsWith(".Unauthorized")) {
            return new PermissionDeniedDataAccessException(
                    "The server refused the login. Correct the username and password in spring.neo4j.authentication, or in analytics.gds.connection for a separate analytics server.",
                    reported);
        }
        if (code.endsWith(".ProcedureCallFailed")) {
            return ofProcedure(text, reported);
        }
        if (code.matches(".*\\.Statement\\.(ParameterMissing|(Syntax|Semantic|Type|Arithmetic)Error)")) {
            return new InvalidDataAccessResourceUsageException(ofCypher(wholeText), reported);
        }
        DataAccessException general = SPRING_DATA.translateExceptionIfPossible(reported);
        return general != null ? general : ofProcedure(text, reported);
    }

    /** The server repeats names, values and whole lines of a query, and a log would print them with the cause. */
    private static Neo4jException withoutLongEcho(Neo4jException reported) {
        String whole = String.valueOf(reported.getMessage());
        String brief = Messages.brief(whole);
        if (brief.equals(whole) || isConnectionFailure(reported)) {
            return reported;
        }
        if (reported instanceof TransientException) {
            return new TransientException(reported.code(), brief);
        }
        return reported instanceof DatabaseException
                ? new DatabaseException(reported.code(), brief)
                : new ClientException(reported.code(), brief);
    }

    private static String ofCypher(String whole) {
        Matcher place = PLACE.matcher(whole);
        String text = whole;
        if (place.find()) {
            // The caret's line begins under the opening quotation mark.
            String rest = place.group(1)
                    .substring(Math.min(
                            place.group(1).length(), Math.max(0, place.group(2).length() - 1)));
            text = whole.substring(0, place.start()).replaceFirst("\\.$", "")
                    + (rest.isBlank() ? "" : ", at \"%s\"".formatted(Messages.start(rest)));
        }
        text = Messages.brief(text);
        for (Map.Entry<Pattern, String> mistake : CYPHER_MISTAKES) {
            Matcher found = mistake.getKey().matcher(text);
            if (found.matches()) {
                return found.replaceFirst(mistake.getValue());
            }
        }
        return sentence(text) + " Correct the Cypher, or the values that it works on.";
    }

    /** GDS's own words can be as bare as "bound must be positive". */
    private static GdsCallFailedException ofProcedure(String text, Neo4jException reported) {
        Matcher wrapping = WRAPPING.matcher(String.valueOf(reported.getMessage()));
        String procedure = wrapping.find() ? wrapping.group(1) : "";
        String message = procedure.isEmpty() ? text : procedure + " failed: " + text;
        if (text.startsWith("The node has to be either a NODE")) {
            message = "A source or target of the query is %s, not a node. %s"
                    .formatted(
                            text.endsWith("NO_VALUE") ? "null" : "a " + text.substring(text.lastIndexOf(' ') + 1),
                            NODES_FIX);
        } else if (procedure.equals("gds.graph.filter") && text.startsWith("Semantic errors")) {
            message = "GDS refused the filter. " + sentence(text.substring(text.indexOf(':') + 1)) + FILTER_FIX;
        } else if (procedure.equals("gds.graph.filter")
                && text.matches(
                        "(?s)(Encountered|Lexical error|Unknown function|class .* cannot be cast|.*UnsupportedOperation).*")) {
            message = "GDS cannot read the filter." + FILTER_FIX;
        }
        return new GdsCallFailedException(message, reported);
    }

    private static String sentence(String text) {
        String line = text.strip().replaceAll("\\s+", " ");
        return line.endsWith(".") || line.endsWith("?") ? line : line + ".";
    }

    private static Map.Entry<Pattern, String> mistake(String serversWords, String message) {
        return Map.entry(Pattern.compile(serversWords, Pattern.DOTALL), message);
    }

    private static boolean isTermination(String code, String text) {
        return code.endsWith(".Terminated")
                || code.endsWith(".LockClientStopped")
                || TERMINATED.matcher(text).lookingAt();
    }

    private static Throwable unwrap(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause != null && (thrown instanceof ExecutionException || thrown instanceof CompletionException)
                ? unwrap(cause)
                : thrown;
    }
}
