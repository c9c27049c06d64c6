package io.github.gdsspring.internal.graph;

import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What was learnt while projecting and the catalog does not tell: what was asked for, whether or not anything matched,
 * and the flaws of the stored values, which aggregation hides.
 *
 * @param labels by label, the flaws of each of its properties
 * @param types the relationship types
 * @param reads what the projection reads from the database
 * @param hasDatabaseIds false if the nodes are plain numbers, which must never be looked up in the database
 */
public record GraphFacts(
        Map<String, Map<String, Flaws>> labels, Map<String, Type> types, Reads reads, boolean hasDatabaseIds) {

    /** Returns these facts with a changed copy of the types. */
    public GraphFacts withTypes(Consumer<Map<String, Type>> change) {
        Map<String, Type> changed = new HashMap<>(types);
        change.accept(changed);
        return new GraphFacts(labels, changed, reads, hasDatabaseIds);
    }

    /** What was read stays, since it is still the application's own data. */
    public GraphFacts withoutNodeProperties(Collection<String> properties) {
        Map<String, Map<String, Flaws>> changed = new HashMap<>();
        labels.forEach((label, flaws) -> {
            Map<String, Flaws> kept = new HashMap<>(flaws);
            properties.forEach(kept::remove);
            changed.put(label, kept);
        });
        return new GraphFacts(changed, types, reads, hasDatabaseIds);
    }

    /** A relationship type, with the flaws of each of its properties. */
    public record Type(boolean undirected, Map<String, Flaws> properties) {}

    /**
     * The values of a property that an algorithm may not be able to use.
     *
     * @param missing those that are missing or NaN, and have no default
     * @param summed the stored property, if GDS has summed it and so given 0 to whatever was deleted as it loaded
     */
    public record Flaws(
            long missing, long negative, @Nullable String summed) {

        public static final Flaws NONE = new Flaws(0, 0);

        public Flaws(long missing, long negative) {
            this(missing, negative, null);
        }

        public Flaws inSumOf(String storedProperty) {
            return new Flaws(missing, negative, storedProperty);
        }
    }

    /** The stored node properties and relationship types that a projection depends on. */
    public record Reads(Set<String> nodeProperties, Set<String> types) {

        private static final String NAME = "\\s*(?:`([^`]+)`|([\\p{L}_][\\p{L}\\p{N}_]*))";

        /** Takes whatever looks like a property or a type in the text, erring towards too much. */
        public static Reads ofQuery(String query) {
            return new Reads(namesAfter("[.'\"]", query), namesAfter("[:|'\"]", query));
        }

        public boolean readsType(String type) {
            return types.contains(type) || types.contains(Projection.ALL);
        }

        private static Set<String> namesAfter(String symbol, String query) {
            return Pattern.compile(symbol + NAME)
                    .matcher(query)
                    .results()
                    .map(match -> match.group(match.group(1) == null ? 2 : 1))
                    .collect(Collectors.toSet());
        }
    }
}
