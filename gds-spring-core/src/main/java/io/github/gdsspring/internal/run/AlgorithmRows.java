package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stream mode of an algorithm on one graph. */
public record AlgorithmRows<R>(Algorithm.Streams<R> algorithm, AlgorithmRunner runner, Deletions deletions)
        implements RowSource<R> {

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
        AlgorithmCall call = runner.check(algorithm, Algorithm.Mode.STREAM, Map.of());
        return deletions == Deletions.LEFT_OUT ? call.withoutDeletedNodes() : call;
    }

    @Override
    public @Nullable RowSource<R> withoutDeletedNodes(boolean noneLeft) {
        if (deletions != Deletions.REPORTED) {
            return new AlgorithmRows<>(algorithm, runner, Deletions.LEFT_OUT);
        }
        // Paths to all nodes meet every deletion, and would have a standing graph projected for each.
        if (noneLeft || algorithm.options().keySet().stream().anyMatch(option -> option.startsWith("targetNode"))) {
            throw RowSource.pathLost(name());
        }
        return null;
    }

    /** What becomes of deleted nodes that are in the way of a path. */
    public enum Deletions {
        /** A standing graph is then projected again, which serves all later requests too. */
        REPORTED,
        LEFT_OUT_IF_MET,
        LEFT_OUT
    }
}
