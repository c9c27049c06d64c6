package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.engine.MemoryHold;

/** The call of a model's prediction, in which GDS first computes the steps of the model's pipeline. */
final class PredictionCall extends AlgorithmCall {

    private final PipelineRun pipeline;

    PredictionCall(RequestChecks checks, Algorithm prediction, CheckedRequest checked, PipelineRun pipeline) {
        super(checks, prediction, checked);
        this.pipeline = pipeline;
    }

    @Override
    long price() {
        return pipeline.price(procedure(), configuration());
    }

    @Override
    MemoryHold awaitMemory() {
        return pipeline.reserveToPredict(super::awaitMemory);
    }

    @Override
    void prepare(MemoryHold hold) {
        pipeline.checkValues(hold);
        super.prepare(hold);
    }
}
