package io.github.gdsspring.internal.store;

import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.springframework.util.StringUtils;

/** The statements on the work items of component batches. */
public final class WorkItemQueries {

    private static final String ITEMS = "UNWIND $gdsItems AS gdsItem MATCH (item) WHERE id(item) = gdsItem ";

    /** Only a subquery is run row by row, so that each execution sees the writes of those before it. */
    private static final String FOR_EACH = ITEMS + """
            WITH collect(item) AS gdsFound CALL (gdsFound) { UNWIND gdsFound AS item CALL (item) {
            %s
            } RETURN count(*) AS gdsRows } RETURN size(gdsFound)""";

    private WorkItemQueries() {}

    /** Returns those of the items that exist, as nodes. */
    public static Statement nodes(List<Long> ids) {
        return Statement.of(ITEMS + "RETURN item").with("gdsItems", ids);
    }

    /** Returns those of the items that exist, as one list of element ids. */
    public static Statement elementIds(List<Long> ids) {
        return Statement.of(ITEMS + "RETURN collect(elementId(item))").with("gdsItems", ids);
    }

    /** Runs the user's statement for each item, and returns how many of the items exist. */
    public static Statement forEach(List<Long> ids, String statement, Map<String, ?> parameters) {
        String text = FOR_EACH.formatted(StringUtils.trimTrailingCharacter(statement.strip(), ';'));
        return Statement.ofUser(text, parameters).with("gdsItems", ids);
    }

    /** Reads the work items in order. Refuses missing or duplicate keys, and missing or incomparable order values. */
    public static List<WorkItem> read(WorkItems wanted, Store store) {
        NodeSelection nodes = new NodeSelection(wanted.label(), wanted.label(), List.of(), wanted.filters(), false);
        // Checks the label and the filters as those of any projection.
        StoreSurvey.take(new StoreProjection(List.of(nodes), List.of(), 1), store);

        Record found = store.calls().single(statement(wanted, nodes));
        List<Long> ids = found.get("ids").asList(Value::asLong);
        List<Object> keys = found.get("keys").asList();
        if (wanted.key() != null) {
            requireOnAll(wanted.key(), keys.size(), ids.size());
            requireUnique(wanted.key(), keys);
        }
        for (int i = 0; i < wanted.order().size() && !ids.isEmpty(); i++) {
            requireOrdered(wanted.order().get(i), found.get("order").get(i), ids.size());
        }
        return IntStream.range(0, ids.size())
                .mapToObj(i -> new WorkItem(ids.get(i), keys.get(i)))
                .toList();
    }

    private static Statement statement(WorkItems wanted, NodeSelection nodes) {
        Parameters parameters = new Parameters();
        String key = wanted.key() == null ? "elementId(item)" : Conditions.property("item", wanted.key());
        List<String> conditions = new ArrayList<>(List.of(Conditions.all("item", wanted.filters(), parameters)));
        wanted.conditions().forEach(condition -> conditions.add("(" + condition + "\n)"));
        if (wanted.only() != null) {
            conditions.add(key + " IN " + parameters.add(wanted.only()));
        }
        List<String> order = new ArrayList<>();
        StringBuilder values = new StringBuilder(key + " AS key");
        for (String property : wanted.order()) {
            String name = "order" + order.size();
            order.add(name);
            values.append(", %s AS %s".formatted(Conditions.property("item", property), name));
        }
        String sorting = order.isEmpty() ? "" : "\nWITH * ORDER BY " + String.join(", ", order) + ", id(item)";
        String surveys = order.stream()
                .map(", [count(%1$s), min(%1$s) <= max(%1$s), min(%1$s), max(%1$s)]"::formatted)
                .collect(Collectors.joining());
        String text = """
                MATCH (item%s) WHERE %s
                WITH item, %s WHERE %s%s
                RETURN collect(id(item)) AS ids, collect(key) AS keys, [count(*)%s][1..] AS order""".formatted(
                        Conditions.label(nodes),
                        String.join(" AND ", conditions),
                        values,
                        Existence.ofNode("item"),
                        sorting,
                        surveys);
        return parameters.statement(text).with(wanted.parameters());
    }

    /** Cypher sorts values of different types by their type, so the least and the greatest then do not compare. */
    private static void requireOrdered(String property, Value survey, int items) {
        requireOnAll(property, survey.get(0).asLong(), items);
        if (!survey.get(1).asBoolean(false)) {
            throw new InvalidValuesException(
                    "The work items cannot be ordered by '%s', since %s and %s do not compare. Store values of one type."
                            .formatted(property, survey.get(2), survey.get(3)));
        }
    }

    private static void requireOnAll(String property, long having, int items) {
        if (having < items) {
            throw new InvalidValuesException(
                    "%d of %d work items have no '%s'. Check its spelling, set it, or leave them out with where(...)."
                            .formatted(items - having, items, property));
        }
    }

    private static void requireUnique(String property, List<Object> keys) {
        Set<Object> seen = new HashSet<>();
        for (Object key : keys) {
            if (!seen.add(key)) {
                throw new InvalidValuesException(
                        "Several work items have the '%s' %s, so a rerun could not tell them apart. Identify them by a unique property."
                                .formatted(property, key));
            }
        }
    }
}
