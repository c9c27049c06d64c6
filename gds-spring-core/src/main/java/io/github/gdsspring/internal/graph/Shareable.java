package io.github.gdsspring.internal.graph;

/** A graph's handle, as a standing graph needs it. */
public interface Shareable {

    /** Makes the handle refuse whatever would change or end its graph, which only the returned one can then close. */
    OpenGraph share();
}
