package io.github.gdsspring.internal.batch;

import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Existence;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.load.Conditions;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Reads the work items in their order, refusing values that would leave that order, or a rerun, to chance. */
final class Items {

    private Items() {}

    static List<Item> read(WorkItems wanted, Calls calls) {
        NodeSelection nodes = new NodeSelection(wanted.label(), wanted.label(), List.of(), wanted.filters(), false);
        // Checks the label and the filters as those of any projection.
        Load.of(new StoreProjection(List.of(nodes), List.of(), 1), calls);

        Record found = calls.single(statement(wanted, nodes));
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
                .mapToObj(i -> new Item(ids.get(i), keys.get(i)))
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
        Statement statement = parameters.statement("""
                MATCH (item%s) WHERE %s
                WITH item, %s WHERE %s%s
                RETURN collect(id(item)) AS ids, collect(key) AS keys, [count(*)%s][1..] AS order""".formatted(
                        Conditions.label(nodes),
                        String.join(" AND ", conditions),
                        values,
                        Existence.ofNode("item"),
                        order.isEmpty() ? "" : "\nWITH * ORDER BY " + String.join(", ", order) + ", id(item)",
                        order.stream()
                                .map(", [count(%1$s), min(%1$s) <= max(%1$s), min(%1$s), max(%1$s)]"::formatted)
                                .collect(Collectors.joining())));
        for (Map.Entry<String, @Nullable Object> given : wanted.parameters().entrySet()) {
            statement = statement.with(given.getKey(), given.getValue());
        }
        return statement;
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
