package io.github.gdsspring.internal.run;

/** Rows that have not been asked for yet: those of an {@link AlgorithmRows algorithm}, or a graph's own contents. */
public interface RowSource<R> {

    /** Returns the procedure's name, for messages and metrics. */
    String name();

    Class<R> rowType();

    StreamColumns columns();

    /** Checks the call for one run. Each run does so anew, since the graph may have changed. */
    RowCall check();
}
