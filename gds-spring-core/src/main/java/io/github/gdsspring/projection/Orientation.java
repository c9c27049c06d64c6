package io.github.gdsspring.projection;

/** The direction that relationships have in the projected graph. */
public enum Orientation {
    /** As stored. */
    NATURAL,
    /** From the stored end to the stored start. */
    REVERSE,
    /** Both ways. */
    UNDIRECTED
}
