package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.neo4j.driver.Value;

/** Refuses filters of the wrong type. Cypher compares a date with a number, or 7 with "7", without complaint. */
final class FilterChecks {

    private static final int SAMPLE = 1000;

    /** Aggregates the stored values: how many can be compared with the given one, their type, and its type. */
    private static final String FINDING = """
            [count(CASE WHEN (value < %1$s) IS NOT NULL OR valueType(value) = valueType(%1$s) THEN 1 END),
              min(valueType(value)), min(valueType(%1$s))]""";

    private final BatchedQuery query;
    private final List<Runnable> checks = new ArrayList<>();

    FilterChecks(BatchedQuery query, KnownNames known) {
        this.query = query;
        List<NodeSelection> labels = known.nodes().stream()
                .filter(label -> !label.filters().isEmpty())
                .toList();
        if (labels.stream().mapToInt(label -> label.filters().size()).sum() <= SelectionTable.FEW) {
            labels.forEach(label -> askEach("(x" + Conditions.label(label) + ")", label.filters()));
        } else {
            askInOneScan("(x" + known.anyLabel(labels) + ")", SelectionTable.ofNodes(labels, query.parameters()));
        }
        List<RelationshipSelection> types = known.relationships().stream()
                .filter(type -> !type.filters().isEmpty())
                .toList();
        if (types.stream().mapToInt(type -> type.filters().size()).sum() <= SelectionTable.FEW) {
            types.forEach(type -> askEach("()-[x" + Conditions.type(type) + "]->()", type.filters()));
        } else {
            askInOneScan("()-[x" + known.anyType(types) + "]->()", SelectionTable.ofTypes(types, query.parameters()));
        }
    }

    /** Judges the answers, once the query has been asked. */
    void apply() {
        checks.forEach(Runnable::run);
    }

    private void askEach(String pattern, List<Filter> filters) {
        for (Filter filter : filters) {
            Object given = filter.operator() == Filter.Operator.IN && filter.value() instanceof List<?> list
                    ? list.get(0)
                    : filter.value();
            Supplier<Value> answer = query.add(
                    "COLLECT { MATCH %s WITH %s AS value WHERE value IS NOT NULL WITH value LIMIT %d RETURN %s }[0]"
                            .formatted(
                                    pattern,
                                    Conditions.property("x", filter.property()),
                                    SAMPLE,
                                    FINDING.formatted(query.parameters().add(given))));
            checks.add(() -> judge(filter, answer.get()));
        }
    }

    private void askInOneScan(String pattern, SelectionTable table) {
        Supplier<Value> answer = query.add("""
                COLLECT { MATCH %s %s
                  WITH at, number, x[filter.property] AS value, CASE filter.operator WHEN 'IN' THEN filter.value[0] ELSE filter.value END AS given
                  WHERE value IS NOT NULL
                  WITH at, number, %s AS found WHERE found[0] = 0 RETURN [number, found] LIMIT 1 }""".formatted(pattern, table.eachFilter("x"), FINDING.formatted("given")));
        checks.add(() -> answer.get()
                .values()
                .forEach(row -> judge(table.filter(row.get(0).asInt()), row.get(1))));
    }

    private static void judge(Filter filter, Value found) {
        if (found.get(0).asLong() == 0 && !found.get(1).isNull()) {
            throw new InvalidValuesException(
                    "The filter on '%s' has a value of the type %s, but the stored values are %s, so %s would match. Give a value of the stored type."
                            .formatted(
                                    filter.property(),
                                    found.get(2).asString(),
                                    found.get(1).asString(),
                                    filter.operator() == Filter.Operator.NOT_EQUAL_TO ? "everything" : "nothing")
                            .replace(" NOT NULL", ""));
        }
    }
}
