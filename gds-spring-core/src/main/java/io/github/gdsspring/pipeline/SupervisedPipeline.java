package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Preview;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.lang.CheckReturnValue;

/**
 * A pipeline that learns from examples: some are set aside for the test, and the candidates compete on the others.
 *
 * @param <P> the pipeline's own type
 */
public abstract sealed class SupervisedPipeline<P extends SupervisedPipeline<P>> extends AbstractPipeline<P>
        permits LinkPredictionPipeline, NodePipeline {

    SupervisedPipeline(PipelineSpec spec) {
        super(spec);
    }

    /** Adds an algorithm whose result later steps and features can name. A random one needs a seed. */
    @CheckReturnValue
    public final P step(Algorithm.MutatesProperty<?> algorithm, String property) {
        return step(algorithm, property, UnaryOperator.identity());
    }

    /** Adds an algorithm that sees more of the graph, as in {@code s -> s.contextNodeLabels("Product")}. */
    @CheckReturnValue
    public final P step(Algorithm.MutatesProperty<?> algorithm, String property, UnaryOperator<Step> customizer) {
        return copy(spec().plus(customizer.apply(new Step(algorithm, property, List.of(), List.of()))));
    }

    /** Sets the share of the examples that is kept for the test: by default 0.3 of nodes, or 0.1 of relationships. */
    @CheckReturnValue
    public final P testFraction(double testFraction) {
        return copy(spec().withSplit(Bounds.PROPER_SHARE.one("testFraction", testFraction)));
    }

    /** Sets the number of parts for cross-validation, at least 2 and by default 3. */
    @CheckReturnValue
    public final P validationFolds(int validationFolds) {
        return copy(spec().withSplit(Bounds.SEVERAL.one("validationFolds", validationFolds)));
    }

    /** Sets how many times auto-tuning draws values from the candidates' ranges, by default 10. */
    @Preview(Preview.Tier.ALPHA)
    @CheckReturnValue
    public final P maxTrials(int maxTrials) {
        return copy(spec().withTuning(Bounds.POSITIVE.one("maxTrials", maxTrials)));
    }
}
