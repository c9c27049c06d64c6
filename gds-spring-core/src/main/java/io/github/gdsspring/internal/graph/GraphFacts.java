package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What the projection found out, and the server's schema does not tell. The schema may lack a label or type that matched
 * nothing, and aggregation hides the stored values that are invalid.
 *
 * @param labels by label, the invalid values of each of its properties
 * @param types the relationship types
 * @param origin where in the database it all came from
 * @param hasDatabaseIds false if the nodes are plain numbers, which must never be looked up in the database
 */
public record GraphFacts(
        Map<String, Map<String, InvalidValueCounts>> labels,
        Map<String, Type> types,
        GraphOrigin origin,
        boolean hasDatabaseIds) {

    /** Returns the facts of a graph whose nodes are not in the database. */
    public static GraphFacts ofUnstored(Map<String, Type> types) {
        return new GraphFacts(Map.of(), types, GraphOrigin.UNSTORED, false);
    }

    /** Returns the properties of each label that is on the server, or that was projected and matched nothing. */
    public Map<String, Set<String>> knownLabels(GraphSchema schema) {
        Map<String, Set<String>> known = new TreeMap<>();
        labels.forEach((label, properties) -> known.put(label, new HashSet<>(properties.keySet())));
        schema.labels()
                .forEach((label, properties) ->
                        known.computeIfAbsent(label, absent -> new HashSet<>()).addAll(properties.keySet()));
        return known;
    }

    /** Returns each type as the server has it or, if it matched nothing, as it was projected. */
    public Map<String, GraphSchema.Type> knownTypes(GraphSchema schema) {
        Map<String, GraphSchema.Type> known = new TreeMap<>(schema.types());
        types.forEach((name, type) -> known.putIfAbsent(
                name, new GraphSchema.Type(type.undirected(), type.properties().keySet())));
        return known;
    }

    /** Returns these facts with a changed copy of the types. */
    public GraphFacts withTypes(Consumer<Map<String, Type>> change) {
        Map<String, Type> changed = new HashMap<>(types);
        change.accept(changed);
        return new GraphFacts(labels, changed, origin, hasDatabaseIds);
    }

    /** Returns these facts for a graph that one more step makes from this one. */
    public GraphFacts derivedBy(Object step) {
        return new GraphFacts(labels, types, origin.derivedBy(step), hasDatabaseIds);
    }

    /** The properties stay in the {@link #origin}, since the stored ones are still the application's own data. */
    public GraphFacts withoutNodeProperties(Collection<String> properties) {
        Map<String, Map<String, InvalidValueCounts>> changed = new HashMap<>();
        labels.forEach((label, invalid) -> {
            Map<String, InvalidValueCounts> kept = new HashMap<>(invalid);
            properties.forEach(kept::remove);
            changed.put(label, kept);
        });
        return new GraphFacts(changed, types, origin, hasDatabaseIds);
    }

    /**
     * A relationship type, with the invalid values of each of its properties.
     *
     * @param merged whether it is known to have no parallel relationships
     */
    public record Type(boolean undirected, Map<String, InvalidValueCounts> properties, boolean merged) {

        public Type(boolean undirected, Map<String, InvalidValueCounts> properties) {
            this(undirected, properties, false);
        }

        /** Describes a type that has no invalid values. */
        public static Type ofSound(GraphSchema.Type type) {
            return new Type(
                    type.undirected(),
                    type.properties().stream()
                            .collect(Collectors.toMap(name -> name, name -> InvalidValueCounts.NONE)));
        }
    }
}
