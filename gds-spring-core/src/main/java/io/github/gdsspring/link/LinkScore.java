package io.github.gdsspring.link;

import io.github.gdsspring.algorithm.NodeRef;

/** A pair, as it was given, and its score. The higher that is, the closer the nodes are. */
public record LinkScore(NodeRef node1, NodeRef node2, double score) {}
