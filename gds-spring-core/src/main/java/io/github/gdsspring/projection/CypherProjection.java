package io.github.gdsspring.projection;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * A projection of the rows of a query, for relationships that are derived rather than stored.
 *
 * <pre>{@code
 * Projection.cypher("""
 *                 MATCH (source:Product)
 *                 OPTIONAL MATCH (source)<-[:PURCHASED]-(c)-[:PURCHASED]->(target) WHERE source.id < target.id
 *                 RETURN source, target, count(c) AS customers
 *                 """)
 *         .type("BOUGHT_WITH")
 *         .undirected();
 * }</pre>
 *
 * <p>Nodes keep their labels. The library wraps the query in GDS's aggregation, and stops it with an error when its
 * rows outgrow the memory budget.
 *
 * @param query the query
 * @param parameters its parameters
 * @param type the type of the relationships in the graph
 * @param isUndirected whether algorithms follow them both ways
 * @param defaults the values that stand in for null or NaN, by column
 */
@CheckReturnValue
public record CypherProjection(
        String query,
        Map<String, @Nullable Object> parameters,
        String type,
        boolean isUndirected,
        Map<String, Double> defaults)
        implements Projection {

    public CypherProjection {
        Assert.hasText(query, "The query must not be empty");
        Assert.hasText(type, "A relationship type must not be empty");
        defaults = Map.copyOf(defaults);
    }

    /** Names the relationship type in the graph. The default is {@code REL}. */
    public CypherProjection type(String name) {
        return new CypherProjection(query, parameters, name, isUndirected, defaults);
    }

    /** Lets algorithms follow each row both ways, so the query should return a pair only once. */
    public CypherProjection undirected() {
        return new CypherProjection(query, parameters, type, true, defaults);
    }

    /** Sets the value that stands in for null or NaN in a property column. */
    public CypherProjection defaultValue(String column, double value) {
        Map<String, Double> all = new HashMap<>(defaults);
        all.put(column, value);
        return new CypherProjection(query, parameters, type, isUndirected, all);
    }
}
