package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.DatabaseNames;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.server.QueryPlan;

/** Checks a user's projection query without running it. */
final class QueryChecks {

    private QueryChecks() {}

    static QueryPlan explain(Calls calls, Statement query) {
        QueryPlan plan = calls.explain(query);
        if (plan.writes()) {
            throw new InvalidOptionException(
                    "The projection's query changes the database. Run the change on its own first.");
        }
        for (NameKind kind : NameKind.values()) {
            for (String name : plan.unknown(kind)) {
                throw new DatabaseNames(calls)
                        .unknown(
                                kind,
                                name,
                                "If it may not exist yet, test for it by value, as in n['%s'] or type(r) = '%1$s'."
                                        .formatted(name));
            }
        }
        return plan;
    }
}
