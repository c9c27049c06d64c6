package io.github.gdsspring;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.BatchesFailedException;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.NarrowPartitionException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.StoredResults;
import io.github.gdsspring.result.Rows;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.types.TypeSystem;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.lang.CheckReturnValue;

/**
 * Projects graphs into Neo4j Graph Data Science, under a memory budget and with clean-up that cannot be forgotten.
 *
 * <pre>{@code
 * var transfers = Projection.nodes("Account").relationships("TRANSFER", r -> r.undirected().sum("amount"));
 *
 * try (ProjectedGraph graph = graphs.project("transfers", transfers)) {
 *     graph.replace(louvain().reproducible(), "communityId");
 * }
 * }</pre>
 *
 * <p>The starter supplies one as a bean; elsewhere use {@link #builder}. It is thread-safe, and its work never joins the
 * caller's transaction. For anything that it lacks, bind {@link ProjectedGraph#name()} in a query of your own.
 */
public interface GdsGraphs extends AutoCloseable {

    /** Starts building an instance on the application's driver. Nothing is sent before the first call or sweep. */
    static GdsGraphsBuilder builder(Driver driver) {
        return new GdsGraphsBuilder(driver);
    }

    /**
     * Projects a graph under a unique name that starts with the prefix.
     *
     * @throws AnalyticsRejectedException if it does not fit the memory budget
     * @throws UnknownNameException if the database has never seen one of its labels, types or properties
     */
    @CheckReturnValue
    ProjectedGraph project(String prefix, Projection projection);

    /**
     * Builds a graph from edges in Java, without storing anything in Neo4j. Its results come back under the edges' keys.
     *
     * @throws AnalyticsRejectedException as soon as the edges read so far do not fit the memory budget
     */
    @CheckReturnValue
    ProjectedGraph project(String prefix, Edges<?> edges);

    /** Projects a graph from the strings, lists or maps that {@code gds.graph.project} takes. */
    @CheckReturnValue
    default ProjectedGraph projectNative(String prefix, Object nodeProjection, Object relationshipProjection) {
        return project(prefix, Projection.fromNative(nodeProjection, relationshipProjection));
    }

    /**
     * Projects a graph with a query that calls {@code gds.graph.project($graphName, ...)} itself. Its size cannot be
     * known beforehand, so it is watched while it loads and measured afterwards; prefer {@link Projection#cypher}.
     */
    @CheckReturnValue
    ProjectedGraph projectCypher(String prefix, String query, Map<String, ?> parameters);

    /**
     * Does work on nodes in parallel transactions, of which no two ever share a weakly connected component.
     *
     * @throws NarrowPartitionException if relationships that the projection leaves out join its components
     * @throws BatchesFailedException if some items did not commit; it has the report
     */
    BatchReport runBatches(String prefix, ComponentBatches batches, BatchWork work);

    /**
     * Returns a view that may project inside a writable transaction, because its uncommitted changes are not meant to
     * be in the graph.
     */
    @CheckReturnValue
    GdsGraphs onCommittedData();

    /** Returns a view whose graphs give each call at most this long, and then throw {@link QueryTimeoutException}. */
    @CheckReturnValue
    GdsGraphs withTimeout(Duration timeout);

    /**
     * Returns the mapper of a record for {@code Neo4jClient}'s {@code mappedBy}. Components come from the query's columns
     * or from a node that it returns, by the rules of {@link Rows}.
     */
    <T extends java.lang.Record> BiFunction<TypeSystem, Record, T> mapper(Class<T> type);

    /**
     * Scores pairs of stored nodes by their neighbourhoods in the database, and returns them in the same order.
     *
     * @throws NodeNotFoundException if the database lacks one of the nodes
     * @throws UnknownNameException if it has never seen the measure's type or property
     */
    List<LinkScore> scoreLinks(LinkMeasure measure, Collection<NodePair> pairs);

    /** Returns the server's catalog, which lists and generates graphs. */
    ServerCatalog catalog();

    /** Returns the records of the results that are stored in the database. */
    StoredResults results();

    /** Returns the memory guard. */
    GdsMemoryGuard guard();

    /** Returns the operator's view. */
    GdsOperations operations();

    /**
     * Cancels running calls, drops all graphs and stops the library's threads. The driver stays open. On a view, such as
     * that of {@link #withTimeout}, it does nothing.
     */
    @Override
    void close();
}
