package io.github.gdsspring.batch;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.column.LazyList;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.projection.Filter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * Says which nodes {@link ComponentBatches} work on, and in what order. They are read once, when the run begins.
 *
 * <pre>{@code
 * WorkItems.of("Event").where(Filter.equalTo("status", "NEW")).orderBy("timestamp").identifiedBy("id");
 * }</pre>
 *
 * @param label the label of the items, which need not be one that the projection names
 * @param filters conditions on properties that an item must all meet
 * @param conditions Cypher predicates on {@code item} that it must all meet
 * @param parameters the parameters of those predicates
 * @param order the properties that order the items of a component, ascending
 * @param key the property that names an item in the report; null for its element id
 * @param only the keys that a rerun is limited to; null for no limit
 */
@CheckReturnValue
public record WorkItems(
        String label,
        List<Filter> filters,
        List<String> conditions,
        Map<String, @Nullable Object> parameters,
        List<String> order,
        @Nullable String key,
        @Nullable List<Object> only) {

    public WorkItems {
        Assert.hasText(label, "The label of the work items must not be empty");
        filters = List.copyOf(filters);
        conditions = List.copyOf(conditions);
        parameters = Parameters.convert(parameters);
        order = List.copyOf(order);
        only = only == null ? null : LazyList.copyOf(only);
    }

    /** Starts with all nodes of a label, in no particular order. */
    public static WorkItems of(String label) {
        return new WorkItems(label, List.of(), List.of(), Map.of(), List.of(), null, null);
    }

    /** Keeps only the items that meet this condition too. */
    public WorkItems where(Filter filter) {
        List<Filter> all = new ArrayList<>(filters);
        all.add(filter);
        return new WorkItems(label, all, conditions, parameters, order, key, only);
    }

    /** Keeps only the items that meet a Cypher predicate too, such as {@code item.doneAt IS NULL}. */
    public WorkItems where(String condition) {
        return where(condition, Map.of());
    }

    /** As {@link #where(String)}, with the predicate's parameters. */
    public WorkItems where(String condition, Map<String, ?> values) {
        Assert.hasText(condition, "A condition must not be empty");
        List<String> all = new ArrayList<>(conditions);
        all.add(condition);
        Map<String, @Nullable Object> merged = new HashMap<>(parameters);
        values.forEach((name, value) -> {
            if (merged.containsKey(name)) {
                throw new InvalidOptionException(
                        "Two conditions give the parameter '%s'. Rename one of them.".formatted(name));
            }
            merged.put(name, value);
        });
        return new WorkItems(label, filters, all, merged, order, key, only);
    }

    /** Takes the items of each component in ascending order of these properties, which every item must have. */
    public WorkItems orderBy(String... properties) {
        if (properties.length == 0) {
            throw new InvalidOptionException("The order has no properties. Name one, or leave the order out.");
        }
        return new WorkItems(label, filters, conditions, parameters, List.of(properties), key, only);
    }

    /**
     * Names the items in the report by a unique property. Use it wherever items get deleted: the server gives the
     * element id of a deleted node to a new one within seconds, which a rerun would take for the old one.
     */
    public WorkItems identifiedBy(String property) {
        Assert.hasText(property, "The key of the work items must not be empty");
        return new WorkItems(label, filters, conditions, parameters, order, property, only);
    }

    WorkItems limitedTo(List<Object> keys) {
        return new WorkItems(label, filters, conditions, parameters, order, key, keys);
    }
}
