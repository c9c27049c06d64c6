package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.AlgorithmSpec;
import java.util.Map;
import org.springframework.lang.CheckReturnValue;

/**
 * The prediction of a node property that a pipeline has learnt.
 *
 * @param <P> the prediction's own type
 */
public abstract sealed class NodePrediction<P extends NodePrediction<P>> extends Prediction<P>
        permits NodeClassification, NodeRegression {

    private static final String LABELS = "targetNodeLabels";

    NodePrediction(AlgorithmSpec spec, Maker<P> maker, Model model, Map<String, Object> own, boolean reproducible) {
        super(spec, maker, model, own, reproducible);
    }

    /** Predicts for the nodes with any of these labels, instead of those of the training. */
    @CheckReturnValue
    public final P targetNodeLabels(String... labels) {
        return with(Options.of(LABELS, Options.names(LABELS, labels)));
    }

    @Override
    final Map<String, Object> trainedLabels() {
        return Map.of(LABELS, model().inputs().nodeLabels());
    }
}
