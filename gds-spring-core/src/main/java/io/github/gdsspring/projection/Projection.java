package io.github.gdsspring.projection;

import io.github.gdsspring.internal.cypher.Parameters;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Says what to load into a graph. Projections are immutable: each step returns a new one.
 *
 * <pre>{@code
 * Projection.nodes("Account")
 *         .relationships("TRANSFER", r -> r.undirected().sum("amount").where(Filter.atLeast("timestamp", since)));
 * }</pre>
 *
 * <p>For relationships that are not stored as such, see {@link #cypher}.
 */
public sealed interface Projection permits StoreProjection, CypherProjection {

    /** Stands for every label, or every relationship type. */
    String ALL = "*";

    /** Starts with the nodes that have any of these labels. */
    static StoreProjection nodes(String... labels) {
        return StoreProjection.EMPTY.nodes(labels);
    }

    /** Starts with the nodes of a label, with properties or filters. */
    static StoreProjection nodes(String label, UnaryOperator<NodeSelection> customizer) {
        return StoreProjection.EMPTY.nodes(label, customizer);
    }

    /** Starts from a query without parameters. See {@link #cypher(String, Map)}. */
    static CypherProjection cypher(String query) {
        return cypher(query, Map.of());
    }

    /**
     * Starts from a query that returns the nodes {@code source} and {@code target}. Any other column becomes a
     * relationship property, and a null target adds the source alone.
     */
    static CypherProjection cypher(String query, Map<String, ?> parameters) {
        return new CypherProjection(query, Parameters.convert(parameters), "REL", false, Map.of());
    }

    /**
     * Reads the strings, lists and maps that {@code gds.graph.project} takes, refusing keys that it would ignore. They
     * may come from Spring Boot's configuration, which gives a list as a map from the indexes 0, 1 and so on.
     */
    static StoreProjection fromNative(Object nodeProjection, Object relationshipProjection) {
        return NativeSyntax.parse(nodeProjection, relationshipProjection);
    }
}
