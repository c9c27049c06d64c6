package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Explanation;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.GraphSize;
import java.util.List;
import org.neo4j.driver.Record;

/**
 * What is known of a user's projection query before it runs.
 *
 * @param properties its columns besides the two nodes
 * @param stored the size of the whole database, whose nodes it cannot exceed
 */
public record QuerySurvey(CypherProjection projection, List<String> properties, GraphSize stored, int allLabels) {

    private static final List<String> ENDS = List.of("source", "target");

    public static QuerySurvey take(CypherProjection projection, Store store) {
        List<String> columns = check(new Statement(query(projection), projection.parameters()), store)
                .columns();
        if (!columns.containsAll(ENDS)) {
            throw new InvalidOptionException(
                    "The projection's query returns %s, but must return nodes named source and target."
                            .formatted(columns));
        }
        List<String> properties =
                columns.stream().filter(column -> !ENDS.contains(column)).toList();
        for (String column : projection.defaults().keySet()) {
            if (!properties.contains(column)) {
                throw Spelling.unknown(
                        "The projection's query returns no column '%s'.".formatted(column),
                        column,
                        properties,
                        "Correct the name in defaultValue.");
            }
        }
        Record totals = store.calls()
                .single(Statement.of(
                        "RETURN COUNT { () }, COUNT { ()-->() }, COUNT { CALL db.labels() YIELD label RETURN label }"));
        return new QuerySurvey(
                projection,
                properties,
                new GraphSize(totals.get(0).asLong(), totals.get(1).asLong()),
                totals.get(2).asInt());
    }

    /** Has a query planned but not run, and throws if it writes or uses a name that the database has never seen. */
    public static Explanation check(Statement query, Store store) {
        Explanation plan = store.calls().explain(query);
        if (plan.writes()) {
            throw new InvalidOptionException(
                    "The projection's query changes the database. Run the change on its own first.");
        }
        for (NameKind kind : NameKind.values()) {
            for (String name : plan.unknown(kind)) {
                String byValue = switch (kind) {
                    case LABEL -> "'%s' IN labels(n)";
                    case TYPE -> "type(r) = '%s'";
                    case PROPERTY -> "n[$key], with the parameter key set to '%s'";
                };
                String fix =
                        "If it may not exist yet, test for it by value, as in %s.".formatted(byValue.formatted(name));
                throw store.names().unknown(kind, name, fix);
            }
        }
        return plan;
    }

    /** Returns the query as the start of a statement, after which its columns are variables. */
    public Statement rows() {
        return new Statement("CALL () {\n" + query(projection) + "\n}\n", projection.parameters());
    }

    public long countRows(Store store) {
        return store.calls().single(rows().followedBy("RETURN count(*)")).get(0).asLong();
    }

    /** Returns a statement that has a row if the query gives null in this column. */
    public Statement findNull(String column) {
        return rows().followedBy("WITH * WHERE target IS NOT NULL AND %s IS NULL RETURN 1 LIMIT 1"
                .formatted(Identifiers.quote(column)));
    }

    public boolean hasStoreChangedSize(Store store) {
        return store.relationshipCount() != stored.relationshipCount();
    }

    private static String query(CypherProjection projection) {
        return projection.query().strip().replaceFirst(";$", "");
    }
}
