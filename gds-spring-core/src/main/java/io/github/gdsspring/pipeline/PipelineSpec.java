package io.github.gdsspring.pipeline;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that was set on a pipeline. Options have the names that GDS gives them, and only those set are present.
 *
 * @param kind what it learns
 * @param steps the algorithms that compute node properties first
 * @param features what the model sees
 * @param candidates the models that compete
 * @param split the options that divide the examples
 * @param tuning the options of the search through the candidates' ranges
 * @param options the options of the training
 * @param reproducible whether one thread and a seed are enforced
 */
public record PipelineSpec(
        Kind kind,
        List<Step> steps,
        List<Feature> features,
        List<Candidate> candidates,
        Map<String, Object> split,
        Map<String, Object> tuning,
        Map<String, Object> options,
        boolean reproducible) {

    public PipelineSpec {
        steps = List.copyOf(steps);
        features = List.copyOf(features);
        candidates = List.copyOf(candidates);
        split = Map.copyOf(split);
        tuning = Map.copyOf(tuning);
        options = Map.copyOf(reproducible ? Options.reproducible(options, true) : options);
    }

    static PipelineSpec of(Kind kind) {
        return new PipelineSpec(kind, List.of(), List.of(), List.of(), Map.of(), Map.of(), Map.of(), false);
    }

    static PipelineSpec of(Kind kind, String target) {
        return of(kind).with(Options.of(kind.targetKey(), Options.name(kind.targetKey(), target)));
    }

    /** Returns the relationship type or node property to learn; empty for GraphSAGE. */
    public String target() {
        return options.getOrDefault(kind.targetKey(), "").toString();
    }

    /** Returns the labels and types to train on, as the options {@code nodeLabels} and {@code relationshipTypes}. */
    public Map<String, Object> filters() {
        return kind.filters(
                kind == Kind.LINK_PREDICTION
                        ? Options.merge(options, Map.of(Options.TYPES, List.of(target())))
                        : options);
    }

    /** Returns the node properties that the model sees, whether a step or the graph provides them. */
    public List<String> featureProperties() {
        return Stream.concat(
                        Options.namesIn(options, "featureProperties").stream(),
                        features.stream().flatMap(feature -> feature.nodeProperties().stream()))
                .toList();
    }

    /** Returns the features that each label must have in the graph. */
    public Set<String> requiredProperties() {
        // With this option, GraphSAGE lets each label have its own part of the features.
        if (options.containsKey("projectedFeatureDimension")) {
            return Set.of();
        }
        Set<String> required = new LinkedHashSet<>(featureProperties());
        steps.forEach(step -> required.remove(step.property()));
        return Collections.unmodifiableSet(required);
    }

    /** Returns the weight that the model itself reads, which only GraphSAGE does. */
    public Set<String> weights() {
        return Set.copyOf(Options.namesIn(options, "relationshipWeightProperty"));
    }

    PipelineSpec with(Map<String, Object> changes) {
        return new PipelineSpec(
                kind, steps, features, candidates, split, tuning, Options.merge(options, changes), reproducible);
    }

    PipelineSpec withSplit(Map<String, Object> changes) {
        return new PipelineSpec(
                kind, steps, features, candidates, Options.merge(split, changes), tuning, options, reproducible);
    }

    PipelineSpec withTuning(Map<String, Object> changes) {
        return new PipelineSpec(
                kind, steps, features, candidates, split, Options.merge(tuning, changes), options, reproducible);
    }

    PipelineSpec madeReproducible() {
        return new PipelineSpec(kind, steps, features, candidates, split, tuning, options, true);
    }

    PipelineSpec plus(Step step) {
        if (steps.stream().anyMatch(earlier -> earlier.property().equals(step.property()))) {
            throw new InvalidOptionException(
                    "Two steps compute the property '%s': give each its own".formatted(step.property()));
        }
        requireNoTarget(step.algorithm().nodeProperties());
        requireNoTarget(List.of(step.property()));
        return new PipelineSpec(
                kind, Options.plus(steps, step), features, candidates, split, tuning, options, reproducible);
    }

    PipelineSpec plus(Feature feature) {
        requireNoTarget(feature.nodeProperties());
        return new PipelineSpec(
                kind, steps, Options.plus(features, feature), candidates, split, tuning, options, reproducible);
    }

    PipelineSpec plus(Candidate candidate) {
        if (candidate instanceof RandomForest forest) {
            forest.requireUsable(kind == Kind.NODE_REGRESSION);
        }
        return new PipelineSpec(
                kind, steps, features, Options.plus(candidates, candidate), split, tuning, options, reproducible);
    }

    private void requireNoTarget(Collection<String> properties) {
        if (kind != Kind.LINK_PREDICTION && properties.contains(target())) {
            throw new InvalidOptionException(
                    "The target '%s' cannot go into a feature or a step: the model would score well by reading the answer"
                            .formatted(target()));
        }
    }

    /** What a pipeline learns. */
    public enum Kind {
        LINK_PREDICTION("gds.beta.pipeline.linkPrediction"),
        NODE_CLASSIFICATION("gds.beta.pipeline.nodeClassification"),
        NODE_REGRESSION("gds.alpha.pipeline.nodeRegression"),
        GRAPH_SAGE("gds.beta.graphSage");

        private final String namespace;

        Kind(String namespace) {
            this.namespace = namespace;
        }

        /** Returns the start of its procedures' names. */
        public String namespace() {
            return namespace;
        }

        String targetKey() {
            return this == LINK_PREDICTION ? "targetRelationshipType" : "targetProperty";
        }

        /** Each kind has its own options for what algorithms call {@code nodeLabels}. */
        Map<String, Object> filters(Map<String, Object> options) {
            List<String> labels = switch (this) {
                case LINK_PREDICTION ->
                    Stream.of("sourceNodeLabel", "targetNodeLabel")
                            .map(key ->
                                    options.getOrDefault(key, Projection.ALL).toString())
                            .distinct()
                            .toList();
                case NODE_CLASSIFICATION, NODE_REGRESSION -> Options.namesIn(options, "targetNodeLabels");
                case GRAPH_SAGE -> Options.namesIn(options, Options.LABELS);
            };
            Map<String, Object> filters = new HashMap<>(
                    Map.of(Options.LABELS, labels, Options.TYPES, Options.namesIn(options, Options.TYPES)));
            filters.values().removeIf(List.of()::equals);
            return Map.copyOf(filters);
        }
    }

    /**
     * Node properties that the model sees.
     *
     * @param combiner how the values of two nodes become one, for link prediction; otherwise null
     * @param nodeProperties the properties
     */
    public record Feature(@Nullable LinkFeature combiner, List<String> nodeProperties) {

        public Feature {
            nodeProperties = List.copyOf(nodeProperties);
        }
    }
}
