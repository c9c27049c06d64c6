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
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Reads GDS's error texts. Nearly all of its failures share one code, so only the text tells them apart. */
public final class GdsErrors {

    private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");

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

    private GdsErrors() {}

    /** Tells whether a random walk was refused for a weight that is missing, NaN or negative. */
    public static boolean isInvalidWeight(GdsCallFailedException failure) {
        return String.valueOf(failure.getMessage()).contains("only supports non-negative weights");
    }

    /** Tells whether a write was refused because the graph was built from plain numbers. */
    public static boolean isNotWritable(GdsCallFailedException failure) {
        return String.valueOf(failure.getMessage()).contains("does not support `write`");
    }

    /** Returns a test for the ids of the nodes that GDS did not find in the graph. */
    public static LongPredicate missingNodes(NodeNotInGraphException failure) {
        Set<String> mentioned = NUMBER.matcher(String.valueOf(failure.getMessage()))
                .results()
                .map(match -> match.group())
                .collect(Collectors.toSet());
        return id -> mentioned.contains(Long.toString(id));
    }

    /** Returns the exception for a text, with its fix, or null if the text is not a known one. */
    static @Nullable DataAccessException translate(String text, Throwable cause) {
        for (Rule rule : RULES) {
            if (rule.pattern().matcher(text).find()) {
                return rule.exception().apply((text + (text.endsWith(".") ? " " : ". ") + rule.fix()).strip(), cause);
            }
        }
        return null;
    }

    private record Rule(Pattern pattern, String fix, BiFunction<String, Throwable, DataAccessException> exception) {

        Rule(String pattern, String fix, BiFunction<String, Throwable, DataAccessException> exception) {
            this(Pattern.compile(pattern), fix, exception);
        }
    }
}
