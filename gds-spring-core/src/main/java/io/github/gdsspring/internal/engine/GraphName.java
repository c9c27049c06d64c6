package io.github.gdsspring.internal.engine;

/**
 * The names of a graph.
 *
 * @param prefix the user's, for messages
 * @param unique the one in GDS's catalog
 */
public record GraphName(String prefix, String unique) {}
