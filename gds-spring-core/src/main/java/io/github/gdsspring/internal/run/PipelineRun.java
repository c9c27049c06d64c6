package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.ModelGoneException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.GraphSchema;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.pipeline.Prediction;
import io.github.gdsspring.pipeline.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.dao.CannotAcquireLockException;

/**
 * What training and prediction have in common: a pipeline's steps and features, checked against one graph.
 *
 * <p>GDS computes the steps in that graph itself, under their own names, and afterwards removes whatever has those names.
 */
public final class PipelineRun {

    /** What a step's vector is taken to hold if no option says so. */
    private static final long UNKNOWN_DIMENSION = 128;

    private final LoadedGraph graph;
    private final PipelineSpec pipeline;
    private final Subgraph subgraph;
    private final List<AlgorithmCall> steps = new ArrayList<>();

    private PipelineRun(LoadedGraph graph, PipelineSpec pipeline, Subgraph subgraph) {
        this.graph = graph;
        this.pipeline = pipeline;
        this.subgraph = subgraph;
        Set<String> computed = new HashSet<>();
        for (Step step : pipeline.steps()) {
            Map<String, Object> options = new HashMap<>(step.options());
            options.put(Subgraph.LABELS, both(subgraph.labelFilter(), step.contextNodeLabels()));
            options.put(Subgraph.TYPES, both(subgraph.declaredTypes(), step.contextRelationshipTypes()));
            Set<String> read = new LinkedHashSet<>(step.algorithm().nodeProperties());
            read.removeAll(computed);
            Algorithm view = new View(
                    step.algorithm().spec(), options, read, step.algorithm().relationshipProperties());
            steps.add(new AlgorithmCall(graph, view, Algorithm.Mode.MUTATE, Map.of()));
            computed.add(step.property());
        }
    }

    public static PipelineRun toTrain(LoadedGraph graph, PipelineSpec pipeline, Subgraph subgraph) {
        requireOpenSteps(pipeline);
        AlgorithmSpec training = CatalogCall.Specs.of(
                pipeline.kind().namespace() + ".train",
                List.of(),
                pipeline.kind() == PipelineSpec.Kind.LINK_PREDICTION
                        ? Set.of(AlgorithmSpec.Trait.NEEDS_UNDIRECTED)
                        : Set.of());
        Checks.apply(
                graph,
                new View(training, pipeline.options(), pipeline.requiredProperties(), pipeline.weights()),
                subgraph);
        return new PipelineRun(graph, pipeline, subgraph);
    }

    static PipelineRun toPredict(LoadedGraph graph, Model model, Subgraph subgraph) {
        PipelineRun run = new PipelineRun(graph, model.pipeline(), subgraph);
        model.inputs().dimensions().forEach((property, trained) -> {
            long found = run.dimension(property);
            if (found != trained) {
                throw new InvalidValuesException(
                        "The model learnt from %d numbers in '%s', but this graph has %d there. Project the property as for the training."
                                .formatted(trained, property, found));
            }
        });
        return run;
    }

    static void requireOpen(Model model) {
        if (!model.isOpen()) {
            throw new ModelGoneException("Model %s has been closed. Predict inside its try block, or train it again."
                    .formatted(model.name()));
        }
        requireOpenSteps(model.pipeline());
    }

    /** Returns how many numbers each feature holds that comes from the graph. */
    public Map<String, Long> dimensions() {
        return pipeline.requiredProperties().stream().collect(Collectors.toMap(name -> name, this::dimension));
    }

    /** Returns how many numbers the model sees of one example, at most. */
    public long featureCount() {
        return pipeline.featureProperties().stream()
                .mapToLong(property -> pipeline.steps().stream()
                        .filter(step -> step.property().equals(property))
                        .mapToLong(step -> dimension(step.algorithm()))
                        .findAny()
                        .orElseGet(() -> dimension(property)))
                .sum();
    }

    /** Prices a call. GDS counts the dearest step, and not the results that the steps leave for each other. */
    public long price(String procedure, Map<String, Object> configuration) {
        HeldGraph held = graph.held();
        Algorithm whole =
                new View(CatalogCall.Specs.of(procedure, List.of(), Set.of()), configuration, Set.of(), Set.of());
        long nodes = graph.size().nodeCount();
        long results = 0;
        long dearestStep = 0;
        for (Step step : pipeline.steps()) {
            long length = dimension(step.algorithm());
            results += Footprint.ofNodeProperty(nodes, length > 1 ? nodes : 0, length)
                    .keptBytes();
            if (!held.offer().has(procedure + ".estimate")) {
                int threads = (int) Pricing.number(configuration, "concurrency", 1);
                dearestStep = Math.max(
                        dearestStep,
                        graph.remember(
                                List.of(step.algorithm().toString(), threads),
                                () -> Pricing.beforeLoading(
                                        held.calls(), held.offer(), step.algorithm(), graph.size(), threads)));
            }
        }
        return Pricing.onGraph(graph, whole, procedure, configuration) + dearestStep + results;
    }

