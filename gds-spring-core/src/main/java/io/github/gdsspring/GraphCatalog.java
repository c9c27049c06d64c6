package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.Rows;
import org.springframework.lang.CheckReturnValue;

/**
 * What GDS's catalog does with one graph: derive others from it, and read, store or drop its contents.
 *
 * <pre>{@code
 * graph.mutate(pageRank(), "rank");
 * try (ProjectedGraph core = graph.catalog().filter("core", GraphFilter.all().nodes(Filter.atLeast("rank", 1.0)))) {
 *     List<Ranked> ranks = core.catalog().nodeProperties("rank").list(Ranked.class);
 * }
 * }</pre>
 *
 * <p>A derived graph is priced before it is made, has a budget of its own, and may be closed before or after this one.
 */
public interface GraphCatalog {

    /** Asks the server what the graph holds now. */
    GraphDescription describe();

    /** Derives a graph from the nodes and relationships that pass a filter. */
    @CheckReturnValue
    ProjectedGraph filter(String prefix, GraphFilter filter);

    /** Derives a smaller graph of a similar structure. */
    @CheckReturnValue
    ProjectedGraph sample(String prefix, Sampling sampling);

    /**
     * Derives a copy in which a directed type gives way to an undirected one. GDS needs a new name for it.
     *
     * @param aggregation how relationships between the same two nodes are merged
     */
    @CheckReturnValue
    ProjectedGraph toUndirected(String prefix, String type, String undirectedType, Aggregation aggregation);

    /**
     * Returns a row for each node whose label has all these properties. The columns are {@code nodeId} and one named
     * after each property, which is null where the value is missing. {@code top} orders by the first property.
     */
    @CheckReturnValue
    Rows<Columns> nodeProperties(String... properties);

    /**
     * Returns a row for each relationship of a type, and for an undirected one a row each way. The columns are
     * {@code sourceNodeId}, {@code targetNodeId} and one named after each property, as for {@link #nodeProperties}.
     */
    @CheckReturnValue
    Rows<Columns> relationships(String type, String... properties);

    /**
     * Stores node properties under their own names, and returns how many values were written.
     *
     * @throws PublishRefusedException if the nodes have values under one of the names that no record covers
     */
    long writeNodeProperties(String... properties);

    /** As {@link #writeNodeProperties}, under another name. */
    long writeNodeProperty(String property, String storedName);

    /**
     * Stores the relationships of a type with these properties, and returns how many were written.
     *
     * @throws PublishRefusedException if the nodes already have the type, the projection reads it, or it is undirected
     */
    long writeRelationships(String type, String... properties);

    /** Removes node properties from the graph, and gives their memory back. The database is untouched. */
    void dropNodeProperties(String... properties);

    /** Removes a type from the graph, and gives its memory back. GDS cannot remove the last one. */
    void dropRelationships(String type);
}
