package io.github.gdsspring.pipeline;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A trained model in the server's memory. Closing it drops it.
 *
 * <p>It has a lease of its own, so it outlives the graph that it was trained on, and predicts on any graph of the same
 * server and user that has its inputs. Several threads may use one model.
 */
public interface Model extends AutoCloseable {

    /** Returns its name in the catalog, for use in queries of your own. */
    String name();

    /** Returns the pipeline that it came from. */
    PipelineSpec pipeline();

    /** Returns what it was trained on, which a prediction expects too. */
    Inputs inputs();

    /** Returns how long the server trained. */
    Duration trainingTime();

    /** Tells whether it has not been closed, without asking the server. */
    boolean isOpen();

    /** Drops the model and ends its lease. It may be called twice and never throws. */
    @Override
    void close();

    /**
     * What a model was trained on.
     *
     * @param nodeLabels the labels
     * @param relationshipTypes the types; none if the model reads no relationships
     * @param dimensions how many numbers each feature held that came from the graph
     */
    record Inputs(List<String> nodeLabels, List<String> relationshipTypes, Map<String, Long> dimensions) {

        public Inputs {
            nodeLabels = List.copyOf(nodeLabels);
            relationshipTypes = List.copyOf(relationshipTypes);
            dimensions = Map.copyOf(dimensions);
        }
    }
}
