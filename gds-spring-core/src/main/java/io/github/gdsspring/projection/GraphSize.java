package io.github.gdsspring.projection;

/**
 * The size of a projected graph.
 *
 * @param nodeCount its nodes
 * @param relationshipCount its relationships, an undirected one counting twice as it does in GDS
 */
public record GraphSize(long nodeCount, long relationshipCount) {}
