package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.ModelGoneException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.engine.Estimates;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.ValueKind;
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
import java.util.Optional;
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
public record PipelineRun(RequestChecks checks, PipelineSpec pipeline, Subgraph subgraph, List<CheckedRequest> steps) {

    /** The assumed length of a step's vector, if no option gives it. */
    private static final long UNKNOWN_DIMENSION = 128;

    public static PipelineRun toTrain(
            RequestChecks checks, String procedure, PipelineSpec pipeline, Subgraph subgraph) {
        requireOpenSteps(pipeline);
        Set<Trait> traits =
                pipeline.kind() == PipelineSpec.Kind.LINK_PREDICTION ? Set.of(Trait.NEEDS_UNDIRECTED) : Set.of();
        Request training =
                Request.of(procedure, traits, pipeline.options(), pipeline.requiredProperties(), pipeline.weights());
        pipeline.featureProperties().forEach(feature -> requireFeature(checks.graph(), pipeline, feature));
        SchemaChecks.apply(checks, training, subgraph);
        return checkSteps(checks, pipeline, subgraph);
    }

    static PipelineRun toPredict(RequestChecks checks, Model model, Subgraph subgraph) {
        PipelineRun run = checkSteps(checks, model.pipeline(), subgraph);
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

    /** Returns the model that an algorithm applies. No other place tells a prediction from an algorithm. */
    static Optional<Model> modelOf(Algorithm algorithm) {
        return algorithm instanceof Prediction<?> prediction ? Optional.of(prediction.model()) : Optional.empty();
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

    /** Prices a call. GDS's estimate includes the most expensive step, but not the properties that the steps add. */
    public long price(String procedure, Map<String, Object> configuration) {
        Estimates estimates = graph().engineGraph().estimates();
        long nodes = graph().size().nodeCount();
        long results = 0;
        long dearestStep = 0;
        for (Step step : pipeline.steps()) {
            long length = dimension(step.algorithm());
            results += Footprint.ofNodeProperty(nodes, length > 1 ? nodes : 0, length)
                    .keptBytes();
            if (!estimates.existFor(procedure)) {
                int threads = (int) Pricing.number(configuration, "concurrency", 1);
                dearestStep = Math.max(
                        dearestStep,
                        graph().remember(
                                        List.of(step.algorithm().toString(), threads),
                                        () -> Pricing.beforeLoading(
                                                estimates, step.algorithm(), graph().size(), threads)));
            }
        }
        return Pricing.onGraph(graph(), procedure, configuration, false) + dearestStep + results;
    }

    public void checkValues(MemoryHold hold) {
        steps.forEach(step -> new ValueChecks(checks, step, hold).apply());
    }

    /** Reserves the memory for a prediction. One that has steps also holds the graph's pipeline permit meanwhile. */
    MemoryHold reserveToPredict(Supplier<MemoryHold> memory) {
        if (steps.isEmpty()) {
            return memory.get();
        }
        MemoryHold hold = reserveWithPermit(memory);
        var unused = hold.released().thenRun(graph().pipelinePermit()::release);
        return hold;
    }

    /** Waits until no other pipeline works in the graph, and then for memory. The caller releases the permit. */
    public MemoryHold reserveWithPermit(Supplier<MemoryHold> memory) {
        Cancellation deadline = Cancellation.after(
                graph().engineGraph().memory().limits().budget().admissionWait(),
                () -> new CannotAcquireLockException(
                        "Another pipeline is still at work in graph '%s', and they must take turns. Close its rows, raise analytics.gds.admission-wait, or project a second graph."
                                .formatted(graph().prefix())));
        Waits.acquire(
                graph().pipelinePermit(), graph().engineGraph().cancellation().or(deadline));
        MemoryHold hold = null;
        try {
            requireFreeNames();
            hold = memory.get();
            return hold;
        } finally {
            if (hold == null) {
                graph().pipelinePermit().release();
            }
        }
    }

    private LoadedGraph graph() {
        return checks.graph();
    }

    private static void requireFeature(LoadedGraph graph, PipelineSpec pipeline, String feature) {
        Set<String> known =
                pipeline.steps().stream().map(Step::property).collect(Collectors.toCollection(HashSet::new));
        graph.facts().knownLabels(graph.schema()).values().forEach(known::addAll);
        if (!known.contains(feature)) {
            throw Spelling.unknown(
                    "Neither the graph '%s' nor a step has the feature '%s'.".formatted(graph.prefix(), feature),
                    feature,
                    known,
                    "Project it, or compute it in a step.");
        }
    }

    private static PipelineRun checkSteps(RequestChecks checks, PipelineSpec pipeline, Subgraph subgraph) {
        List<CheckedRequest> steps = new ArrayList<>();
        Set<String> computed = new HashSet<>();
        for (Step step : pipeline.steps()) {
            Map<String, Object> options = new HashMap<>(step.options());
            options.put(Subgraph.LABELS, both(subgraph.labelFilter(), step.contextNodeLabels()));
            options.put(Subgraph.TYPES, both(subgraph.declaredTypes(), step.contextRelationshipTypes()));
            Set<String> read = new LinkedHashSet<>(step.algorithm().nodeProperties());
            read.removeAll(computed);
            steps.add(checks.check(Request.of(
                    step.algorithm().spec(),
                    Algorithm.Mode.MUTATE,
                    options,
                    options,
                    read,
                    step.algorithm().relationshipProperties())));
            computed.add(step.property());
            if (step.algorithm().spec().has(Trait.ONE_LEVEL_FROM_SEEDS)
                    && options.containsKey(Request.SEED)
                    && Pricing.number(options, "maxLevels", 0) != 1) {
                throw new InvalidOptionException(
                        "As a step with a seedProperty, %s is right only on its first level. Add maxLevels(1)."
                                .formatted(step.algorithm().spec().procedure()));
            }
            if (CallOnCopy.isNeeded(checks.graph(), steps.get(steps.size() - 1).request())) {
                throw new InvalidOptionException(
                        "As a step, %s would be wrong on several relationship types or on some of the labels. Mutate it before the training and before each prediction, and name it as a feature."
                                .formatted(step.algorithm().spec().procedure()));
            }
        }
        return new PipelineRun(checks, pipeline, subgraph, steps);
    }

    private void requireFreeNames() {
        GraphSchema now = graph().engineGraph().schema();
        for (Step step : pipeline.steps()) {
            if (now != null && now.kindOf(step.property()) != null) {
                throw new InvalidOptionException(
                        "The graph '%s' already has the property '%s', which the pipeline computes in a step and would then remove. Rename one of the two."
                                .formatted(graph().prefix(), step.property()));
            }
        }
    }

    private long dimension(String property) {
        ValueKind kind = graph().schema().kindOf(property);
        if (kind == null || !kind.isList()) {
            return 1;
        }
        List<String> labels = subgraph.labels().stream()
                .filter(label -> graph().schema().propertiesOf(label).containsKey(property))
                .map(GraphSchema::asFilter)
                .toList();
        return labels.isEmpty()
                ? 0
                : graph().remember(
                                List.of("length", property, labels),
                                () -> graph().queries().listLength(property, labels));
    }

    private static long dimension(Algorithm step) {
        boolean isNumber = step.spec().columns().stream()
                .anyMatch(column -> column.roles().contains(AlgorithmSpec.Role.RESULT)
                        && column.kind() == AlgorithmSpec.Kind.NUMBER);
        Map<String, Object> options =
                modelOf(step).map(model -> model.pipeline().options()).orElseGet(step::options);
        return isNumber
                ? 1
                : Pricing.number(
                        options, "embeddingDimension", Pricing.number(options, "outputDimension", UNKNOWN_DIMENSION));
    }

    private static void requireOpenSteps(PipelineSpec pipeline) {
        pipeline.steps().forEach(step -> modelOf(step.algorithm()).ifPresent(PipelineRun::requireOpen));
    }

    private static List<String> both(List<String> own, List<String> context) {
        return Stream.concat(own.stream(), context.stream()).distinct().toList();
    }
}
