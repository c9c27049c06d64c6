package io.github.gdsspring;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.memory.MemoryEstimate;
import io.github.gdsspring.pipeline.LinkPrediction;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.NodeRegression;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.CommunityNodesSummary;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.result.Rows;
import org.springframework.lang.CheckReturnValue;

/**
 * A graph in the server's memory, and the verbs that run algorithms on it. Closing it drops it.
 *
 * <pre>{@code
 * try (ProjectedGraph graph = graphs.project("transfers", transfers)) {
 *     List<Ranked> top = graph.stream(pageRank()).top(10).list(Ranked.class);
 *     long components = graph.stats(wcc()).componentCount();
 *     graph.replace(louvain().reproducible(), "communityId");
 * }
 * }</pre>
 *
 * <p>While it is open it holds a lease: a transaction that keeps the ids of deleted nodes from being reused and reserves
 * its memory. Every call passes the memory guard first. Several threads may use one graph.
 */
public interface ProjectedGraph extends AutoCloseable {

    /** Returns its name in the catalog, for use in queries of your own. */
    String name();

    /** Returns its size, with the relationships that {@code mutate} has added. */
    GraphSize size();

    /** Returns the rows of an algorithm, which runs when they are asked for. */
    @CheckReturnValue
    <R> Rows<R> stream(Algorithm.Streams<R> algorithm);

    /** Runs an algorithm and returns figures about its result. */
    <S> S stats(Algorithm.HasStats<S> algorithm);

    /** Prices an algorithm on this graph without running it. */
    MemoryEstimate estimate(Algorithm algorithm);

    /** Adds an algorithm's result to this graph as a node property, for later algorithms. */
    <S> S mutate(Algorithm.MutatesProperty<S> algorithm, String property);

    /** Adds an algorithm's result to this graph. Later algorithms see the type only if they name it. */
    <S> S mutate(Algorithm.MutatesRelationships<S> algorithm, String type, String property);

    /** Adds an algorithm's paths to this graph. Later algorithms see the type only if they name it. */
    <S> S mutate(Algorithm.MutatesPaths<S> algorithm, String type);

    /** Stores a node property by GDS's own write, which leaves old values on nodes that have no result. */
    <S> S write(Algorithm.WritesProperty<S> algorithm, String property);

    /**
     * Stores relationships by GDS's own write.
     *
     * @throws PublishRefusedException if the nodes already have this type; use {@code replace} or {@code append}
     */
    <S> S write(Algorithm.WritesRelationships<S> algorithm, String type, String property);

    /** Stores paths by GDS's own write, unless their source nodes already have this type. */
    <S> S write(Algorithm.WritesPaths<S> algorithm, String type);

    /** Stores computed values and clears nothing. Relationships are refused if their nodes already have the type. */
    PublishSummary write(Computed values);

    /** Stores relationships beside any that are there, so that a second run doubles them. */
    <S> S append(Algorithm.WritesRelationships<S> algorithm, String type, String property);

    /** Stores paths beside any that are there. */
    <S> S append(Algorithm.WritesPaths<S> algorithm, String type);

    /** Stores computed relationships beside any that are there. */
    PublishSummary append(Computed.Relationships values);

    /**
     * Makes a node property equal to the algorithm's result, writing only the difference. Nodes in scope that have no
     * result are cleared. Each node is wholly old or wholly new at any time; the result as a whole is not atomic.
     * A community keeps the id of the stored one with which it shares most members.
     *
     * @throws PublishRefusedException if nodes in scope have values that no {@linkplain GdsGraphs#results() record} covers, if
     *     the graph may leave out nodes and the options do not say what becomes of them, or if the result fails a gate
     */
    PublishSummary replace(Algorithm.WritesProperty<?> algorithm, String property, ReplaceOptions options);

    /** As for a node property, for the relationships of a type that start at the algorithm's source nodes. */
    PublishSummary replace(
            Algorithm.WritesRelationships<?> algorithm, String type, String property, ReplaceOptions options);

    /** As for relationships, with one for each path, which has the path's cost. */
    PublishSummary replace(Algorithm.WritesPaths<?> algorithm, String type, ReplaceOptions options);

    /**
     * As for an algorithm's result. The scope is this graph's nodes that share a projected label with a node that is
     * given a value.
     */
    PublishSummary replace(Computed values, ReplaceOptions options);

    /** As for a node property, with a node for each community. The node of a community that has ended is deleted. */
    CommunityNodesSummary replace(Algorithm.Streams<?> algorithm, CommunityNodes nodes, ReplaceOptions options);

    /** Replaces community nodes, with {@link ReplaceOptions#defaults()}. */
    default CommunityNodesSummary replace(Algorithm.Streams<?> algorithm, CommunityNodes nodes) {
        return replace(algorithm, nodes, ReplaceOptions.defaults());
    }

    /** Replaces a node property, with {@link ReplaceOptions#defaults()}. */
    default PublishSummary replace(Algorithm.WritesProperty<?> algorithm, String property) {
        return replace(algorithm, property, ReplaceOptions.defaults());
    }

    /** Replaces relationships, with {@link ReplaceOptions#defaults()}. */
    default PublishSummary replace(Algorithm.WritesRelationships<?> algorithm, String type, String property) {
        return replace(algorithm, type, property, ReplaceOptions.defaults());
    }

    /** Replaces paths, with {@link ReplaceOptions#defaults()}. */
    default PublishSummary replace(Algorithm.WritesPaths<?> algorithm, String type) {
        return replace(algorithm, type, ReplaceOptions.defaults());
    }

    /** Replaces computed values, with {@link ReplaceOptions#defaults()}. */
    default PublishSummary replace(Computed values) {
        return replace(values, ReplaceOptions.defaults());
    }

    /** Stores predicted links, for which GDS has no write mode, as {@code replace} stores any relationships. */
    PublishSummary replace(LinkPrediction prediction, String type, String property, ReplaceOptions options);

    /** Stores predicted numbers, for which GDS has no write mode, as {@code replace} stores any node property. */
    PublishSummary replace(NodeRegression prediction, String property, ReplaceOptions options);

    /** Replaces predicted links, with {@link ReplaceOptions#defaults()}. */
    default PublishSummary replace(LinkPrediction prediction, String type, String property) {
        return replace(prediction, type, property, ReplaceOptions.defaults());
    }

    /** Replaces predicted numbers, with {@link ReplaceOptions#defaults()}. */
    default PublishSummary replace(NodeRegression prediction, String property) {
        return replace(prediction, property, ReplaceOptions.defaults());
    }

    /** Returns the verbs that derive other graphs from this one, and that read, store or drop its contents. */
    GraphCatalog catalog();

    /** Trains a model, and leaves this graph as it was. The caller closes the model, which may outlive the graph. */
    @CheckReturnValue
    <M extends Model> M train(Pipeline<M> pipeline);

    /** Stops the running calls, from any thread, and refuses further ones with {@link AnalyticsCancelledException}. */
    void cancel();

    /**
     * Drops the graph and ends its lease. It may be called twice and never throws: what cannot be cleaned up at once
     * is logged and finished in the background.
     */
    @Override
    void close();
}
