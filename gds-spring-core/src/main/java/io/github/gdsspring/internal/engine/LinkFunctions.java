package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import java.util.List;
import java.util.function.Consumer;
import org.neo4j.driver.Record;

/** GDS's functions of topological link prediction. They read the database, so they need no graph. */
public record LinkFunctions(Calls calls) {

    /** The function is alpha on some servers and not on others. */
    private static final Statement FIND = Statement.of("""
            SHOW FUNCTIONS YIELD name, isDeprecated WHERE name STARTS WITH 'gds.' AND name ENDS WITH $ending
            RETURN name ORDER BY isDeprecated, size(name)""");

    /**
     * Returns the statement that scores the pairs of node ids in {@code $first} and {@code $second} under
     * {@code $argument}. It gives one list, which lacks the pairs with a deleted node.
     */
    public Statement scoring(String function) {
        List<Record> found = calls.list(FIND.with("ending", ".linkprediction." + function));
        if (found.isEmpty()) {
            throw new AlgorithmUnavailableException(
                    "GDS on this server has no link prediction function %s, or the user may not call it."
                            .formatted(function));
        }
        return Statement.of(
                """
                UNWIND range(0, size($first) - 1) AS i
                WITH i, gds.util.asNode($first[i]) AS a, gds.util.asNode($second[i]) AS b
                RETURN collect(CASE WHEN a IS NOT NULL AND b IS NOT NULL THEN %s(a, b, $argument) END)""".formatted(Identifiers.procedure(found.get(0).get(0).asString())));
    }

    /** Runs work in a transaction that has begun before it reads any id, so that none can pass to another node. */
    public void inTransaction(Consumer<Call> work) {
        try (Call call = calls.read(Calls.ALL, Cancellation.NEVER)) {
            call.inTransaction(Statement.of("RETURN 1"));
            work.accept(call);
        }
    }
}
