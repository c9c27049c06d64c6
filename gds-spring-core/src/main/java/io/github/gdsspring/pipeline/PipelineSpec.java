package io.github.gdsspring.pipeline;

import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.internal.option.OptionValues;
import io.github.gdsspring.internal.option.Settings;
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
public final class PipelineSpec {

    static final String LABELS = "nodeLabels";
    static final String TYPES = "relationshipTypes";

    private final Kind kind;
    private final Settings settings;

    /** The steps, features and candidates, in the order in which they were added. */
    private final List<Object> parts;

    PipelineSpec(Kind kind, Settings settings) {
        this(kind, settings, List.of());
    }

    private PipelineSpec(Kind kind, Settings settings, List<Object> parts) {
        this.kind = kind;
        this.settings = settings;
        this.parts = parts;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the algorithms that compute node properties first. */
    public List<Step> steps() {
        return parts(Step.class)
                .map(step -> reproducible() ? step.madeReproducible() : step)
                .toList();
    }

    /** Returns what the model sees. */
    public List<Feature> features() {
        return parts(Feature.class).toList();
    }

    /** Returns the models that compete. */
    public List<Candidate> candidates() {
        return parts(Candidate.class).toList();
    }

    /** Returns the options that divide the examples. */
    public Map<String, Object> split() {
        return settings.options(option -> option.calls().contains("split"));
    }

    /** Returns the options of the search through the candidates' ranges. */
    public Map<String, Object> tuning() {
        return settings.options(option -> option.calls().contains("tuning"));
    }

    /** Returns the options of the training. */
    public Map<String, Object> options() {
        return settings.options(option -> option.calls().isEmpty());
    }

    /** Tells whether one thread and a seed are enforced. */
    public boolean reproducible() {
        return settings.reproducible();
    }

    /** Returns the relationship type or node property to learn; empty for GraphSAGE. */
    public String target() {
        String key = kind == Kind.LINK_PREDICTION ? "targetRelationshipType" : "targetProperty";
        return settings.values().getOrDefault(key, "").toString();
    }

    /** Returns the labels and types to train on, as the options {@code nodeLabels} and {@code relationshipTypes}. */
    public Map<String, Object> filters() {
        return kind.filters((kind == Kind.LINK_PREDICTION ? settings.with(TYPES, target()) : settings).values());
    }

    /** Returns the node properties that the model sees, whether a step or the graph provides them. */
    public List<String> featureProperties() {
        return Stream.concat(
                        OptionValues.names(settings.values().get("featureProperties")).stream(),
                        parts(Feature.class).flatMap(feature -> feature.nodeProperties().stream()))
                .toList();
    }

    /** Returns the features that each label must have in the graph. */
    public Set<String> requiredProperties() {
        // With this option, GraphSAGE lets each label have its own part of the features.
        if (settings.values().containsKey("projectedFeatureDimension")) {
            return Set.of();
        }
        Set<String> required = new LinkedHashSet<>(featureProperties());
        steps().forEach(step -> required.remove(step.property()));
        return Collections.unmodifiableSet(required);
    }

    /** Returns the weight that the model itself reads, which only GraphSAGE does. */
    public Set<String> weights() {
        return settings.names(Option.Meaning.RELATIONSHIP_PROPERTY);
    }

    PipelineSpec with(String key, Object value) {
        PipelineSpec changed = new PipelineSpec(kind, settings.with(key, value), parts);
        PipelineChecks.requireOneSourceOfNegatives(changed);
        return changed;
    }

    PipelineSpec madeReproducible() {
        return new PipelineSpec(kind, settings.madeReproducible(), parts);
    }

    PipelineSpec plus(Step step) {
        PipelineChecks.requireFits(this, step);
        return append(step);
    }

    PipelineSpec plus(Feature feature) {
        PipelineChecks.requireNoTarget(this, feature.nodeProperties());
        return append(feature);
    }

    PipelineSpec plus(Candidate candidate) {
        if (candidate instanceof RandomForest forest) {
            PipelineChecks.requireFits(this, forest);
        }
        return append(candidate);
    }

    private PipelineSpec append(Object part) {
        return new PipelineSpec(
                kind, settings, Stream.concat(parts.stream(), Stream.of(part)).toList());
    }

    private <T> Stream<T> parts(Class<T> type) {
        return parts.stream().filter(type::isInstance).map(type::cast);
    }

    private List<Object> contents() {
        return List.of(kind, steps(), features(), candidates(), settings.options(), reproducible());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PipelineSpec that && contents().equals(that.contents());
    }

    @Override
    public int hashCode() {
        return contents().hashCode();
    }

    @Override
    public String toString() {
        return kind.namespace() + settings.options() + parts;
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
