package io.github.gdsspring.internal.run;

import java.util.function.Supplier;

/**
 * Rows that have not been asked for yet. Each run checks its call anew, since the graph may have changed.
 *
 * @param name the procedure, for messages and metrics
 */
public record RowSource<R>(String name, Class<R> rowType, Supplier<StreamColumns> columns, Supplier<RowCall> check) {}