    public void inspectValues(Reservation.Hold hold) {
        steps.forEach(step -> step.inspectValues(hold));
    }

    /** Takes the memory for a prediction, and its turn if it has steps. */
    Reservation.Hold hold(Supplier<Reservation.Hold> memory) {
        if (steps.isEmpty()) {
            return memory.get();
        }
        Reservation.Hold hold = holdWithTurn(memory);
        var unused = hold.released().thenRun(graph.pipelineTurn()::release);
        return hold;
    }

    /** Waits until no other pipeline works in the graph, and then for memory. The caller gives the turn back. */
    public Reservation.Hold holdWithTurn(Supplier<Reservation.Hold> memory) {
        HeldGraph held = graph.held();
        Runnable deadline = Waits.deadline(
                held.instance().settings().budget().admissionWait(),
                () -> new CannotAcquireLockException(
                        "Another pipeline is still at work in graph '%s', and they must take turns. Close its rows, raise analytics.gds.admission-wait, or project a second graph."
                                .formatted(held.prefix())));
        while (!graph.pipelineTurn().tryAcquire()) {
            deadline.run();
            Waits.pause(held::check);
        }
        try {
            requireFreeNames();
            return memory.get();
        } catch (RuntimeException failure) {
            graph.pipelineTurn().release();
            throw failure;
        }
    }

    private void requireFreeNames() {
        GraphSchema now = graph.held().catalog().describe(graph.name(), graph.held()::check);
        for (Step step : pipeline.steps()) {
            if (now != null && now.kindOf(step.property()) != null) {
                throw new InvalidOptionException(
                        "The graph '%s' already has the property '%s', which the pipeline computes in a step and would then remove. Rename one of the two."
                                .formatted(graph.held().prefix(), step.property()));
            }
        }
    }

    private long dimension(String property) {
        GraphSchema.ValueKind kind = graph.schema().kindOf(property);
        if (kind == null || !kind.isList()) {
            return 1;
        }
        List<String> labels = subgraph.labels().stream()
                .filter(label ->
                        graph.schema().labels().getOrDefault(label, Map.of()).containsKey(property))
                .toList();
        Statement first = Statement.of("""
                        CALL gds.graph.nodeProperty.stream($graph, $property, $labels) YIELD propertyValue
                        WITH propertyValue LIMIT 1 RETURN coalesce(max(size(propertyValue)), 0)""")
                .with("graph", graph.name())
                .with("property", property)
                .with("labels", new Subgraph(labels, List.of(), List.of()).labelFilter());
        return labels.isEmpty()
                ? 0
                : graph.remember(
                        List.of(first),
                        () -> graph.held().calls().single(first).get(0).asLong());
    }

    private static long dimension(Algorithm step) {
        boolean isNumber = step.spec().columns().stream()
                .anyMatch(column -> column.roles().contains(AlgorithmSpec.Role.RESULT)
                        && column.kind() == AlgorithmSpec.Kind.NUMBER);
        Map<String, Object> options = step instanceof Prediction<?> prediction
                ? prediction.model().pipeline().options()
                : step.options();
        return isNumber
                ? 1
                : Pricing.number(
                        options, "embeddingDimension", Pricing.number(options, "outputDimension", UNKNOWN_DIMENSION));
    }

    private static void requireOpenSteps(PipelineSpec pipeline) {
        for (Step step : pipeline.steps()) {
            if (step.algorithm() instanceof Prediction<?> prediction) {
                requireOpen(prediction.model());
            }
        }
    }

    private static List<String> both(List<String> own, List<String> context) {
        return Stream.concat(own.stream(), context.stream()).distinct().toList();
    }

    /** Part of a pipeline, dressed as an algorithm so that it gets an algorithm's checks and price. */
    private record View(
            AlgorithmSpec spec,
            Map<String, Object> options,
            Set<String> nodeProperties,
            Set<String> relationshipProperties)
            implements Algorithm.HasStats<Void> {

        @Override
        public Class<Void> statsType() {
            return Void.class;
        }

        @Override
        public Map<String, Object> options(Mode mode) {
            return options;
        }

        @Override
        public Algorithm reproducible() {
            return this;
        }
    }
}
