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

/** Everything that was set on a pipeline. Options have the names that GDS gives them, and only those set are present. */
public sealed interface PipelineSpec permits DefaultPipelineSpec {

    Kind kind();

    /** Returns the algorithms that compute node properties first. */
    List<Step> steps();

    List<Feature> features();

    List<Candidate> candidates();

    /** Returns the options that divide the examples. */
    Map<String, Object> split();

    /** Returns the options of the search through the candidates' ranges. */
    Map<String, Object> tuning();

    /** Returns the options of the training. */
    Map<String, Object> options();

    /** Tells whether one thread and a seed are enforced. */
    boolean reproducible();

    /** Returns the relationship type or node property to learn; empty for GraphSAGE. */
    default String target() {
        String key = kind() == Kind.LINK_PREDICTION ? "targetRelationshipType" : "targetProperty";
        return options().getOrDefault(key, "").toString();
    }

    /** Returns the labels and types to train on, as the options {@code nodeLabels} and {@code relationshipTypes}. */
    default Map<String, Object> filters() {
        Map<String, Object> all = new HashMap<>(options());
        if (kind() == Kind.LINK_PREDICTION) {
            all.put(DefaultPipelineSpec.TYPES, target());
        }
        return kind().filters(all);
    }

    /** Returns the node properties that the model sees, whether a step or the graph provides them. */
    default List<String> featureProperties() {
        return Stream.concat(
                        OptionValues.names(options().get("featureProperties")).stream(),
                        features().stream().flatMap(feature -> feature.nodeProperties().stream()))
                .toList();
    }

    /** Returns the features that each label must have in the graph. */
    default Set<String> requiredProperties() {
        // With this option, GraphSAGE lets each label have its own part of the features().
        if (options().containsKey("projectedFeatureDimension")) {
            return Set.of();
        }
        Set<String> required = new LinkedHashSet<>(featureProperties());
        steps().forEach(step -> required.remove(step.property()));
        return Collections.unmodifiableSet(required);
    }

    /** Returns the weight that the model itself reads, which only GraphSAGE does. */
    default Set<String> weights() {
        return kind() == Kind.GRAPH_SAGE && options().get("relationshipWeightProperty") instanceof String weight
                ? Set.of(weight)
                : Set.of();
    }

    /** What a pipeline learns. */
    enum Kind {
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
                case GRAPH_SAGE -> List.of(DefaultPipelineSpec.LABELS);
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
            Map<String, Object> filters = new HashMap<>(Map.of(
                    DefaultPipelineSpec.LABELS,
                    labels,
                    DefaultPipelineSpec.TYPES,
                    OptionValues.names(options.get(DefaultPipelineSpec.TYPES))));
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
    record Feature(@Nullable LinkFeature combiner, List<String> nodeProperties) {

        public Feature {
            nodeProperties = List.copyOf(nodeProperties);
        }
    }
}
