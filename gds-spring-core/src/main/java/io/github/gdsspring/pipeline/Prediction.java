package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * The algorithm that applies a model, for the verbs of any {@code ProjectedGraph}. Unless told otherwise it runs on the
 * labels and types that the model was trained on.
 *
 * @param <P> the prediction's own type
 */
public abstract sealed class Prediction<P extends Prediction<P>> implements Algorithm
        permits LinkPrediction, NodePrediction, GraphSageEmbedding {

    private final AlgorithmSpec spec;
    private final Maker<P> maker;
    private final Model model;
    private final Map<String, Object> own;
    private final boolean reproducible;

    Prediction(AlgorithmSpec spec, Maker<P> maker, Model model, Map<String, Object> own, boolean reproducible) {
        this.spec = spec;
        this.maker = maker;
        this.model = model;
        // Only the search for each node's partners takes a seed.
        this.own = reproducible ? Options.reproducible(own, own.containsKey("topK")) : own;
        this.reproducible = reproducible;
    }

    /** Returns the labels of the training, under this procedure's own options. */
    abstract Map<String, Object> trainedLabels();

    final Map<String, Object> own() {
        return own;
    }

    final P with(Map<String, Object> changes) {
        return maker.make(model, Options.merge(own, changes), reproducible);
    }

    public final Model model() {
        return model;
    }

    /** Runs on these relationship types, instead of those of the training. */
    @CheckReturnValue
    public final P relationshipTypes(String... types) {
        return with(Options.of(Options.TYPES, types));
    }

    /** Sets the number of threads on the server. {@link #reproducible()} overrides it. */
    @CheckReturnValue
    public final P concurrency(int concurrency) {
        return with(Bounds.POSITIVE.one("concurrency", concurrency));
    }

    /** Makes each run on the same graph give the same result: one thread, and a fixed seed where it takes one. */
    @CheckReturnValue
    public final P reproducible() {
        return maker.make(model, own, true);
    }

    /** Sets an option by its name in GDS, for those that have no step of their own. */
    @CheckReturnValue
    public final P option(String key, Object value) {
        return with(Options.free(key, value));
    }

    @Override
    public final AlgorithmSpec spec() {
        return spec;
    }

    /** Returns the options, with the labels under {@code nodeLabels} too, as any algorithm has them. */
    @Override
    public final Map<String, Object> options() {
        return Options.merge(sent(), model.pipeline().kind().filters(sent()));
    }

    @Override
    public Map<String, Object> options(Mode mode) {
        return mode == Mode.WRITE ? sent() : Options.without(sent(), "writeConcurrency");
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
        return other instanceof Prediction<?> that && model.equals(that.model) && own.equals(that.own);
    }

    @Override
    public final int hashCode() {
        return Objects.hash(model, own);
    }

    @Override
    public final String toString() {
        return spec().procedure() + sent();
    }

    private Map<String, Object> sent() {
        Map<String, Object> trained = new HashMap<>(trainedLabels());
        trained.put("modelName", model.name());
        if (!model.inputs().relationshipTypes().isEmpty()) {
            trained.put(Options.TYPES, model.inputs().relationshipTypes());
        }
        return Options.merge(trained, own);
    }

    /** The constructor of a kind of prediction, by which each step makes its copy. */
    interface Maker<P> {

        P make(Model model, Map<String, Object> own, boolean reproducible);
    }
}
