package io.github.gdsspring;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.graph.Shareable;
import io.github.gdsspring.internal.pipeline.Trainer;
import io.github.gdsspring.internal.publish.GdsWriter;
import io.github.gdsspring.internal.publish.Publisher;
import io.github.gdsspring.internal.publish.Replacer;
import io.github.gdsspring.internal.rows.DefaultRows;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRows;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.run.RequestChecks;
import io.github.gdsspring.internal.run.RowSource;
import io.github.gdsspring.memory.MemoryEstimate;
import io.github.gdsspring.pipeline.LinkPrediction;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.NodeRegression;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.CommunityNodesSummary;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.result.Rows;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.springframework.dao.InvalidDataAccessApiUsageException;

final class DefaultProjectedGraph implements ProjectedGraph, Shareable {

    private static final String COMPUTED = "computed";

    private final OpenGraph open;
    private final LoadedGraph graph;
    private final Projector projector;

    private final AlgorithmRunner runner;
    private final RowStreams streams;
    private final Publisher publisher;
    private final Replacer replacer;
    private final GdsWriter writer;
    private volatile boolean shared;

    DefaultProjectedGraph(OpenGraph open, LoadedGraph graph, Projector projector) {
        this.open = open;
        this.graph = graph;
        this.projector = projector;
        this.runner =
                new AlgorithmRunner(graph, new RequestChecks(graph, open.store(), projector.defaults()), open.lease());
        this.streams = new RowStreams(graph, open.store(), open.lease());
        this.publisher = new Publisher(graph, open, runner, streams, projector.publishing());
        this.replacer = new Replacer(publisher);
        this.writer = new GdsWriter(publisher);
    }

    @Override
    public String name() {
        return graph.name();
    }

    @Override
    public GraphSize size() {
        return graph.size();
    }

    @Override
    public <R> Rows<R> stream(Algorithm.Streams<R> algorithm) {
        RowSource<R> source = new AlgorithmRows<>(
                algorithm, runner, shared ? AlgorithmRows.Deletions.REPORTED : AlgorithmRows.Deletions.LEFT_OUT_IF_MET);
        return new DefaultRows<>(source, streams, projector.conversions(), projector.events());
    }

    @Override
    public <S> S stats(Algorithm.HasStats<S> algorithm) {
        return summary(algorithm.statsType(), algorithm, "stats", () -> runner.stats(algorithm));
    }

    @Override
    public MemoryEstimate estimate(Algorithm algorithm) {
        return observe(
                algorithm,
                "estimate",
                () -> new MemoryEstimate(open.engineGraph().memory().keptBytes(), runner.estimate(algorithm)));
    }

    @Override
    public <S> S mutate(Algorithm.MutatesProperty<S> algorithm, String property) {
        return mutating(algorithm, null, property);
    }

    @Override
    public <S> S mutate(Algorithm.MutatesRelationships<S> algorithm, String type, String property) {
        return mutating(algorithm, type, property);
    }

    @Override
    public <S> S mutate(Algorithm.MutatesPaths<S> algorithm, String type) {
        return mutating(algorithm, type, null);
    }

    @Override
    public <S> S write(Algorithm.WritesProperty<S> algorithm, String property) {
        return writing(algorithm, "write", () -> writer.write(algorithm, null, property, false));
    }

    @Override
    public <S> S write(Algorithm.WritesRelationships<S> algorithm, String type, String property) {
        return writing(algorithm, "write", () -> writer.write(algorithm, type, property, false));
    }

    @Override
    public <S> S write(Algorithm.WritesPaths<S> algorithm, String type) {
        return writing(algorithm, "write", () -> writer.write(algorithm, type, null, false));
    }

    @Override
    public PublishSummary write(Computed values) {
        return observe(COMPUTED, "write", () -> replacer.write(values, false));
    }

    @Override
    public <S> S append(Algorithm.WritesRelationships<S> algorithm, String type, String property) {
        return writing(algorithm, "append", () -> writer.write(algorithm, type, property, true));
    }

    @Override
    public <S> S append(Algorithm.WritesPaths<S> algorithm, String type) {
        return writing(algorithm, "append", () -> writer.write(algorithm, type, null, true));
    }

    @Override
    public PublishSummary append(Computed.Relationships values) {
        return observe(COMPUTED, "append", () -> replacer.write(values, true));
    }

