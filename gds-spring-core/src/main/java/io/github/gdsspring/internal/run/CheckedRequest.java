package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.NodeRef;
import java.util.Map;

/**
 * A request that fits its graph, with the configuration that is priced and sent. It does not change any more.
 *
 * @param configuration with nodes as their ids
 * @param nodes the id of each node that the options name
 * @param isEmpty whether there are no nodes to run on, so that nothing need be sent
 * @param zeroVectors how many nodes get no neighbours because their vector is zero
 */
public record CheckedRequest(
        Request request,
        Map<String, Object> configuration,
        Map<NodeRef, Long> nodes,
        boolean isEmpty,
        long zeroVectors) {

    public CheckedRequest {
        configuration = Map.copyOf(configuration);
        nodes = Map.copyOf(nodes);
    }
}
