package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.DatabaseNames;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.server.QueryPlan;
import java.util.List;
import java.util.regex.Pattern;

/** Checks a user's projection query without running it. */
final class QueryChecks {

    private static final List<String> KEYS = List.of(
            "undirectedRelationshipTypes",
            "inverseIndexedRelationshipTypes",
            "readConcurrency",
            "sourceNodeLabels",
            "targetNodeLabels",
            "sourceNodeProperties",
            "targetNodeProperties",
            "relationshipType",
            "relationshipProperties");

    private static final Pattern KEY = Pattern.compile("[{,]\\s*(\\w+)\\s*:");
    private static final Pattern PROCEDURE_CALL = Pattern.compile("(?i)CALL\\s+gds\\.graph\\.project");

    private QueryChecks() {}

    static QueryPlan explain(Calls calls, Statement query) {
        QueryPlan plan = calls.explain(query);
        if (plan.writes()) {
            throw new InvalidOptionException(
                    "The projection's query changes the database. Run the change on its own first.");
        }
        for (NameKind kind : NameKind.values()) {
            for (String name : plan.unknown(kind)) {
                String byValue = switch (kind) {
                    case LABEL -> "'%s' IN labels(n)";
                    case TYPE -> "type(r) = '%s'";
                    case PROPERTY -> "n['%s']";
                };
                throw new DatabaseNames(calls)
                        .unknown(
                                kind,
                                name,
                                "If it may not exist yet, test for it by value, as in %s."
                                        .formatted(byValue.formatted(name)));
            }
        }
        return plan;
    }

    /** The aggregating function ignores keys that it does not know, and a graph meant to be undirected would not be. */
    static void requireKnownKeys(String query) {
        int start = query.indexOf("gds.graph.project");
        if (start < 0 || PROCEDURE_CALL.matcher(query).find()) {
            return;
        }
        KEY.matcher(query.substring(start))
                .results()
                .map(match -> match.group(1))
                .forEach(key -> {
                    String meant = key.equalsIgnoreCase("orientation") ? KEYS.get(0) : Spelling.nearest(key, KEYS);
                    if (meant != null && KEYS.stream().noneMatch(key::equalsIgnoreCase)) {
                        throw new InvalidOptionException(
                                "The function gds.graph.project would silently ignore the key '%s'. Did you mean '%s'?"
                                        .formatted(key, meant));
                    }
                });
    }
}
