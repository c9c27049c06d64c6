package io.github.gdsspring.internal.cypher;

/** Marks work that is one statement and no Java, so that it can be done again once it has been rolled back. */
public interface OnlyCypher {}
