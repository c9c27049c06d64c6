package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.PipelineStatement;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenModel;
import io.github.gdsspring.internal.run.PipelineRun;
import io.github.gdsspring.internal.run.RequestChecks;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.PipelineSpec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.neo4j.driver.Record;

/** Trains models on one graph. A training uses the graph's memory, but the model has a lease of its own. */
public record Trainer(LoadedGraph graph, RequestChecks checks, Supplier<OpenModel> models, Executor background) {

    public Model train(PipelineSpec pipeline) {
        Training training = check(pipeline);
        OpenModel model = models.get();
        Model trained = null;
        try {
            model.begin(graph.engineGraph().cancellation());
            if (pipeline.kind() != PipelineSpec.Kind.GRAPH_SAGE) {
                createPipeline(training, model);
            }
            trained = run(training, model);
            return trained;
        } finally {
            if (trained == null) {
                model.close();
            }
        }
    }

    /** Checks the pipeline against the graph. Nothing is stored yet. */
    private Training check(PipelineSpec pipeline) {
        String procedure = pipeline.kind().namespace() + ".train";
        Map<String, Object> options = checks.checkAgainstServer(procedure, pipeline.options());
        if (pipeline.kind() != PipelineSpec.Kind.GRAPH_SAGE
                && (pipeline.features().isEmpty() || pipeline.candidates().isEmpty())) {
            throw new InvalidOptionException(
                    "A pipeline needs at least one feature and one candidate, but has %d and %d."
                            .formatted(
                                    pipeline.features().size(),
                                    pipeline.candidates().size()));
        }
        graph.refresh();
        Subgraph subgraph = Subgraph.of(graph, pipeline.filters());
        if (graph.size().nodeCount() == 0 || subgraph.labels().isEmpty()) {
            throw new InvalidValuesException(
                    "The graph '%s' has no nodes to train on. Widen the projection or the labels."
                            .formatted(graph.prefix()));
        }
        requireFeatures(pipeline, subgraph);
        PipelineRun steps = PipelineRun.toTrain(checks, procedure, pipeline, subgraph);
        TrainingExamples examples = TrainingExamples.of(graph, pipeline, subgraph);
        List<String> metrics = Metrics.toAsk(pipeline, examples.classes());
        ModelSize size = new ModelSize(examples, steps.featureCount());
        boolean readsRelationships =
                !learnsNodeProperty(pipeline) || !pipeline.steps().isEmpty();
        Model.Inputs inputs = new Model.Inputs(
                subgraph.labelFilter(), readsRelationships ? subgraph.types() : List.of(), steps.dimensions());
        return new Training(pipeline, procedure, options, steps, size, inputs, metrics);
    }

    /** The checks that all calls share know neither the steps' properties nor a pipeline's way to leave a label out. */
    private void requireFeatures(PipelineSpec pipeline, Subgraph subgraph) {
        if (pipeline.kind() == PipelineSpec.Kind.GRAPH_SAGE) {
            return;
        }
        for (String label : subgraph.labels()) {
            Set<String> known =
                    new HashSet<>(graph.facts().knownLabels(graph.schema()).getOrDefault(label, Set.of()));
            pipeline.steps().forEach(step -> known.add(step.property()));
            for (String feature : pipeline.requiredProperties()) {
                if (!known.contains(feature)) {
                    throw Spelling.unknown(
                            "The feature '%s' is neither a property of the graph's '%s' nodes nor that of a step."
                                    .formatted(feature, label),
                            feature,
                            known,
                            "Project it, compute it with step(...), or leave the label out with %s(...)."
                                    .formatted(learnsNodeProperty(pipeline) ? "targetNodeLabels" : "between"));
                }
            }
        }
    }

    private void createPipeline(Training training, OpenModel model) {
        EngineGraph engine = graph.engineGraph();
        try (MemoryHold none = MemoryHold.ofNothing()) {
            model.outlast(none);
            Statement create = PipelineStatement.of(training.pipeline(), model.name(), engine.capabilities());
            engine.run(training.procedure(), none, create);
        }
    }

    private Model run(Training training, OpenModel model) {
        EngineGraph engine = graph.engineGraph();
        String procedure = training.procedure();
        Map<String, Object> configuration = training.configuration(model.name());
        long price = training.steps().price(procedure, configuration)
                + training.size().whileTraining(training.pipeline());
        MemoryHold hold =
                training.steps().reserveWithPermit(() -> engine.reserve(price, "Running " + procedure + " on"));
        try (SplitCleanUp split = SplitCleanUp.after(hold, graph, training.pipeline(), background);
                hold) {
            training.steps().checkValues(hold);
            model.outlast(hold);
            Record answer = engine.run(procedure, hold, EngineGraph.call(procedure, configuration))
                    .get(0);
            Model trained = DefaultModel.of(new DefaultModel.Trained(
                    model, training.pipeline(), training.inputs(), training.metrics(), answer));
            model.keep(trained, training.size().of(trained), engine.cancellation());
            return trained;
        }
    }

    private static boolean learnsNodeProperty(PipelineSpec pipeline) {
        return pipeline.kind() == PipelineSpec.Kind.NODE_CLASSIFICATION
                || pipeline.kind() == PipelineSpec.Kind.NODE_REGRESSION;
    }

    /** A pipeline that fits the graph. */
    private record Training(
            PipelineSpec pipeline,
            String procedure,
            Map<String, Object> options,
            PipelineRun steps,
            ModelSize size,
            Model.Inputs inputs,
            List<String> metrics) {

        Map<String, Object> configuration(String modelName) {
            Map<String, Object> configuration = new HashMap<>(options);
            configuration.put("modelName", modelName);
            if (pipeline.kind() != PipelineSpec.Kind.GRAPH_SAGE) {
                configuration.put("pipeline", modelName);
                configuration.put("metrics", metrics);
            }
            if (pipeline.kind() != PipelineSpec.Kind.LINK_PREDICTION) {
                configuration.put(
                        learnsNodeProperty(pipeline) ? "targetNodeLabels" : "nodeLabels", inputs.nodeLabels());
                configuration.put("relationshipTypes", inputs.relationshipTypes());
            }
            return Map.copyOf(configuration);
        }
    }
}
