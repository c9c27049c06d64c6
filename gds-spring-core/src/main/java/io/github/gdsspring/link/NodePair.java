package io.github.gdsspring.link;

import io.github.gdsspring.algorithm.NodeRef;
import org.springframework.util.Assert;

/** Two stored nodes that may or may not be linked. */
public record NodePair(NodeRef node1, NodeRef node2) {

    public NodePair {
        Assert.notNull(node1, "The first node of a pair must not be null");
        Assert.notNull(node2, "The second node of a pair must not be null");
    }
}
