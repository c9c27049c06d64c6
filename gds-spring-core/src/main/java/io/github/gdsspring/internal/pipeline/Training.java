package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.HeldModel;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.run.PipelineRun;
import io.github.gdsspring.internal.run.Pricing;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.PipelineSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;

/** One training: it runs as a call of the graph, and what it stores lives under the model's own lease. */
public final class Training {

    private final LoadedGraph graph;
    private final HeldGraph held;
    private final PipelineSpec pipeline;
    private final String procedure;
    private final Subgraph subgraph;
    private final PipelineRun run;
    private final ModelSize size;
    private final Model.Inputs inputs;
    private final List<String> metrics;

    /** Checks the pipeline against the graph. Nothing is stored yet. */
    public Training(LoadedGraph graph, PipelineSpec pipeline) {
        this.graph = graph;
        this.held = graph.held();
        this.pipeline = pipeline;
        this.procedure = pipeline.kind().namespace() + ".train";
        held.check();
        held.offer().columns(procedure);
        held.offer().requireLicensed(Pricing.number(pipeline.options(), "concurrency", 1));
        if (pipeline.kind() != PipelineSpec.Kind.GRAPH_SAGE
                && (pipeline.features().isEmpty() || pipeline.candidates().isEmpty())) {
            throw new InvalidOptionException(
                    "A pipeline needs at least one feature and one candidate, but has %d and %d."
                            .formatted(
                                    pipeline.features().size(),
                                    pipeline.candidates().size()));
        }
        graph.refresh();
        this.subgraph = Subgraph.of(graph, pipeline.filters());
        if (graph.size().nodeCount() == 0 || subgraph.labels().isEmpty()) {
            throw new InvalidValuesException(
                    "The graph '%s' has no nodes to train on. Widen the projection or the labels."
                            .formatted(held.prefix()));
        }
        this.run = PipelineRun.toTrain(graph, pipeline, subgraph);
        Examples examples = Examples.of(graph, pipeline, subgraph);
        this.metrics = Metrics.toAsk(pipeline, examples.classes());
        this.size = new ModelSize(examples, run.featureCount());
        boolean readsRelationships = !learnsNodeProperty() || !pipeline.steps().isEmpty();
        this.inputs = new Model.Inputs(
                subgraph.labelFilter(), readsRelationships ? subgraph.types() : List.of(), run.dimensions());
    }

    public Model train() {
        HeldModel model = held.instance().holdModel(held);
        boolean kept = false;
        try {
            model.begin(held::check);
            if (pipeline.kind() != PipelineSpec.Kind.GRAPH_SAGE) {
                try (Call call = held.calls().read(Calls.ALL, id -> () -> {})) {
                    model.outlast(call);
                    call.list(PipelineStatement.of(pipeline, model.name(), held.offer()));
                }
            }
            DefaultModel trained = trainInGraph(model);
            kept = true;
            return trained;
        } finally {
            if (!kept) {
                model.close();
            }
        }
    }

    private DefaultModel trainInGraph(HeldModel model) {
        Map<String, Object> configuration = configuration(model.name());
        long price = run.price(procedure, configuration) + size.whileTraining(pipeline);
        Reservation.Hold hold = run.holdWithTurn(() ->
                held.reservation().hold(price, "Running %s on '%s'".formatted(procedure, held.prefix())));
        Split split = new Split(graph, pipeline, hold);
        try (split;
                hold) {
            run.inspectValues(hold);
            Record answer;
            try (Call call = held.open(procedure, hold, Calls.ALL, () -> {})) {
                model.outlast(call);
                configuration.put("jobId", call.id());
                answer = call.list(Statement.of("CALL " + procedure + "($graph, $configuration)")
                                .with("graph", graph.name())
                                .with("configuration", configuration))
                        .get(0);
            }
            DefaultModel trained = DefaultModel.of(new DefaultModel.Trained(model, pipeline, inputs, metrics, answer));
            model.keep(trained, trained.bytes(size), held::check);
            return trained;
        }
    }

    private Map<String, Object> configuration(String name) {
        Map<String, Object> configuration = new HashMap<>(pipeline.options());
        configuration.put("modelName", name);
        configuration.putIfAbsent("concurrency", held.instance().concurrency(held.offer()));
        if (pipeline.kind() != PipelineSpec.Kind.GRAPH_SAGE) {
            configuration.put("pipeline", name);
            configuration.put("metrics", metrics);
        }
        if (pipeline.kind() != PipelineSpec.Kind.LINK_PREDICTION) {
            configuration.put(learnsNodeProperty() ? "targetNodeLabels" : "nodeLabels", inputs.nodeLabels());
            configuration.put("relationshipTypes", inputs.relationshipTypes());
        }
        return configuration;
    }

    private boolean learnsNodeProperty() {
        return pipeline.kind() == PipelineSpec.Kind.NODE_CLASSIFICATION
                || pipeline.kind() == PipelineSpec.Kind.NODE_REGRESSION;
    }
}