    @Override
    public PublishSummary replace(Algorithm.WritesProperty<?> algorithm, String property, ReplaceOptions options) {
        return observe(algorithm, "replace", () -> replacer.replace(algorithm, null, property, options));
    }

    @Override
    public PublishSummary replace(
            Algorithm.WritesRelationships<?> algorithm, String type, String property, ReplaceOptions options) {
        return observe(algorithm, "replace", () -> replacer.replace(algorithm, type, property, options));
    }

    @Override
    public PublishSummary replace(Algorithm.WritesPaths<?> algorithm, String type, ReplaceOptions options) {
        return observe(algorithm, "replace", () -> replacer.replace(algorithm, type, null, options));
    }

    @Override
    public CommunityNodesSummary replace(Algorithm.Streams<?> algorithm, CommunityNodes nodes, ReplaceOptions options) {
        return observe(algorithm, "replace", () -> replacer.replace(algorithm, nodes, options));
    }

    @Override
    public PublishSummary replace(Computed values, ReplaceOptions options) {
        return observe(COMPUTED, "replace", () -> replacer.replace(values, options));
    }

    @Override
    public PublishSummary replace(LinkPrediction prediction, String type, String property, ReplaceOptions options) {
        return observe(prediction, "replace", () -> replacer.replace(prediction, type, property, options));
    }

    @Override
    public PublishSummary replace(NodeRegression prediction, String property, ReplaceOptions options) {
        return observe(prediction, "replace", () -> replacer.replace(prediction, null, property, options));
    }

    @Override
    public GraphCatalog catalog() {
        return new DefaultGraphCatalog(open, graph, runner, streams, publisher, projector, this::requireUnshared);
    }

    @Override
    public <M extends Model> M train(Pipeline<M> pipeline) {
        // GDS puts a pipeline's properties and splits into the graph while it trains.
        requireUnshared("train");
        PipelineSpec spec = projector.defaults().applyTo(pipeline);
        Trainer trainer = new Trainer(
                graph, runner.checks(), () -> projector.graphs().openModel(open.engineGraph()), open.background());
        return pipeline.modelType()
                .cast(projector
                        .events()
                        .observeOpening(
                                spec.kind().namespace(), "train", name(), () -> trainer.train(spec), Model::close));
    }

    @Override
    public OpenGraph share() {
        shared = true;
        return open;
    }

    @Override
    public void cancel() {
        requireOwn("cancel");
        open.lease().cancel("cancel() was called");
    }

    @Override
    public void close() {
        requireOwn("close");
        open.close();
    }

    @Override
    public String toString() {
        return "ProjectedGraph[" + name() + "]";
    }

    private void requireUnshared(String verb) {
        if (shared) {
            throw new InvalidDataAccessApiUsageException(
                    "%s would change the standing graph '%s' for every other request. Do it in the builder's prepare, or on a copy from catalog().filter."
                            .formatted(verb, graph.prefix()));
        }
    }

    private void requireOwn(String verb) {
        if (shared) {
            throw new InvalidDataAccessApiUsageException(
                    "%s would end the standing graph '%s' for every other request. Only prepare may change it, and only the StandingGraph closes it. Leave the call out, or stop one request by interrupting its thread."
                            .formatted(verb, graph.prefix()));
        }
    }

    private <S> S mutating(Algorithm.Mutates<S> algorithm, @Nullable String type, @Nullable String property) {
        requireUnshared("mutate");
        return summary(
                algorithm.mutateSummaryType(), algorithm, "mutate", () -> runner.mutate(algorithm, type, property));
    }

    private <S> S writing(Algorithm.Writes<S> algorithm, String verb, Supplier<Map<String, Value>> write) {
        return summary(algorithm.writeSummaryType(), algorithm, verb, write);
    }

    private <S> S summary(Class<S> type, Algorithm algorithm, String verb, Supplier<Map<String, Value>> work) {
        return projector.conversions().summary(type, observe(algorithm, verb, work));
    }

    private <T> T observe(Algorithm algorithm, String verb, Supplier<T> work) {
        return observe(algorithm.spec().procedure(), verb, work);
    }

    private <T> T observe(String procedure, String verb, Supplier<T> work) {
        return projector.events().observe(procedure, verb, name(), work);
    }
}
