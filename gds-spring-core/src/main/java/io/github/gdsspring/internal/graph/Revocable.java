package io.github.gdsspring.internal.graph;

/** A graph's handle, which outlives its graph when that is cancelled or loses its lease. */
public interface Revocable {

    /** Throws if the graph must not be used any more. Does not ask the server. */
    void requireUsable();
}
