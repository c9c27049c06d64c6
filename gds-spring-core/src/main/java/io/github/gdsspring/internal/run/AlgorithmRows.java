package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import java.util.Map;

/** The stream mode of an algorithm on one graph. */
public record AlgorithmRows<R>(Algorithm.Streams<R> algorithm, AlgorithmRunner runner) implements RowSource<R> {

    @Override
    public String name() {
        return algorithm.spec().procedure();
    }

    @Override
    public Class<R> rowType() {
        return algorithm.rowType();
    }

    @Override
    public StreamColumns columns() {
        return StreamColumns.of(algorithm, runner.graph().engineGraph().capabilities());
    }

    @Override
    public RowCall check() {
        return runner.check(algorithm, Algorithm.Mode.STREAM, Map.of());
    }
}
