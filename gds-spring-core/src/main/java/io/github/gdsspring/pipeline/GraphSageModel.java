package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;
import java.util.List;

/** A model that gives each node a vector, even a node that it has never seen. */
@Preview(Preview.Tier.BETA)
public interface GraphSageModel extends Model {

    /** Tells whether the loss settled before the limits on epochs and iterations. */
    boolean didConverge();

    /** Returns the loss at the end of each epoch. */
    List<Double> epochLosses();

    /** Returns the algorithm that applies it, which can be a step of a pipeline too. */
    default GraphSageEmbedding predict() {
        return GraphSageEmbedding.of(this);
    }
}
