package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Preview;

/** A model that says how likely two nodes belong together. It proposes only pairs that are not connected yet. */
@Preview(Preview.Tier.BETA)
public interface LinkPredictionModel extends SupervisedModel {

    /** Returns the area under the precision-recall curve. With one unconnected pair for each link, guessing gets 0.5. */
    Scores aucpr();

    /** Returns the algorithm that scores every pair and keeps the likeliest. Its time grows with the square of the nodes. */
    default LinkPrediction predict(int topN) {
        return LinkPrediction.predict(this, topN);
    }

    /**
     * Returns the algorithm that searches for each node's likeliest partners as kNN does, for large graphs.
     *
     * @param topK the most partners for a node
     * @param sampleRate how thorough the search is, above 0 and below 1
     */
    default LinkPrediction predictPerNode(int topK, double sampleRate) {
        return LinkPrediction.predictPerNode(this, topK, sampleRate);
    }
}
