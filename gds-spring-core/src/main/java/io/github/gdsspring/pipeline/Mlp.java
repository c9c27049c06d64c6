package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.lang.CheckReturnValue;

/** A multilayer perceptron: a classifier that is a small neural network. */
@Preview(Preview.Tier.ALPHA)
public final class Mlp extends GradientClassifier<Mlp> implements Candidate.Classifier {

    Mlp(Map<String, Object> parameters) {
        super(Method.MLP, parameters);
    }

    /** Adds a hidden layer for each size. By default there is one of 100. */
    @CheckReturnValue
    public Mlp hiddenLayerSizes(int... sizes) {
        return with(Bounds.POSITIVE.each(
                "hiddenLayerSizes", IntStream.of(sizes).boxed().toList()));
    }

    @Override
    Mlp copy(Map<String, Object> changed) {
        return new Mlp(changed);
    }
}
