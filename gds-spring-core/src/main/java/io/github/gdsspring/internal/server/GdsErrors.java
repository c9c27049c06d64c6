package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.AlgorithmUnavailableException;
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
                    "Unsupported node property value type",
                    "Make vectors of it with mutate(scaleProperties(Scaler.NONE, property), name), and use those.",
                    InvalidValuesException::new),
            Rule.instead(
                    "requires inverse indexes",
                    "HITS and its like cannot run on a graph without relationships, so skip them there. On any other, project the types with indexInverse().",
                    InvalidValuesException::new),
            new Rule(
                    "may only contain values 0 and 1",
                    "Add binarizeFeatures(dimension, threshold).",
                    InvalidValuesException::new),
            Rule.instead(
                    "WGS84 point with invalid coordinate",
                    "A latitude is not between -90 and 90 degrees. Check that latitudeProperty and longitudeProperty are not swapped.",
                    InvalidValuesException::new),
            Rule.instead(
                    "Failed to parse `sourceNodes`.*ArrayList",
                    "GDS on this server lacks a weight for each of the sourceNodes. Give the nodes without weights, or use a newer GDS.",
                    (message, cause) -> new AlgorithmUnavailableException(message)),
            Rule.instead(
                    "max range < min|min range < 0",
                    "GDS cannot work with so small a size. Give HashGNN a dimension of at least 16, and HDBSCAN a leafSize below the number of nodes.",
                    InvalidOptionException::new),
            new Rule("may only be set if parameter 'concurrency'", "Add reproducible().", InvalidOptionException::new),
            new Rule(
                    "Unexpected configuration keys?",
                    "Correct the option or, if GDS on this server lacks it, leave it out.",
                    InvalidOptionException::new),
            new Rule(
                    "cannot be used at the same time|Invalid parameter combination",
                    "Leave one of the two out.",
                    InvalidOptionException::new),
            new Rule(
                    "seeded centroids|K-Means should have the same number of dimensions",
                    "Give k seedCentroids, each as long as the nodes' vectors.",
                    InvalidOptionException::new),
            Rule.instead(
                    "Similarity metric .* is not supported",
                    "A metric of kNN does not suit its property. Use JACCARD or OVERLAP for lists of integers, and another metric for lists of floats.",
                    InvalidOptionException::new),
            new Rule(
                    "Unsupported type|Loading of values of type|Unsupported conversion to GDS Value|Cannot safely convert",
                    "A graph holds only numbers and, on nodes, lists of numbers, of one type for each property. In a query, convert them with toFloat or toFloatList, and give null for an empty list.",
                    InvalidValuesException::new),
            new Rule(
                    "No value specified for the mandatory|Value for `.*` (was|must)"
                            + "|The value of `.*` must be|Multiple errors in configuration|already exists in the in-memory graph|Must be one of|Expected one of"
                            + "|must be non-empty|may not be empty|threshold requires|requires `densityLevel`|must be disjoint|source node bias",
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
                String words = rule.keepsText() ? text.strip().replaceFirst("\\.?$", ". ") : "";
                return rule.exception().apply((words + rule.fix()).strip(), cause);
            }
        }
        return null;
    }

    private record Rule(
            Pattern pattern,
            boolean keepsText,
            String fix,
            BiFunction<String, Throwable, DataAccessException> exception) {

        Rule(String pattern, String fix, BiFunction<String, Throwable, DataAccessException> exception) {
            this(Pattern.compile(pattern), true, fix, exception);
        }

        /** For a text that would tell the user nothing. */
        static Rule instead(
                String pattern, String message, BiFunction<String, Throwable, DataAccessException> exception) {
            return new Rule(Pattern.compile(pattern), false, message, exception);
        }
    }
}
