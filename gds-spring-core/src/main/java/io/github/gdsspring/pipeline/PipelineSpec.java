package io.github.gdsspring.pipeline;

import io.github.gdsspring.internal.option.OptionValues;
import io.github.gdsspring.projection.Projection;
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

    static final String LABELS = "nodeLabels";
    static final String TYPES = "relationshipTypes";

    /** Returns the relationship type or node property to learn; empty for GraphSAGE. */
    public String target() {
        String key = kind == Kind.LINK_PREDICTION ? "targetRelationshipType" : "targetProperty";
        return options.getOrDefault(key, "").toString();
    }

    /** Returns the labels and types to train on, as the options {@code nodeLabels} and {@code relationshipTypes}. */
    public Map<String, Object> filters() {
        Map<String, Object> all = new HashMap<>(options);
        if (kind == Kind.LINK_PREDICTION) {
            all.put(TYPES, target());
        }
        return kind.filters(all);
    }

    /** Returns the node properties that the model sees, whether a step or the graph provides them. */
    public List<String> featureProperties() {
        return Stream.concat(
                        OptionValues.names(options.get("featureProperties")).stream(),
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
        return kind == Kind.GRAPH_SAGE && options.get("relationshipWeightProperty") instanceof String weight
                ? Set.of(weight)
                : Set.of();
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

        /** Each kind has its own options for what algorithms call {@code nodeLabels}. */
        List<String> labelOptions() {
            return switch (this) {
                case LINK_PREDICTION -> List.of("sourceNodeLabel", "targetNodeLabel");
                case NODE_CLASSIFICATION, NODE_REGRESSION -> List.of("targetNodeLabels");
                case GRAPH_SAGE -> List.of(LABELS);
            };
        }

        /** Returns the labels and types in a training's or prediction's options, under the names that algorithms use. */
        Map<String, Object> filters(Map<String, Object> options) {
            // An end of a link without a label may be any node, whatever the other end is.
            Object unset = this == LINK_PREDICTION ? Projection.ALL : List.of();
            List<String> labels = labelOptions().stream()
                    .flatMap(key -> OptionValues.names(options.getOrDefault(key, unset)).stream())
                    .distinct()
                    .toList();
            Map<String, Object> filters =
                    new HashMap<>(Map.of(LABELS, labels, TYPES, OptionValues.names(options.get(TYPES))));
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
