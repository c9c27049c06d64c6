package io.github.gdsspring.projection;

/** How the values of parallel relationships are merged into one. */
public enum Aggregation {
    /** Parallel relationships stay apart. */
    NONE,
    /** One of the values is kept. */
    SINGLE,
    SUM,
    MIN,
    MAX,
    /** The number of relationships that have the property. */
    COUNT
}
