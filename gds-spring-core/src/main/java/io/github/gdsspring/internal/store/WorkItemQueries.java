package io.github.gdsspring.internal.store;

import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.projection.NodeSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The statements on the work items of component batches. */
public final class WorkItemQueries {

    private static final String ITEMS = "UNWIND $gdsItems AS gdsItem MATCH (item) WHERE id(item) = gdsItem ";

    private static final String REMAINING = "COUNT { MATCH (gdsAgain) WHERE id(gdsAgain) IN $gdsItems }";

    /** Only a subquery is run row by row, so that each execution sees the writes of those before it. */
    private static final String FOR_EACH = ITEMS + """
            WITH collect(item) AS gdsFound CALL (gdsFound) { UNWIND gdsFound AS item CALL (item) {
            %s
            } RETURN count(*) AS gdsRows } RETURN size(gdsFound),\s""" + REMAINING;

    /**
     * Deleting a node takes two locks, and only merging a relationship keeps both. Setting a property would keep the
     * second, so that a deleter could take the first and deadlock with the work.
     */
    private static final String LOCK =
            ITEMS + "MERGE (item)-[r:GDS_SPRING_LOCK]->(item) DELETE r WITH count(*) AS met RETURN " + REMAINING;

    /** Keys are read a slice at a time, so that the server never holds them all. An item deleted by then is left out. */
    private static final String READ_KEYS = """
            CALL (slice) { UNWIND slice AS id MATCH (item) WHERE id(item) = id
            WITH item, id, %s AS key WHERE key IS NOT NULL OR %s
            RETURN collect(CASE WHEN key IS NOT NULL THEN id END) AS ids, collect(key) AS keys, count(*) AS found }
            RETURN ids, keys, found - size(keys) AS withoutKey""";

    private static final String NO_KEYS = "RETURN slice AS ids, [] AS keys, 0 AS withoutKey";

    private WorkItemQueries() {}

    /** Returns those of the items that exist, as nodes. */
    public static Statement nodes(List<Long> ids) {
        return Statement.of(ITEMS + "RETURN item").with("gdsItems", ids);
    }

    /** Returns those of the items that exist, as one list of element ids. */
    public static Statement elementIds(List<Long> ids) {
        return Statement.of(ITEMS + "RETURN collect(elementId(item))").with("gdsItems", ids);
    }

    /** Locks the items, in the order of their ids, and returns how many of them exist. */
    public static Statement lock(List<Long> ids) {
        return Statement.of(LOCK).with("gdsItems", ids.stream().sorted().toList());
    }

    /** Runs the user's statement for each item, and returns how many of them existed before, and how many afterwards. */
    public static Statement forEach(List<Long> ids, String statement, Map<String, ?> parameters) {
        String text = FOR_EACH.formatted(StringUtils.trimTrailingCharacter(statement.strip(), ';'));
        return Statement.ofUser(text, parameters).with("gdsItems", ids);
    }

    /** Returns the id and the element id of one node, if there is any. */
    static Statement example(NodeSelection nodes) {
        return Statement.of("MATCH (item%s) RETURN id(item) AS id, elementId(item) AS elementId LIMIT 1"
                .formatted(Conditions.label(nodes)));
    }

    /**
     * Returns the items in order, for a {@link SlicedRead}. Each slice repeats what is known of them all.
     *
     * @param only the keys to which the server limits the items; null for no limit
     */
    static Statement inSlices(WorkItems wanted, NodeSelection nodes, @Nullable List<Object> only, boolean withKeys) {
        Parameters parameters = new Parameters();
        String key = wanted.key() == null ? "elementId(item)" : Conditions.property("item", wanted.key());
        List<String> conditions = new ArrayList<>(List.of(Conditions.all("item", wanted.filters(), parameters)));
        wanted.conditions().forEach(condition -> conditions.add("(" + condition + "\n)"));
        if (only != null) {
            conditions.add(key + " IN " + parameters.add(only));
        }
        List<String> order = new ArrayList<>();
        StringBuilder values = new StringBuilder("item");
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
                WITH %s WHERE %s%s
                WITH collect(id(item)) AS everyId, count(*) AS total, max(id(item)) AS highestId, [count(*)%s][1..] AS survey
                WHERE total > 0
                UNWIND range(0, total - 1, $gdsSlice) AS start
                WITH everyId[start..start + $gdsSlice] AS slice, total, highestId, survey
                %s, total, highestId, survey AS order""".formatted(
                        Conditions.label(nodes),
                        String.join(" AND ", conditions),
                        values,
                        Existence.ofNode("item"),
                        sorting,
                        surveys,
                        withKeys ? READ_KEYS.formatted(key, Existence.ofNode("item")) : NO_KEYS);
        return parameters.statement(text).with(wanted.parameters());
    }
}
