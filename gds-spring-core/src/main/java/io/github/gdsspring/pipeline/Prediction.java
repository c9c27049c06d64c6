package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSupport;
import io.github.gdsspring.internal.option.Settings;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * The algorithm that applies a model, for the verbs of any {@code ProjectedGraph}. Unless told otherwise it runs on the
 * labels and types that the model was trained on.
 *
 * @param <P> the prediction's own type
 */
public abstract sealed class Prediction<P extends Prediction<P>> extends AlgorithmSupport<P>
        permits LinkPrediction, NodePrediction, GraphSageEmbedding {

    private final Model model;

    Prediction(Model model, AlgorithmSpec spec, Settings settings, Copy<P> copy) {
        super(spec, settings, (sameSpec, changed) -> copy.of(model, sameSpec, changed.requireNoMisspeltKey()));
        this.model = model;
    }

    public final Model model() {
        return model;
    }

    /** Runs on these relationship types, instead of those of the training. */
    @CheckReturnValue
    public final P relationshipTypes(String... relationshipTypes) {
        return option(DefaultPipelineSpec.TYPES, relationshipTypes);
    }

    /** Returns the options, with the labels under {@code nodeLabels} too, as any algorithm has them. */
    @Override
    public final Map<String, Object> options() {
        Map<String, Object> options = new TreeMap<>(withTraining(ownOptions()));
        options.putAll(model.pipeline().kind().filters(options));
        return Collections.unmodifiableMap(options);
    }

    @Override
    public final Map<String, Object> options(Mode mode) {
        return withTraining(super.options(mode));
    }

    @Override
    public final Set<String> nodeProperties() {
        return model.pipeline().requiredProperties();
    }

    @Override
    public final Set<String> relationshipProperties() {
        return model.pipeline().weights();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return super.equals(other) && other instanceof Prediction<?> that && model.equals(that.model);
    }

    @Override
    public final int hashCode() {
        return Objects.hash(super.hashCode(), model);
    }

    /** Returns only what was set on this prediction. */
    final Map<String, Object> ownOptions() {
        return super.options();
    }

    /** Adds the model's name, and the labels and types of its training where no others are set. */
    private Map<String, Object> withTraining(Map<String, Object> own) {
        PipelineSpec pipeline = model.pipeline();
        Map<String, Object> options = new TreeMap<>(own);
        options.put("modelName", model.name());
        for (String key : pipeline.kind().labelOptions()) {
            Object trained = pipeline.kind() == PipelineSpec.Kind.LINK_PREDICTION
                    ? pipeline.options().get(key)
                    : model.inputs().nodeLabels();
            if (trained != null) {
                options.putIfAbsent(key, trained);
            }
        }
        if (!model.inputs().relationshipTypes().isEmpty()) {
            options.putIfAbsent(DefaultPipelineSpec.TYPES, model.inputs().relationshipTypes());
        }
        return Collections.unmodifiableMap(options);
    }

    /** The constructor of a kind of prediction, by which each step makes its copy. */
    interface Copy<P> {

        P of(Model model, AlgorithmSpec spec, Settings settings);
    }
}
