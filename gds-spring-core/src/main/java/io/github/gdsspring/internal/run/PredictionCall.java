package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;

/** The call of a model's prediction, in which GDS first computes the steps of the model's pipeline. */
final class PredictionCall extends AlgorithmCall {

    private final PipelineRun pipeline;

    PredictionCall(LoadedGraph graph, Algorithm prediction, CheckedRequest checked, PipelineRun pipeline) {
        super(graph, prediction, checked);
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
    void checkValues(MemoryHold hold) {
        pipeline.checkValues(hold);
        super.checkValues(hold);
    }
}
